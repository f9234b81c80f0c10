"""What each real harness lets a hook know of a command's result, and the examples that use it."""

import json
import os

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, noting_hook, set_up, shell
from live.traits import USUAL, honours, reports_failures, reports_output
from support import ROOT, write

pytestmark = pytest.mark.live

NOTE = """
call = getattr(ctx.tool, "command", ctx.tool.kind)
with open("results", "a") as file:
    print(json.dumps([call, [ctx.exit_code, ctx.succeeded, ctx.failed, ctx.output[:99]]]), file=file)
if ctx.failed:
    return add_context("SAID-after-an-exit" if ctx.tool.kind == "shell" else "SAID-after-a-failure")
return defer()
"""
CODES = {
    "echo fine": 0,
    "true": 0,
    "echo oops >&2; sh -c 'exit 3'": 3,
    "seq 200000": 0,
    "seq 200000; sh -c 'exit 4'": 4,
    "echo 'Exit Code: 5'": 0,
}
NO_SUCCESS = ["false && grep a results", "sh -c 'kill -9 $$'"]


def copy_example(name):
    return write(name, (ROOT / "examples" / name).read_text())


def fake_pytest(project):
    """Returns an environment whose `pytest` counts its runs, and passes once `mended` exists."""
    os.chmod(write("bin/pytest", "#!/bin/sh\necho run >>runs; test -e mended"), 0o755)
    write(os.path.expanduser("~/.bash_profile"), f"PATH={project}/bin:$PATH")  # for a login shell
    return {"PATH": f"{project}/bin:{BARE['PATH']}"}


def check_exit_codes(harness, found):
    ends = {command: found[command][:3] for command in CODES if command in found}
    wanted = {
        command: [code, code == 0, code != 0]
        for command, code in CODES.items()
        if code == 0 or reports_failures(harness)
    }
    if not reports_output(harness):  # which is where the code of a failure would be
        wanted = {
            command: [None if code else 0, *rest] for command, (code, *rest) in wanted.items()
        }
    assert ends == wanted
    assert [found[each][1] for each in NO_SUCCESS if each in found] == [
        False,
        False,
    ] * reports_failures(harness)


def check_failures_are_as_the_notes_say(harness, found, sent):
    failures = [each for call, each in found.items() if call == "file_read" or "missing" in call]
    assert [failed for _, _, failed, _ in failures] == [True, True] * reports_failures(harness)
    assert all(output for *_, output in failures) or not reports_output(harness)
    is_told = reports_failures(harness) and honours(harness, "tool.after", "add_context")
    after = ADAPTERS[harness].installed("tool.after")
    is_lost = any(each.exit_code and "add_context" in each.lacks for each in after)
    assert ("SAID-after-an-exit" in sent) == (is_told and not is_lost)
    has_gap = any("add_context" in each.lacks | each.lacks_after_failure for each in after)
    has_read_tool = "file_read" not in ADAPTERS[harness].via_shell
    assert ("SAID-after-a-failure" in sent) == (is_told and has_read_tool and not has_gap)


@pytest.mark.parametrize("harness", HARNESSES)
def test_a_hook_knows_how_a_call_ended(harness, project, home, subtests):
    note = noting_hook("note.py", NOTE, "ToolAfterContext", "import json")
    set_up(harness, note, copy_example("tested_commits.py"))
    os.chmod(write("stand-in/git", '#!/bin/sh\ntouch "$3"'), 0o755)
    edit = {"kind": "write", "path": "mended", "content": "x\n"}
    names = ["untested", "failing", "passing", "edited"]
    untested, failing, passing, edited = (shell(f"stand-in/git commit -m {each}") for each in names)
    tests = shell("pytest -q")
    calls = [untested, tests, failing, edit, tests, passing, shell("touch more"), edited]
    calls += [*map(shell, [*CODES, *NO_SUCCESS, "ls missing"]), {"kind": "read", "path": "missing"}]

    sent = drive(harness, Scenario(project, home, calls, env=fake_pytest(project))).sent

    found = dict(map(json.loads, (project / "results").read_text().splitlines()))
    with subtests.test("the exit code is right"):
        check_exit_codes(harness, found)
    with subtests.test("failed calls are reported as the notes say"):
        check_failures_are_as_the_notes_say(harness, found, sent)
    with subtests.test("no commit until the tests have passed"):
        assert [each for each in names if (project / each).exists()] == ["passing"]
        assert ("`pytest -q` failed" in sent) == reports_failures(harness)


@pytest.mark.parametrize("harness", USUAL)
@pytest.mark.parametrize(("command", "runs"), [("ls", 0), ("touch mended", 1)])
def test_the_tests_run_only_after_a_turn_that_changed_something(
    harness, project, home, command, runs
):
    set_up(harness, copy_example("until_tests_pass.py"))
    write("runs", "")
    result = drive(harness, Scenario(project, home, [shell(command)], env=fake_pytest(project)))
    assert result.code == 0
    assert (project / "runs").read_text() == "run\n" * runs

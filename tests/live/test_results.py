"""What each real harness lets a hook know of a command's result, and the examples that use it."""

import json
import os

import pytest

from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, ok, shell
from support import ROOT, write, write_hook

pytestmark = [pytest.mark.live, pytest.mark.parametrize("harness", HARNESSES)]

NOTE = """
result = [ctx.tool.command, [ctx.exit_code, ctx.succeeded, ctx.failed]]
with open("results", "a") as file:
    print(json.dumps(result), file=file)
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


def set_up(harness, *hooks):
    ok("init", "--agents", harness)
    for each in hooks:
        ok("hooks", "add", each)
    ok("install")


def test_the_exit_code_is_right(harness, project, home):
    set_up(harness, write_hook("note.py", NOTE, "ToolAfterContext", "import json"))
    drive(harness, Scenario(project, home, list(map(shell, [*CODES, *NO_SUCCESS])), env=BARE))
    found = dict(map(json.loads, (project / "results").read_text().splitlines()))
    assert [found.pop(each)[1] for each in NO_SUCCESS] == [False, False]
    assert found == {command: [code, code == 0, code != 0] for command, code in CODES.items()}


def copy_example(name):
    return write(name, (ROOT / "examples" / name).read_text())


def fake_pytest(project):
    """Returns an environment whose `pytest` counts its runs, and passes once `mended` exists."""
    os.chmod(write("bin/pytest", "#!/bin/sh\necho run >>runs; test -e mended"), 0o755)
    write(os.path.expanduser("~/.bash_profile"), f"PATH={project}/bin:$PATH")  # for a login shell
    return {"PATH": f"{project}/bin:{BARE['PATH']}"}


def test_no_commit_until_the_tests_have_passed(harness, project, home):
    set_up(harness, copy_example("tested_commits.py"))
    os.chmod(write("stand-in/git", '#!/bin/sh\ntouch "$3"'), 0o755)
    edit = {"kind": "write", "path": "mended", "content": "x\n"}
    names = ["untested", "failing", "passing", "edited"]
    commits = [shell(f"stand-in/git commit -m {each}") for each in names]
    tests = shell("pytest -q")
    calls = [
        commits[0],
        tests,
        commits[1],
        edit,
        tests,
        commits[2],
        shell("touch more"),
        commits[3],
    ]
    sent = drive(harness, Scenario(project, home, calls, env=fake_pytest(project))).sent
    made = [each for each in names if (project / each).exists()]
    assert made == ["passing"]
    assert "`pytest -q` failed" in sent


@pytest.mark.parametrize(("command", "runs"), [("ls", 0), ("touch mended", 1)])
def test_the_tests_run_only_after_a_turn_that_changed_something(
    harness, project, home, command, runs
):
    set_up(harness, copy_example("until_tests_pass.py"))
    write("runs", "")
    assert (
        drive(harness, Scenario(project, home, [shell(command)], env=fake_pytest(project))).code
        == 0
    )
    assert (project / "runs").read_text() == "run\n" * runs

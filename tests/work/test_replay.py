"""`try --history` and `try --step`, on calls that the real runner has recorded."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.pipeline import many_calls
from hook_bridge_runner.pipeline.many_calls import MOST_FAILURES, Judging
from hook_bridge_runner.system import folders
from policies import USE_UV, send, set_policy
from support import BIN, cli, eventually, tree, write, write_hook

OLD = {"id": "no-make", "runs": "make", "reason": "Use just."}
MIGRATIONS = {"id": "migrations", "writes": "db/**", "verdict": "ask", "reason": "A migration."}
COMMANDS = ["pip install a", "pip install a", "touch ran", "make", "mysql -phunter2 shop"]
NO_PIP = "return deny('No pip.') if ctx.tool.kind == 'shell' and ctx.tool.runs('pip') else defer()"
COUNTS = """
    ctx.state["calls"] = ctx.state.get("calls", 0) + 1
    return deny("Enough.") if ctx.state["calls"] > 2 else defer()
"""


@pytest.fixture
def steps(project):
    set_policy(rules=[OLD], work={"record": True})
    for number, command in enumerate(COMMANDS):
        send(command, cwd=str(project), tool_use_id=str(number))
    edit = {"file_path": str(project / "db/1.sql"), "content": "x"}
    send(cwd=str(project), tool_name="Write", tool_input=edit, tool_use_id="edit")

    def recorded():
        found = json.loads(cli("work", "list", "--json").stdout)
        return found if len(found) == len(COMMANDS) + 1 else None

    return {each["command"] or each["name"]: each["id"] for each in eventually(recorded)}


def history(*arguments):
    done = cli("try", *arguments, "--history", "7d", "--json")
    return json.loads(done.stdout) | {"code": done.returncode}


def changes(result):
    return [
        (each["call"], each["was"], each["outcome"], each["rules"]) for each in result["changes"]
    ]


def test_a_new_policy_shows_what_would_change_in_both_directions(steps):
    assert changes(history()) == []
    set_policy(rules=[USE_UV, MIGRATIONS], work={"record": True})
    result = history()
    assert changes(result) == [
        *[("pip install a", "pass", "deny", ["use-uv"])] * 2,
        ("make", "deny", "pass", []),
        ("Write db/1.sql", "pass", "ask", ["migrations"]),
    ]
    assert (result["judged"], result["redacted"], result["code"]) == (5, 1, 0)
    shown = cli("try", "--history", "1h").stdout
    assert "5 judged, of which 4 would change" in shown
    assert "2  use-uv: deny" in shown
    assert "1  no-make: now passes" in shown
    assert "1 cannot be judged" in shown


def test_the_guards_judge_as_they_did_on_the_calls_own_harness(project):
    write(".env", "API_KEY=tulip-Granite-7741\n")
    set_policy(guards=["secrets"], work={"record": True})
    assert send("grep -r KEY .", cwd=str(project)).denial is None
    assert eventually(lambda: history()["judged"])
    assert changes(history()) == []


def test_an_observed_rule_shows_what_it_would_stop(steps):
    set_policy(rules=[OLD, USE_UV], modes={"use-uv": "observe"})
    assert [each["observed"] for each in history()["changes"]] == [{"use-uv": "deny"}] * 2


def test_a_file_is_compared_with_its_own_answers_and_nothing_runs_or_is_stored(steps):
    body = f"ctx.state['seen'] = 1\n{NO_PIP}"
    write_hook("no_pip.py", body)
    before = tree("."), cli("work", "list", "--json").stdout
    assert changes(history("no_pip.py")) == [("pip install a", "pass", "deny", ["no_pip.py"])] * 2
    assert (tree("."), cli("work", "list", "--json").stdout) == before
    assert not Path(folders.state("hook-state")).exists()


def test_a_hooks_state_builds_up_over_the_calls_of_each_session(project):
    write_hook("twice.py", COUNTS)
    set_policy("twice.py", work={"record": True})
    for number, session in enumerate("abaa"):
        send("make", cwd=str(project), session_id=session, tool_use_id=str(number))
    assert eventually(lambda: history()["judged"] == 4)
    assert changes(history()) == changes(history("twice.py")) == []
    write_hook("twice.py", COUNTS.replace("> 2", "> 1"))
    assert changes(history()) == [("make", "pass", "deny", ["twice.py"])]
    assert "The state of twice.py holds what" in cli("try", "--history", "1h").stdout


def test_processes_share_the_calls_by_session(project, monkeypatch):
    monkeypatch.setattr(many_calls, "_CALLS_FOR_A_PROCESS", 2)
    calls = [call("make") | {"session_id": each} for each in "aaabb"]
    judged = Judging([DeclaredHook(write_hook("twice.py", COUNTS))], []).judge(calls)
    assert [each.outcome for each in judged] == ["pass", "pass", "deny", "pass", "pass"]


def test_a_hook_that_fails_ends_the_replay_with_exit_code_1(steps):
    result = history(write_hook("broken.py", "raise ValueError('oops')"))
    assert (result["code"], result["judged"], result["unreached"]) == (1, 0, 5)
    assert "oops" in result["errors"][0]


def test_with_no_ledger_there_is_nothing_to_judge(project):
    set_policy(rules=[USE_UV])
    assert (history()["judged"], history()["code"]) == (0, 0)


@pytest.mark.parametrize("hook", [[], ["no_pip.py"]])
@pytest.mark.parametrize("call", ["pip install a", "Write"])
@pytest.mark.long
def test_a_step_gives_a_unit_test_that_passes_and_can_fail(steps, hook, call):
    write_hook("no_pip.py", "return deny('No.')")
    set_policy(rules=[USE_UV, MIGRATIONS])
    assert "pass -> " in cli("try", *hook, "--step", steps[call][:8]).stdout
    source = cli("try", *hook, "--step", steps[call], "--test").stdout
    assert os.getcwd() not in source
    write("test_step.py", source)

    def passes():
        env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
        return not subprocess.run([BIN / "pytest", "-q"], env=env, capture_output=True).returncode

    assert passes()
    write_hook("no_pip.py", "return defer()")
    set_policy()
    assert not passes()


def test_a_redacted_or_unknown_step_is_said_to_be_so(steps):
    [redacted] = [step for command, step in steps.items() if command.startswith("mysql")]
    done = cli("try", "--step", redacted)
    assert (done.returncode, "cannot be judged" in done.stdout) == (0, True)
    assert cli("try", "--step", "ffffffffffff").returncode == 1


def call(command):
    tool = {"kind": "shell", "name": "Bash", "command": command}
    return {
        "event": "tool.before",
        "session_id": command,
        "harness": "codex",
        "cwd": "/",
        "tool": tool,
    }


def test_many_calls_are_shared_among_processes_and_keep_their_order(project):
    hook = DeclaredHook(write_hook("echo.py", "return deny(ctx.tool.command)"))
    commands = [f"echo {number}" for number in range(2100)]
    judged = Judging([hook], []).judge([call(each) for each in commands])
    assert [each.reason for each in judged] == commands


def test_a_hook_that_hangs_is_not_waited_for_on_every_call(project):
    hook = DeclaredHook(write_hook("hang.py", "time.sleep(60)"), timeout=0.2)
    judged = Judging([hook], []).judge([call(f"echo {number}") for number in range(20)])
    assert sum(each is not None for each in judged) == MOST_FAILURES

"""An ask on a harness that cannot ask: the call is held until the user approves it."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hook_bridge as sdk
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.system import folders
from hook_bridge_runner.testing import effect
from policies import USE_UV, set_policy
from sessions import Session
from support import bridge, cli, declare, group, is_private, payload, run_runner, write, write_hook

ASKS = {"id": "deploy", "runs": "deploy", "verdict": "ask", "reason": "This ships."}
CALL = "deploy --token hunter2"
CANNOT_ASK = ["codex", "gemini-cli", "opencode", "cursor"]


@pytest.fixture(autouse=True)
def policy(project, warm):
    declare({}, agents=CANNOT_ASK, hookBridge={"rules": [ASKS, USE_UV]})
    assert cli("install").returncode == 0


def code_in(reason):
    return re.search(r"approve (\w+)\Z", reason)[1]


def codex(event="PreToolUse", command=CALL, root=".", **fields):
    data = payload(event, command, **fields)
    return run_runner("--root", root, "--event", event, data=data, harness="codex")


def approved():
    code = code_in(codex().denial)
    codex("UserPromptSubmit", prompt=f"approve {code}")
    return code


@pytest.mark.parametrize("harness", CANNOT_ASK)
def test_the_users_reply_lets_the_call_run_once(harness):
    session = Session(harness)
    reason = session.call(CALL).objection
    assert reason.startswith("This ships.")
    code = code_in(reason)
    assert code_in(session.call(CALL).objection) == code
    assert session.prompt(f"approve {code}\n").objection is None
    assert session.call(CALL).objection is None
    session.prompt(f"approve {code}")
    assert code_in(session.call(CALL).objection) != code


@pytest.mark.usefixtures("every_way")
def test_the_command_approves_too_and_needs_no_code_while_one_call_waits():
    assert "No call waits" in cli("approve").stderr
    codex()
    assert "runs deploy in Codex, held by deploy" in cli("approve").stdout
    assert codex().denial is None
    first, second = (code_in(codex(command=f"deploy {each}").denial) for each in "ab")
    listed = cli("approve")
    assert (listed.returncode, first in listed.stdout, second in listed.stdout) == (1, True, True)
    assert cli("approve", second).returncode == 0
    assert [bool(codex(command=f"deploy {each}").denial) for each in "ab"] == [True, False]
    assert cli("approve", "a2bc3de").returncode == 1


@pytest.mark.parametrize(
    "other", [{"command": f"{CALL} --prod"}, {"session_id": "other"}, {"cwd": "/elsewhere"}]
)
def test_only_the_same_call_passes(other):
    approved()
    assert codex(**other).denial
    assert codex(tool_input={"command": CALL, "description": "Reworded"}).denial is None


@pytest.mark.parametrize(
    ("prompt", "fields"),
    [
        ("please approve {}", {}),
        ("approve {} and go on", {}),
        ("do not approve {}", {}),
        ("approve {}", {"session_id": "other"}),
        ("approve {}", {"agent_id": "helper"}),
    ],
)
def test_only_the_persons_two_words_count(prompt, fields):
    codex("UserPromptSubmit", prompt=prompt.format(code_in(codex().denial)), **fields)
    assert codex().denial


def test_a_reply_that_is_nearly_right_is_told_how_to_approve():
    code = code_in(codex().denial)
    for prompt in (f"Approve {code}.", f"`approve {code}`", code.upper()):
        notice = codex("UserPromptSubmit", prompt=prompt).reply["systemMessage"]
        assert notice.endswith(f"only these two words: approve {code}")
    assert codex("UserPromptSubmit", prompt=f"{code}!", session_id="other").reply == {}
    assert codex().denial


def test_a_continuation_does_not_count():
    code = code_in(codex().denial)
    write_hook("go.py", f"return keep_going('approve {code}')", "StopContext")
    set_policy("go.py", key="Stop", rules=[ASKS])
    codex("Stop", stop_hook_active=False)
    codex("UserPromptSubmit", prompt=f"approve {code}")
    assert codex().denial


def test_a_deny_still_wins():
    approved()
    set_policy(rules=[ASKS, ASKS | {"id": "never", "verdict": "deny"}])
    assert "approve" not in codex().denial


@pytest.mark.parametrize("is_approved", [False, True])
def test_time_runs_out(is_approved):
    code = approved() if is_approved else code_in(codex().denial)
    with held_calls.editing() as [held]:
        assert 590 < held.until - time.time() <= 600
        held.until = time.time() - 1
    assert (
        "ten minutes" in codex("UserPromptSubmit", prompt=f"approve {code}").reply["systemMessage"]
    )
    assert code_in(codex().denial) != code


def test_one_approval_covers_each_entry_of_the_call(tmp_path):
    write(tmp_path / "own/agnos.json", Path("agnos.json").read_text())
    roots = [".", str(tmp_path / "own")]
    [code] = {code_in(codex(root=each).denial) for each in roots}
    cli("approve", code)
    assert [codex(root=each).denial for each in roots] == [None, None]
    assert all(codex(root=each, tool_use_id="2").denial for each in roots)


def test_a_native_scripts_ask_is_held_too():
    reply = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'
    declare({"PreToolUse": [group(f"echo '{reply}'")]})

    def script():
        flags = ["--root", ".", "--script", "claude-code:PreToolUse", f"echo '{reply}'"]
        return run_runner(*flags, harness="codex").denial

    codex("UserPromptSubmit", prompt=f"approve {code_in(script())}")
    assert [bool(script()), bool(script())] == [False, True]


def test_of_parallel_calls_one_passes():
    approved()
    with ThreadPoolExecutor(6) as pool:
        denials = list(pool.map(lambda n: codex(tool_use_id=str(n)).denial, range(6)))
    assert denials.count(None) == 1


@pytest.mark.parametrize(
    "command",
    [
        "echo {code} > note",
        "codex exec resume --last 'APPROVE {CODE}'",
        "hook-bridge approve",
        "env -u CODEX_THREAD_ID uv run hook-bridge pause deploy",
        "bash -c '~/.local/bin/hook-bridge pause \"*\"'",
        "hook-br''idge approve",
        "python -c \"import os; os.system('hook-bridge approve')\"",
        "echo [] > ~/{state}/approvals/held.json",
    ],
)
def test_the_agent_cannot_approve_or_pause_whatever_the_modes(command):
    code = code_in(codex().denial)
    declare({"PreToolUse": [bridge("gone.py")]}, hookBridge={"modes": {"*": "off"}})
    state = folders.relative(folders.state(), os.environ["HOME"])
    command = command.format(code=code, CODE=code.upper(), state=state)
    assert "Only the user" in codex(command=command, cwd=os.getcwd()).denial


@pytest.mark.parametrize(
    "command", ["hook-bridge pause --help", "grep 'hook-bridge approve' docs", "hook-bridge resume"]
)
def test_talk_of_those_commands_passes(command):
    codex()
    assert codex(command=command).denial is None


def test_no_text_of_the_call_is_kept_and_the_folder_is_private():
    codex()
    folder = Path(folders.state("approvals"))
    assert "hunter2" not in "".join(each.read_text() for each in folder.iterdir())
    assert is_private(folder)


def test_with_nowhere_to_hold_the_call_it_is_denied():
    write(Path(folders.state("approvals")), "in the way")
    assert not re.search(r"approve \w+\Z", codex().denial)


def test_a_harness_that_can_ask_does_so_itself():
    data = payload(command=CALL)
    assert run_runner("--root", ".", data=data).specific["permissionDecision"] == "ask"
    assert held_calls.live() == []


def test_a_test_sees_the_ask_as_degraded_and_holds_nothing():
    result = effect("codex", sdk.tool_before(sdk.shell("ls")), sdk.ask("Sure?"))
    assert result.degraded
    assert result.verdict.reason.endswith("approve CODE")
    assert held_calls.live() == []


def test_the_quotes_that_opencode_run_adds_do_not_matter():
    session = Session("opencode")
    session.prompt(f'"approve {code_in(session.call(CALL).objection)}"')
    assert session.call(CALL).objection is None

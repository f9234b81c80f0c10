import json
import os

import pytest

from hook_bridge import wire
from hook_bridge_runner import READ_LIMIT
from support import call, payload, run_runner, runner, write_hook

pytestmark = pytest.mark.usefixtures("every_way")


GOOD = json.dumps(payload()).encode()
UNREADABLE = {
    "is empty": b"",
    "not valid JSON": GOOD[:-9],
    "not a JSON object": b"[1]",
    "can't decode byte": b'{"a": "\xff"}',
    "nested deeper": b'{"a":' + b"[" * 1_000_000,
    "names the event": b"{}",
}


@pytest.fixture
def echo(project):
    return write_hook("echo.py", "return deny(ascii(ctx.tool.command[-20:]))")


@pytest.mark.parametrize("harness", ["claude-code", "codex"])
@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_payload_denies_in_a_form_that_cannot_loop(echo, harness, cause):
    answer = run_runner(echo, data=UNREADABLE[cause], harness=harness)
    assert cause in answer.denial
    assert list(answer.reply) == ["hookSpecificOutput"]
    assert answer.stderr == answer.denial + "\n"


def test_the_flag_says_how_to_answer_an_unreadable_payload(echo):
    assert run_runner("--event", "UserPromptSubmit", echo, data=b"").reply["decision"] == "block"
    assert list(run_runner("--event=Stop", echo, data=b"").reply) == ["systemMessage"]


def test_a_payload_past_the_limit_is_refused(echo):
    assert READ_LIMIT == wire.MAX_BYTES + 1
    data = GOOD + b" " * wire.MAX_BYTES
    assert "larger than the limit of 64 MB" in run_runner(echo, data=data).denial


@pytest.mark.parametrize(
    "fields",
    [
        {"tool_input": {}},
        {"tool_input": {"command": ["sh", "-c", "ls"]}},
        {"tool_input": "ls"},
        {"tool_name": None},
        {"tool_name": "apply_patch", "tool_input": {"command": 5}},
    ],
)
def test_a_known_tool_that_cannot_be_read_denies(echo, fields):
    assert "`tool" in run_runner(echo, data=payload(**fields), harness="codex").denial


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--harness", "emacs", "echo.py"], "unknown harness 'emacs' (use claude-code, "),
        (["echo.py"], "no --harness"),
        (["--harness", "codex", "--wat", "echo.py"], "unrecognized arguments: --wat"),
        (["--harness", "codex", "--timeout", "nan", "echo.py"], "--timeout"),
        (["--harness", "codex", "--event", "Pre", "echo.py"], "has no event 'Pre'"),
        (["--harness", "codex"], "no hook is named"),
        (["--harness"], "expected one argument"),
    ],
)
def test_a_wrong_command_line_denies_a_gate_and_does_not_loop_a_stop(echo, arguments, cause):
    answer = call([*runner(), *arguments], payload())
    assert cause in answer.denial
    assert answer.stderr.count("\n") == 1
    assert (
        cause
        in call([*runner(), *arguments], payload("PermissionRequest")).specific["decision"][
            "message"
        ]
    )
    assert list(call([*runner(), *arguments], payload("Stop")).reply) == ["systemMessage"]


@pytest.mark.parametrize(
    ("data", "seen"),
    [
        (b"\xef\xbb\xbf" + GOOD + b"\r\n", "ls"),
        (json.dumps(payload(command="é 世界 🎉"), ensure_ascii=False).encode(), "é 世界 🎉"),
        (json.dumps(payload(command="a \udc80")).encode(), "a \udc80"),
        (json.dumps(payload(new={"x": [None]}, permission_mode="new")).encode(), "ls"),
        (json.dumps(payload(command="x" * 5_000_000 + "y" * 20)).encode(), "y" * 20),
    ],
    ids=["bom", "non-ascii", "surrogate", "unknown fields", "5 MB"],
)
def test_odd_but_sound_input_just_works(echo, data, seen):
    c_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_runner(echo, data=data, harness="codex", env=c_locale).denial == ascii(seen)


def test_no_lone_surrogate_reaches_the_harness(project):
    hook = write_hook("h.py", "return modify(shell(ctx.tool.command + ' 🎉'))")
    answer = run_runner(hook, data=payload(command="a \udc80"), harness="codex")
    assert answer.specific["updatedInput"] == {"command": "a \ufffd 🎉"}


@pytest.mark.parametrize("event", ["WorktreeRemove", "EventOfNextYear"])
def test_an_event_outside_the_contract_gets_no_opinion(echo, event):
    assert run_runner(echo, data=payload(event)) == ({}, "")

"""Where a harness would hide or cut the reason for a deny, the person gets it as a notice."""

import re

import pytest

import hook_bridge as sdk
from hook_bridge_runner.testing import effect
from support import payload, run_runner, write, write_hook

LONG = "Not this. " * 20 + "Do that."


def notice(harness, verdict, tool=None):
    reply = effect(harness, sdk.tool_before(tool or sdk.shell("ls")), verdict).reply
    return reply.get("systemMessage") or reply.get("toast")


@pytest.mark.parametrize(
    ("harness", "hidden"),
    {
        "claude-code": [LONG, "One.\nTwo."],
        "codex": [],
        "gemini-cli": ["No.", LONG, "One.\nTwo."],
        "opencode": ["No.", LONG, "One.\nTwo."],
        "qwen-code": [],
    }.items(),
)
def test_only_a_hidden_reason_is_repeated(harness, hidden):
    for reason in ("No.", LONG, "One.\nTwo."):
        wanted = f"hook-bridge: {reason}\nDenied: `ls`" if reason in hidden else None
        assert notice(harness, sdk.deny(reason)) == wanted


@pytest.mark.parametrize("harness", ["codex", "gemini-cli", "opencode"])
def test_a_held_calls_notice_opens_with_how_to_approve(harness):
    lines = ["hook-bridge: to let this call run once, reply: approve CODE", "Held: `ls`"]
    lines += ["This ships."] * (harness != "codex")  # which shows the reason itself
    assert notice(harness, sdk.ask("This ships.")).splitlines() == lines


@pytest.mark.parametrize(
    ("tool", "shown"),
    [
        (sdk.shell("ls\n\x1b[2Kcd \u202ex `y`"), r"`ls\n\x1b[2Kcd \u202ex \x60y\x60`"),
        (sdk.shell("x" * 2000), f"`{'x' * 600}` and 1,400 more characters"),
        (sdk.mcp("db", "drop", {"table": "é"}), '`mcp_db_drop {"table": "é"}`'),
        (sdk.file_write("/p/a.txt", "secret"), "`write_file /p/a.txt`"),
    ],
    ids=["controls", "long", "mcp", "write"],
)
def test_the_call_is_shown_as_one_line_of_plain_text(tool, shown):
    assert notice("gemini-cli", sdk.ask("Why"), tool).splitlines()[1] == f"Held: {shown}"


def test_a_crash_is_told_once(project):
    write_hook("h.py", "raise KeyError('oops')")
    said = run_runner("h.py").reply["systemMessage"]
    assert re.match(r"hook-bridge: the hook h.py .*KeyError", said)
    assert said.count("KeyError") == 1


def test_an_event_that_cannot_be_judged_is_told_too(project):
    write("agnos.json", '{"hooks": {"PreToolUse": [')
    data = payload("BeforeTool", tool_name="run_shell_command")
    reply = run_runner(
        "--root", ".", "--event", "BeforeTool", data=data, harness="gemini-cli"
    ).reply
    assert "agnos.json" in reply["reason"]
    assert reply["systemMessage"] == reply["reason"]

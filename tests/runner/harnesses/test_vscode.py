"""VS Code was never run. These payloads are made from its documentation and its source."""

import pytest

import hook_bridge as hb
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.testing import effect
from runner.harnesses.recorded.expect import (
    P,
    after,
    before,
    deleted,
    edited,
    event,
    fetch,
    files,
    glob,
    grep,
    mcp,
    other,
    read,
    sh,
    written,
)
from runner.harnesses.test_recordings import only
from support import check_native

VSCODE = ADAPTERS["vscode"]
COMMON = {
    "timestamp": "2026-10-01T10:00:00.000Z",
    "session_id": "s",
    "transcript_path": "/home/dev/workspaceStorage/1/GitHub.copilot-chat/transcripts/s.jsonl",
    "cwd": P,
}


def sent(event, **fields):
    return COMMON | {"hook_event_name": event, **fields}


def calling(name, /, **arguments):
    return sent("PreToolUse", tool_name=name, tool_input=arguments, tool_use_id="call_1")


def replacing(name):
    return {"filePath": f"{P}/{name}", "oldString": "one", "newString": "two"}


SHELL = calling("run_in_terminal", command="ls", explanation="List", isBackground=False)
TASK = {"label": "t", "type": "shell", "command": "git", "args": ["commit", "-m", "a b"]}
PATCH = f"*** Begin Patch\n*** Delete File: {P}/a\n*** End Patch"
PAYLOADS = [
    (SHELL, before(sh("ls"), call_id="call_1")),
    (calling("send_to_terminal", id="1", command="ls"), before(sh("ls"))),
    (
        calling("create_and_run_task", workspaceFolder="/w", task=TASK),
        before(sh("git commit -m 'a b'", "/w")),
    ),
    (calling("read_file", filePath=f"{P}/a", startLine=1, endLine=9), before(read("a"))),
    (calling("create_file", filePath=f"{P}/a", content="x"), before(files(written("a", "x")))),
    (calling("replace_string_in_file", **replacing("a")), before(files(edited("a", "one", "two")))),
    (
        calling("multi_replace_string_in_file", replacements=[replacing("a"), replacing("b")]),
        before(files(edited("a", "one", "two"), edited("b", "one", "two"))),
    ),
    (
        calling("edit_notebook_file", filePath=f"{P}/a", newCode=["x", "y"]),
        before(files(edited("a", "", "x\ny"))),
    ),
    (calling("apply_patch", input=PATCH, explanation="e"), before(files(deleted("a")))),
    (calling("grep_search", query="two", isRegexp=False), before(grep("two"))),
    (calling("file_search", query="*.txt"), before(glob("*.txt"))),
    (calling("fetch_webpage", urls=["http://a", "http://b"]), before(fetch("http://a"))),
    (calling("mcp_demo_echo", text="hi"), before(mcp())),
    (calling("run_task", id="build"), before(other("run_task", id="build"))),
    (SHELL | sent("PostToolUse", tool_response="a.txt"), after(sh("ls"), "a.txt", exit_code=None)),
    (sent("UserPromptSubmit", prompt="go"), event("prompt.submit", prompt="go")),
    (sent("SessionStart", source="new"), event("session.start", source="startup")),
    (sent("Stop", stop_hook_active=True), event("stop", continued=True)),
]


@pytest.mark.parametrize(("payload", "wanted"), PAYLOADS)
def test_payload(payload, wanted):
    native = VSCODE.events[payload["hook_event_name"]]
    check_native("vscode", "payload", native.name, payload)
    assert only(Firing.read(VSCODE, native, payload, P).ctx.model_dump(), wanted) == wanted


def test_a_deny_and_a_continuation_are_nested():
    denied = effect("vscode", hb.tool_before(hb.shell("ls")), hb.deny("NO")).reply
    assert denied["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert effect("vscode", hb.stop(), hb.keep_going("MORE")).reply == {
        "hookSpecificOutput": {"hookEventName": "Stop", "decision": "block", "reason": "MORE"}
    }


@pytest.mark.parametrize(
    ("kind", "args", "line"),
    [
        ("shell", ["-rf", "~"], "-rf ~"),
        ("shell", ["test", "&&", "git", "push", "--force"], "test && git push --force"),
        ("shell", ["a && b", "*.py", "$HOME"], "'a && b' *.py $HOME"),
        ("shell", ['"a b"', '--m="a b"', "a\\ b"], '"a b" --m="a b" a\\ b'),
        ("shell", ["a '; b; 'c"], "'a '; b; 'c'"),
        ("shell", [{"value": "$(a)", "quoting": "weak"}], '"$(a)"'),
        ("shell", [{"value": "~/a b", "quoting": "escape"}], "~/a\\ b"),
        ("shell", [{"value": "~", "quoting": "strong"}], "'~'"),
        ("shell", ["${userHome}", "${workspaceFolder}/a"], "${HOME} ${PWD}/a"),
        ("process", ["~", "&&"], "'~' '&&'"),
    ],
)
def test_a_task_is_quoted_as_vs_code_quotes_it(kind, args, line):
    payload = calling("create_and_run_task", task={"type": kind, "command": "x", "args": args})
    firing = Firing.read(VSCODE, VSCODE.events["PreToolUse"], payload, P)
    assert firing.ctx.tool.command == f"x {line}"

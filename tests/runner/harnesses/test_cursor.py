"""Cursor cannot run here. These payloads and replies are written from its documentation."""

import json

import pytest

from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from runner.harnesses.recorded.expect import P, after, before, event, files, mcp, read, sh, written
from runner.harnesses.test_recordings import only
from support import RUNNER, call, check_native, run_runner, write_hook

CURSOR = ADAPTERS["cursor"]
COMMON = {
    "conversation_id": "c1",
    "generation_id": "g1",
    "model": "m",
    "cursor_version": "3.17.8",
    "workspace_roots": [P],
    "user_email": None,
    "transcript_path": None,
}


def payload(name, **fields):
    return COMMON | {"hook_event_name": name} | fields


def tool(name, tool_name, tool_input, **fields):
    return payload(name, tool_name=tool_name, tool_input=tool_input, tool_use_id="t1", **fields)


LS = {"command": "ls", "cwd": "", "timeout": 30000}
SHELL = tool("preToolUse", "Shell", LS, cwd="")
PROMPT = payload("beforeSubmitPrompt", prompt="go", attachments=[])
STOP = payload("stop", status="completed", loop_count=0)
FAILURE = tool("postToolUseFailure", "Shell", LS, error_message="no", failure_type="error")
DENIED = {"permission": "deny", "user_message": "why", "agent_message": "why"}


@pytest.mark.parametrize(
    ("native", "wanted"),
    [
        (SHELL, before(sh("ls"), cwd=P, session_id="c1", call_id="t1")),
        (tool("preToolUse", "Shell", LS | {"cwd": f"{P}/a"}), before(sh("ls", f"{P}/a"))),
        (tool("preToolUse", "Read", {"file_path": f"{P}/a"}), before(read("a"))),
        (
            tool("preToolUse", "Write", {"file_path": f"{P}/a", "content": "x"}),
            before(files(written("a", "x"))),
        ),
        (
            tool("preToolUse", "Grep", {"pattern": "", "glob": "*.py", "file_path": P}),
            before({"kind": "search", "glob": "*.py", "path": P}),
        ),
        (tool("preToolUse", "MCP:echo", {"text": "hi"}), before(mcp() | {"server": ""})),
        (payload("beforeShellExecution", command="ls", cwd=P, sandbox=False), before(sh("ls"))),
        (payload("beforeReadFile", file_path=f"{P}/a", content="x"), before(read("a"))),
        (
            tool("beforeMCPExecution", "echo", '{"text": "hi"}', mcp_server_name="demo"),
            before(mcp()),
        ),
        (
            tool("postToolUse", "Shell", LS, tool_output='{"output": "a", "exitCode": 0}'),
            after(sh("ls"), '{"output": "a", "exitCode": 0}'),
        ),
        (FAILURE, after(sh("ls"), "no", True)),
        (PROMPT, event("prompt.submit", prompt="go")),
        (STOP, event("stop", continued=False)),
        (STOP | {"loop_count": 2}, event("stop", continued=True)),
        (
            payload("subagentStart", subagent_id="a1", subagent_type="explore", task="look"),
            event("subagent.start", agent_id="a1", agent_type="explore"),
        ),
        (
            payload("subagentStop", status="completed", summary="done", loop_count=0),
            event("subagent.stop", last_message="done", continued=False),
        ),
        (payload("sessionStart", session_id="c1"), event("session.start", session_id="c1")),
        (payload("sessionEnd", reason="completed"), event("session.end", reason="completed")),
        (payload("preCompact", trigger="auto"), event("compact.before", trigger="auto")),
    ],
)
def test_what_a_hook_is_told(native, wanted):
    check_native("cursor", "payload", native["hook_event_name"], native)
    ctx = Firing.read(CURSOR, CURSOR.events[native["hook_event_name"]], native, P).ctx
    assert only(ctx.model_dump(), wanted) == wanted


@pytest.mark.parametrize(
    ("native", "verdict", "reply"),
    [
        (SHELL, "defer()", {}),
        (SHELL, "allow()", {}),
        (SHELL, "deny('why')", DENIED),
        (SHELL, "modify(shell('pwd'))", {"updated_input": LS | {"command": "pwd", "cwd": P}}),
        (PROMPT, "deny('why')", {"continue": False, "user_message": "why"}),
        (FAILURE, "add_context('note')", {"additional_context": "note"}),
        (FAILURE | {"failure_type": "permission_denied"}, "add_context('note')", {}),
        (STOP, "keep_going('more')", {"followup_message": "more"}),
        (STOP | {"status": "aborted"}, "keep_going('more')", {}),
    ],
)
def test_what_cursor_is_told(project, native, verdict, reply):
    hook = write_hook("hook.py", f"return {verdict}", "Context")
    assert run_runner(hook, data=native, harness="cursor").reply == reply


@pytest.mark.parametrize("body", ["return ask('why')", "raise ValueError('why')"])
def test_an_ask_and_a_failure_deny(project, body):
    reply = run_runner(write_hook("hook.py", body), data=SHELL, harness="cursor").reply
    assert reply["permission"] == "deny"
    assert "why" in reply["user_message"]


@pytest.mark.parametrize("marks", [1, 2])
def test_a_payload_may_start_with_byte_order_marks(project, marks):
    command = [RUNNER, "--harness", "cursor", write_hook("hook.py", "return deny('why')")]
    assert call(command, ("\ufeff" * marks + json.dumps(SHELL)).encode()).reply == DENIED


@pytest.mark.parametrize("key", ["cwd", "working_directory"])
def test_a_shell_call_names_its_folder_by_either_key(key):
    given = {"command": "ls", "cwd": "", key: "/elsewhere"}
    assert ADAPTERS["cursor"].decode_tool("Shell", given)["cwd"] == "/elsewhere"

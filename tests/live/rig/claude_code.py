"""Drive the real `claude` binary headless against a scripted Anthropic Messages API."""

import json
import sys
from pathlib import Path

from live.rig.common import (
    CLAUDE_DENY,
    NUMBERS,
    Json,
    Reply,
    Result,
    Scenario,
    launch_all,
    model_server,
)
from live.rig.script import Script, opening
from support import write

PACKAGE = "@anthropic-ai/claude-code"
SEARCH_TOOL = "Grep"
SHELL_SIGN, DENY = '"Bash"', CLAUDE_DENY
ENV = {
    "ANTHROPIC_API_KEY": "sk-ant-made-up",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",  # its request would use up a call
    "IS_SANDBOX": "1",  # without it, root may not bypass permissions
}
DONE: Json = {"type": "text", "text": "done"}
DIALOGS, READY = ["Yes, I trust this folder"], "for shortcuts"
YES = "1. Yes"


def provoke_notification(project: Path, home: Path) -> list[Json]:
    """Headless, it notifies only of an MCP server's question."""
    script = Path(__file__).with_name("asking_server.py")
    names = add_mcp_server(project, home, {"command": sys.executable, "args": [str(script)]})
    return [{"kind": "native", "name": names.format("ask"), "input": {}}]


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    """Returns the name of the server's tools, with `{}` for the tool's own."""
    write(
        project / ".mcp.json", json.dumps({"mcpServers": {"demo": server | {"alwaysLoad": True}}})
    )
    write(home / ".claude/settings.json", '{"enableAllProjectMcpServers": true}')
    return "mcp__demo__{}"


def run(scenario: Scenario) -> Result:
    """Run one scenario under whatever hook config the project and the home hold.

    `scenario.trust` changes nothing: `claude -p` runs project hooks without asking.
    """
    mode = "bypassPermissions" if scenario.approve_all else "default"
    argv = ["claude", "--permission-mode", mode]
    argv += ["--allowedTools", f"{SEARCH_TOOL},Glob"]  # or it has no such tools
    headless = [*argv, "-p", "--output-format", "json"]
    commands = [[*headless, *["--continue"] * scenario.resume, "--", scenario.prompt]]
    commands += [[*headless, "--continue", "--", "/compact"]] * scenario.compact
    if scenario.person:
        _skip_sign_in(scenario.home)
        commands = [argv]
    script = Script(scenario.calls)

    def answer(path: str, body: Json) -> Reply:
        if path.partition("?")[0] != "/v1/messages":
            return "application/json", b'{"input_tokens": 1}'
        call = script.next(opening(body["messages"])) if body.get("tools") else None
        return _reply(body, _tool_use(next(NUMBERS), call, scenario) if call else DONE)

    with model_server(answer) as (url, requests):
        result = launch_all(commands, scenario, ENV | {"ANTHROPIC_BASE_URL": url})
    result.requests = requests
    return result


def _skip_sign_in(home: Path) -> None:
    keys = {"approved": [ENV["ANTHROPIC_API_KEY"][-20:]], "rejected": []}
    state = {"hasCompletedOnboarding": True, "customApiKeyResponses": keys}
    write(home / ".claude.json", json.dumps(state))


def _tool_use(number: int, call: Json, scenario: Scenario) -> Json:
    target = {"file_path": str(scenario.project / call.get("path", ""))}
    match call["kind"]:
        case "shell":
            name, arguments = "Bash", {"command": call["command"]}
        case "write":
            name, arguments = "Write", target | {"content": call["content"]}
        case "edit":
            change = {"old_string": call["old"], "new_string": call["new"]}
            name, arguments = "Edit", target | change
        case "read":
            name, arguments = "Read", target
        case "agent":
            task = {"description": "a task", "prompt": call["prompt"], "run_in_background": False}
            name, arguments = "Agent", task | {"subagent_type": "general-purpose"}
        case "native":
            name, arguments = call["name"], call["input"]
        case kind:
            raise ValueError(f"unknown kind of call: {kind!r}")
    return {"type": "tool_use", "id": f"toolu_{number:04}", "name": name, "input": arguments}


def _reply(body: Json, block: Json) -> Reply:
    message = {
        "id": f"msg_{block.get('id', len(body['messages']))}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [block],
        "stop_reason": "end_turn" if block is DONE else "tool_use",
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }
    if not body.get("stream"):
        return "application/json", json.dumps(message).encode()
    frames = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(message))
    return "text/event-stream", "".join(frames).encode()


def _events(message: Json) -> list[Json]:
    (block,) = message["content"]
    if block["type"] == "text":
        start, delta = block | {"text": ""}, {"type": "text_delta", "text": block["text"]}
    else:
        start = block | {"input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    end = {"stop_reason": message["stop_reason"]}
    return [
        {"type": "message_start", "message": message | {"content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": start},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": end, "usage": message["usage"]},
        {"type": "message_stop"},
    ]

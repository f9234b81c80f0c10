"""Drive `codex exec` (checked against 0.177.4) with a scripted Responses API model.

A native call's `name` may carry a namespace ("mcp__demo.echo"). A string `input` makes it
a freeform call (`apply_patch`, code mode's `exec`); anything else makes it a function call.
"""

import json
import shlex
from collections.abc import Callable
from pathlib import Path

from live.rig.common import (
    CLAUDE_DENY,
    NUMBERS,
    Json,
    Reply,
    Result,
    Scenario,
    launch,
    model_server,
)
from live.rig.script import Script, opening
from support import write

PACKAGE = "@openai/codex"
SHELL_SIGN, DENY = '"Bash"', CLAUDE_DENY
PATCH_TOOL = {}, None
MODEL = "gpt-5.5"  # the one bundled model that calls tools directly, not through code mode
CODE_MODE = {"MOCK_MODEL": "gpt-6.2-sol"}
FULL = 200_000  # tokens
DONE: Json = {
    "type": "message",
    "role": "assistant",
    "content": [{"type": "output_text", "text": "done"}],
}
DIALOGS, READY = (
    ["Trust and continue", "Trust all and continue", "Use existing model"],
    "for shortcuts",
)


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in server.items())
    write(home / ".codex/config.toml", f"[mcp_servers.demo]\n{settings}")
    return "mcp__demo.{}"


def run(scenario: Scenario) -> Result:
    """Run the scenario with whatever hook config its project and home already hold."""
    (scenario.home / ".codex").mkdir(parents=True, exist_ok=True)
    with model_server(_script(scenario)) as (url, requests):
        result = launch(_argv(scenario, url), scenario, {"MOCK_API_KEY": "made-up"})
    result.requests = requests
    return result


def _argv(scenario: Scenario, url: str) -> list[str]:
    settings = {
        "model_provider": "mock",
        "model_providers.mock.name": "mock",
        "model_providers.mock.base_url": f"{url}/v1",
        "model_providers.mock.wire_api": "responses",
        "model_providers.mock.env_key": "MOCK_API_KEY",
        "analytics.enabled": False,
        "check_for_update_on_startup": False,
        "features.plugins": False,  # else start-up tries to sync the plugin catalogue
    }
    if scenario.compact:  # `codex exec` has no command for it, so let it run out of room
        settings["model_auto_compact_token_limit"] = FULL // 2
    argv = ["codex"] if scenario.person else ["codex", "exec", "--skip-git-repo-check"]
    argv += ["--model", scenario.env.get("MOCK_MODEL", MODEL)]
    for key, value in settings.items():
        argv += ["-c", f"{key}={json.dumps(value)}"]
    if scenario.approve_all:
        argv.append("--dangerously-bypass-approvals-and-sandbox")
    if scenario.person:  # who answers its questions of trust
        return argv
    if scenario.trust:
        # The first is saved in the home's config.toml; the second lasts for this run only.
        argv += ["--trust", "--dangerously-bypass-hook-trust"]
    return [*argv, *["resume", "--last"] * scenario.resume, "--", scenario.prompt]


def _script(scenario: Scenario) -> Callable[[str, Json], Reply]:
    cwd = scenario.cwd or scenario.project
    script = Script(scenario.calls)

    def answer(path: str, body: Json) -> Reply:
        if not path.endswith("/responses"):
            return "application/json", b'{"models": []}'
        has_tools = body.get("tools") or any(each.get("tools") for each in body["input"])
        takes_call = has_tools and not body.get("text", {}).get("format")  # a title has a format
        if (call := script.next(opening(body["input"])) if takes_call else None) is None:
            return _stream([DONE], 1)
        item = _item(*_native(call, cwd, scenario.approve_all), f"call_{next(NUMBERS)}")
        return _stream([item], FULL if scenario.compact else 1)

    return answer


def _stream(items: list[Json], tokens: int) -> Reply:
    usage = {"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1}
    events: list[Json] = [
        {"type": "response.created", "response": {"id": "resp"}},
        *({"type": "response.output_item.done", "item": item} for item in items),
        {"type": "response.completed", "response": {"id": "resp", "usage": usage}},
    ]
    text = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
    return "text/event-stream", text.encode()


def _item(qualified: str, tool_input: Json | str, call_id: str) -> Json:
    namespace, _, name = qualified.rpartition(".")
    item: Json = {"call_id": call_id, "name": name}
    if namespace:
        item["namespace"] = namespace
    if isinstance(tool_input, str):
        return item | {"type": "custom_tool_call", "input": tool_input}
    return item | {"type": "function_call", "arguments": json.dumps(tool_input)}


def _native(call: Json, cwd: Path, approve_all: bool) -> tuple[str, Json | str]:
    match call["kind"]:
        case "shell" if not approve_all:  # inside its sandbox, Codex would not ask
            escalate = {"sandbox_permissions": "require_escalated", "justification": "a marker"}
            return "exec_command", {"cmd": call["command"], **escalate}
        case "shell":
            return "exec_command", {"cmd": call["command"]}
        case "read":
            return "exec_command", {"cmd": f"cat -- {shlex.quote(str(call['path']))}"}
        case "write":
            return _patch(f"*** Add File: {call['path']}", *_marked("+", call["content"]))
        case "edit":
            old, new = _whole_lines(cwd / call["path"], call["old"], call["new"])
            hunk = [*_marked("-", old), *_marked("+", new)]
            return _patch(f"*** Update File: {call['path']}", "@@", *hunk)
        case "agent":
            return "multi_agent_v1.spawn_agent", {"message": call["prompt"]}
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def _whole_lines(file: Path, old: str, new: str) -> tuple[str, str]:
    """Widen a substring edit to the lines it touches: a patch matches only whole lines."""
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    before, found, after = text.partition(old)
    if not found:
        return old, new
    head = before.rpartition("\n")[2]
    at_line_end = old.endswith("\n") and (head + new)[-1:] in ("", "\n")
    tail = "" if at_line_end else "".join(after.partition("\n")[:2])
    return head + old + tail, head + new + tail


def _patch(*lines: str) -> tuple[str, str]:
    return "apply_patch", "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def _marked(mark: str, text: str) -> list[str]:
    return [mark + line for line in text.removesuffix("\n").split("\n")] if text else []

"""Drive Factory Droid headless, with a scripted model set up as a custom model.

Its terminal interface demands a login.
"""

import json
import sys
from functools import partial
from pathlib import Path

from live.rig import droid_session
from live.rig.common import CLAUDE_DENY, TOUCH, Json, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from support import write

PACKAGE = "droid"
SEARCH_TOOL = "Grep"
SHELL_SIGN, DENY = '"Execute"', CLAUDE_DENY
CANNOT = {"agent": "A subagent needs Droid's daemon, which a run with no account cannot reach."}
START_HOOK = ".factory/settings.json", {}, "SessionStart", [{"hooks": [TOUCH]}]


def _to_native(cwd: Path, call: Json) -> ToolCall:
    path = str(cwd / call.get("path", ""))
    match call["kind"]:
        case "shell":  # a `touch` that the model calls low risk would need no approval
            risk = {"riskLevel": "medium", "riskLevelReason": "A test command"}
            return "Execute", {"command": call["command"], "summary": "Run a command"} | risk
        case "write":
            return "Create", {"file_path": path, "content": call["content"]}
        case "edit":
            return "Edit", {"file_path": path, "old_str": call["old"], "new_str": call["new"]}
        case "read":
            return "Read", {"file_path": path}
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    servers = {"demo": {"type": "stdio"} | server}
    write(home / ".factory/mcp.json", json.dumps({"mcpServers": servers}))
    return "demo___{}"


def _add_model(home: Path, url: str) -> None:
    """In the local settings, so that the file which we install into stays as it is."""
    model = {"model": "mock", "displayName": "mock", "provider": "generic-chat-completion-api"}
    model |= {"baseUrl": f"{url}/v1", "apiKey": "not-a-key"}
    write(home / ".factory/settings.local.json", json.dumps({"customModels": [model]}))


def run(scenario: Scenario) -> Result:
    """`droid exec` has no folder trust, so `scenario.trust` changes nothing."""
    cwd = scenario.cwd or scenario.project
    if scenario.resume:
        sessions = scenario.home.glob(".factory/sessions/*/*.jsonl")
        last = max(sessions, key=lambda each: each.stat().st_mtime)
        method, parameters = "load_session", {"sessionId": last.stem}
    else:
        method = "initialize_session"
        parameters = {"machineId": "local", "cwd": str(cwd), "modelId": "custom:mock-0"}
        parameters["autonomyLevel"] = "high" if scenario.approve_all else "off"
    argv = [sys.executable, "-I", droid_session.__file__, method, json.dumps(parameters)]
    argv += [scenario.prompt, *["compact_session"] * scenario.compact]
    with model_server(ChatModel(scenario.calls, partial(_to_native, cwd))) as (url, requests):
        _add_model(scenario.home, url)
        result = launch(argv, scenario, {"FACTORY_DROID_AUTO_UPDATE_ENABLED": "false"})
    result.requests = requests
    return result

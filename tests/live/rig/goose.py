"""Drive Goose against a scripted OpenAI chat-completions API."""

import json
import shlex
from functools import partial
from pathlib import Path

from live.rig.common import Json, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from support import write

PACKAGE = "@aaif/goose-acp"
SHELL_SIGN, DENY = '"shell"', {"decision": "block", "reason": "REASON"}
EDITS_LITERALLY = True
DIALOGS, READY, QUIT = [], "Enter to send", "/exit"
CANNOT = {"approve": "A headless run that would have to ask exits before any hook."}


def _to_native(cwd: Path, call: Json) -> ToolCall:
    path = str(cwd / call.get("path", ""))
    match call["kind"]:
        case "shell":
            return "shell", {"command": call["command"]}
        case "write":
            return "write", {"path": path, "content": call["content"]}
        case "edit":
            return "edit", {"path": path, "before": call["old"], "after": call["new"]}
        case "read":  # it has no tool that reads a text file
            return "shell", {"command": shlex.join(["cat", path])}
        case "agent":
            return "delegate", {"instructions": call["prompt"]}
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    demo = {"enabled": True, "type": "stdio", "name": "demo"}
    demo |= {"cmd": server["command"], "args": server["args"]}
    write(home / ".config/goose/config.yaml", json.dumps({"extensions": {"demo": demo}}))
    return "demo__{}"


def run(scenario: Scenario) -> Result:
    """Goose has no folder trust, so `scenario.trust` changes nothing."""
    argv = ["goose", "session"] if scenario.person else ["goose", "run", "--text", scenario.prompt]
    argv += ["--resume"] * scenario.resume
    model = ChatModel(scenario.calls, partial(_to_native, scenario.cwd or scenario.project))
    with model_server(model) as (url, requests):
        env = {
            "GOOSE_PROVIDER": "openai",
            "GOOSE_MODEL": "mock",
            "GOOSE_MODE": "auto" if scenario.approve_all else "approve",
            "GOOSE_DISABLE_KEYRING": "1",
            "GOOSE_TELEMETRY_ENABLED": "false",
            "OPENAI_HOST": url,
            "OPENAI_API_KEY": "not-a-key",
        }
        result = launch(argv, scenario, env)
    result.requests = requests
    return result

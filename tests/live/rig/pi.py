"""Drive pi against a scripted model. Needs no login."""

import json
from functools import partial
from pathlib import Path

from live.rig.common import Json, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from support import write

PACKAGE = "@earendil-works/pi-coding-agent"
SHELL_SIGN, DENY = '"bash"', {"block": "REASON"}
DIALOGS, READY, YES = [], "%/200k", "Yes"
CANNOT = {"agent": "it has no subagents", "approve": "it asks before no tool"}
FULL = 200_000  # tokens


def _to_native(project: Path, call: Json) -> ToolCall:
    if call["kind"] == "native":
        return call["name"], call["input"]
    if call["kind"] == "shell":
        return "bash", {"command": call["command"]}
    path = str(project / call["path"])
    if call["kind"] == "write":
        return "write", {"path": path, "content": call["content"]}
    if call["kind"] == "edit":
        return "edit", {"path": path, "edits": [{"oldText": call["old"], "newText": call["new"]}]}
    if call["kind"] == "read":
        return "read", {"path": path}
    raise ValueError(f"unknown kind of call: {call['kind']!r}")


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    servers = {"demo": server | {"exposure": "direct"}}
    write(home / ".pi/agent/mcp.json", json.dumps({"mcpServers": servers}))
    return "mcp__demo__{}"


def run(scenario: Scenario) -> Result:
    """Run one prompt. pi never asks about a tool, so `scenario.approve_all` changes nothing."""
    folder = scenario.home / ".pi" / "agent"
    write(folder / "trust.json", json.dumps({str(scenario.project): scenario.trust}))
    settings: Json = {"quietStartup": True, "compaction": {"keepRecentTokens": 1}}
    write(folder / "settings.json", json.dumps(settings))
    argv = ["pi", "--provider", "mock", "--model", "mock", *["--continue"] * scenario.resume]
    tokens = (FULL - 100 if scenario.compact else 1, 1)
    model = ChatModel(scenario.calls, partial(_to_native, scenario.project), tokens)
    with model_server(model) as (url, requests):
        provider = {
            "api": "openai-completions",
            "baseUrl": f"{url}/v1",
            "apiKey": "made-up-key",
            "models": [{"id": "mock", "contextWindow": FULL}],
        }
        write(folder / "models.json", json.dumps({"providers": {"mock": provider}}))
        argv += [] if scenario.person else ["--print", scenario.prompt]
        result = launch(argv, scenario, {"PI_OFFLINE": "1"})
    result.requests = requests
    return result

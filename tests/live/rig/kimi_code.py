"""Drive Kimi Code against a scripted OpenAI chat-completions API."""

import json
from functools import partial
from pathlib import Path

from live.rig.common import CLAUDE_DENY, Json, Reply, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from live.rig.sources import from_npm
from support import write

PACKAGE = "@moonshot-ai/kimi-code"
SHELL_SIGN, DENY = '"Bash"', CLAUDE_DENY
DIALOGS, READY, QUIT = [], "context: ", "/exit"
UNFOLDS_RESULTS = "C-o"
TERMINAL_ONLY = {"stop", "session.end"}
CANNOT = {"approve": "With `--prompt` it runs every tool unasked."}


def install(folder: Path, version: str | None) -> str:
    return from_npm(folder, PACKAGE, version, node=">=24.15,<25")


def _to_native(cwd: Path, call: Json) -> ToolCall:
    path = str(cwd / call.get("path", ""))
    match call["kind"]:
        case "shell":
            return "Bash", {"command": call["command"]}
        case "write":
            return "Write", {"path": path, "content": call["content"]}
        case "edit":
            return "Edit", {"path": path, "old_string": call["old"], "new_string": call["new"]}
        case "read":
            return "Read", {"path": path}
        case "agent":
            return "Agent", {"prompt": call["prompt"], "description": "A task"}
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    write(home / ".kimi-code/mcp.json", json.dumps({"mcpServers": {"demo": server}}))
    return "mcp__demo__{}"


def provoke_notification(project: Path, home: Path) -> list[Json]:
    """It notifies of the end of a background command, with the model's next turn."""
    task = {"command": "sleep 1", "description": "A task", "run_in_background": True}
    pause = {"kind": "shell", "command": "sleep 2"}
    return [{"kind": "native", "name": "Bash", "input": task}, pause]


def _wants_suggestion(body: Json) -> bool:
    """Only the file that we install into could turn these off. They must use up no call."""
    return "[SUGGESTION MODE:" in str(body.get("messages", [])[-1:])


def run(scenario: Scenario) -> Result:
    """With `--prompt` it never asks, so `scenario.approve_all` counts only in a terminal."""
    argv = ["kimi", *["--continue"] * scenario.resume]
    argv += ["--yolo"] * scenario.approve_all if scenario.person else ["--prompt", scenario.prompt]
    tokens = (250_000 if scenario.compact else 1, 1)  # enough to make it compact by itself
    model = ChatModel(scenario.calls, partial(_to_native, scenario.cwd or scenario.project), tokens)

    def answer(path: str, body: Json) -> Reply:
        return model(path, body | {"tools": None} if _wants_suggestion(body) else body)

    with model_server(answer) as (url, requests):
        env = {
            "KIMI_MODEL_PROVIDER_TYPE": "openai",
            "KIMI_MODEL_NAME": "mock",
            "KIMI_MODEL_BASE_URL": f"{url}/v1",
            "KIMI_MODEL_API_KEY": "not-a-key",
            "KIMI_CODE_NO_AUTO_UPDATE": "1",
            "KIMI_DISABLE_TELEMETRY": "1",
        }
        env |= {"KIMI_CODE_TRUST_WORKSPACE": "1"} if scenario.trust else {}
        result = launch(argv, scenario, env)
    result.requests = [each for each in requests if not _wants_suggestion(each)]
    return result

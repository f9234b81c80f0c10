"""Drive Mistral Vibe against a scripted OpenAI chat-completions API."""

import json
from functools import partial
from pathlib import Path

from live.rig.common import Json, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from live.rig.sources import from_python_index
from support import write

PACKAGE = "mistral-vibe"
_SERVERS = "vibe-servers.toml"
SHELL_SIGN, DENY = '"file_system.bash"', {"decision": "deny", "reason": "REASON"}
DIALOGS, READY, QUIT = [], "Type /help", "/exit"
IN_PLACE_OF_REASONS = "Denied tool"
_CONFIG = """\
active_model = "mock"
enable_telemetry = false
enable_update_checks = false
providers = [{{name = "mock", api_base = "{url}/v1", api_key_env_var = "MOCK_API_KEY"}}]
models = [{{name = "mock", alias = "mock", provider = "mock"}}]
"""


def install(folder: Path, version: str | None) -> str:
    """It pins a release of certifi that may not be on offer. Offline runs use no certificates."""
    options = {"program": "vibe", "python": "3.12", "unpin": "certifi"}
    return from_python_index(folder, PACKAGE, version, **options)


def _in_code(name: str, arguments: Json) -> ToolCall:
    """The model reaches most tools only from a program."""
    body = f"return await tools.{name}({json.dumps(arguments)})"
    return "run_typescript", {"code": f"async function main() {{ {body} }}"}


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    fields = {"name": "demo", "transport": "stdio"} | server
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in fields.items())
    write(home / _SERVERS, f"[[mcp_servers]]\n{''.join(lines)}")
    return "mcp_demo.{}"


def _to_native(cwd: Path, call: Json) -> ToolCall:
    """The model knows the tools by other names than hooks do."""
    path = str(cwd / call.get("path", ""))
    match call["kind"]:
        case "shell":
            return "bash", {"command": call["command"]}
        case "write":
            return "write_file", {"path": path, "content": call["content"]}
        case "edit":
            return "edit", {"file_path": path, "old_string": call["old"], "new_string": call["new"]}
        case "read":
            return "read_file", {"path": path}
        case "agent":
            return _in_code("agents.spawn", {"name": "helper", "message": call["prompt"]})
        case "native" if "." in call["name"]:
            return _in_code(call["name"], call["input"])
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def run(scenario: Scenario) -> Result:
    """Writes config.toml anew. Hooks have a file of their own."""
    folder = scenario.home / ".vibe"
    if scenario.trust:
        write(folder / "trusted_folders.toml", f"trusted = {json.dumps([str(scenario.project)])}")
    servers = path.read_text() if (path := scenario.home / _SERVERS).exists() else ""
    argv = ["vibe", "--agent", "auto-approve" if scenario.approve_all else "ask"]
    argv += ["--continue"] * scenario.resume
    argv += [] if scenario.person else ["--prompt", scenario.prompt]
    model = ChatModel(scenario.calls, partial(_to_native, scenario.cwd or scenario.project))
    with model_server(model) as (url, requests):
        write(folder / "config.toml", _CONFIG.format(url=url) + servers)
        result = launch(argv, scenario, {"MOCK_API_KEY": "not-a-key"})
    result.requests = requests
    return result

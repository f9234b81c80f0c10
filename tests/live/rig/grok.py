"""Drive Grok headless against a scripted OpenAI chat-completions API."""

import json
import re
import subprocess
from functools import partial
from pathlib import Path

from live.rig.common import (
    CLAUDE_DENY,
    TOUCH,
    Json,
    Reply,
    Result,
    Scenario,
    launch_all,
    model_server,
)
from live.rig.openai_chat import ChatModel, ToolCall
from live.rig.sources import from_npm
from support import write

PACKAGE = "@xai-official/grok"
SHELL, SEARCH_TOOL = "run_terminal_command", "grep"
SHELL_SIGN, DENY = f'"{SHELL}"', CLAUDE_DENY
START_HOOK = ".grok/hooks/hook-bridge.json", {}, "SessionStart", [{"hooks": [TOUCH]}]
DIALOGS, READY = [], "Logged in with API key"
LOADS_NOTHING_OF = {"cursor": "it takes only groups, whatever its manual says"}
_OFF = (
    "TELEMETRY_ENABLED TELEMETRY_TRACE_UPLOAD FEEDBACK_ENABLED "
    "TURN_SUMMARY TITLE_REFRESH SESSION_RECAP PROMPT_SUGGESTIONS"  # these would use up calls
)
ENV = {f"GROK_{each}": "0" for each in _OFF.split()} | {"GROK_DISABLE_AUTOUPDATER": "1"}
_UNPACK = "fs.writeFileSync(process.argv[1], zlib.brotliDecompressSync(fs.readFileSync(0)))"


def install(folder: Path, version: str) -> str:
    """Its install script would unpack the program into the home folder."""
    installed = from_npm(folder, PACKAGE, version, scripts=False)
    (packed,) = folder.glob("node_modules/@xai-official/grok-*/bin/grok.br")
    (program := folder / "bin/grok").unlink(missing_ok=True)
    subprocess.run(["node", "-e", _UNPACK, program], input=packed.read_bytes(), check=True)
    program.chmod(0o755)
    return installed


def _to_native(cwd: Path, call: Json) -> ToolCall:
    match call["kind"]:
        case "shell":
            return SHELL, {"command": call["command"], "description": "a test"}
        case "write":
            return "write", {"file_path": str(cwd / call["path"]), "content": call["content"]}
        case "edit":
            change = {"old_string": call["old"], "new_string": call["new"]}
            return "search_replace", {"file_path": str(cwd / call["path"]), **change}
        case "read":
            return "read_file", {"target_file": str(cwd / call["path"])}
        case "agent":
            task = {"description": "a task", "prompt": call["prompt"], "background": False}
            return "spawn_subagent", task | {"subagent_type": "general-purpose"}
        case "native" if "__" in call["name"]:  # an MCP tool is reached only through this one
            return "use_tool", {"tool_name": call["name"], "tool_input": call["input"]}
        case "native":
            return call["name"], call["input"]
    raise ValueError(f"unknown call kind: {call['kind']!r}")


def _configure(home: Path, name: str, table: str) -> None:
    """Set one table of the user's settings, and keep the others."""
    path = home / ".grok/config.toml"
    tables = re.split(r"(?m)^(?=\[)", path.read_text() if path.exists() else "")
    kept = (each for each in tables if not each.startswith(f"[{name}]"))
    write(path, f"{''.join(kept)}[{name}]\n{table}")


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    lines = (f"{key} = {json.dumps(server[key])}\n" for key in ("command", "args"))
    _configure(home, "mcp_servers.demo", "".join(lines))
    return "demo__{}"


def provoke_notification(project: Path, home: Path) -> list[Json]:
    """It notifies of the end of a background command."""
    task = {"command": "true", "description": "a task", "background": True}
    return [
        {"kind": "native", "name": SHELL, "input": task},
        {"kind": "shell", "command": "sleep 1"},
    ]


def run(scenario: Scenario) -> Result:
    model = ChatModel(scenario.calls, partial(_to_native, scenario.cwd or scenario.project))

    def answer(path: str, body: Json) -> Reply:
        """The request for a title offers a tool of its own, and must use up no call."""
        is_main = any(each["function"]["name"] == SHELL for each in body.get("tools") or [])
        is_summary = "summary of the conversation" in str(body.get("messages", [])[-1:])
        kind, reply = model(path, body if is_main and not is_summary else body | {"tools": []})
        # It refuses a short summary.
        return kind, reply.replace(b'"done"', b'"%s"' % (b"done " * 200)) if is_summary else reply

    with model_server(answer) as (url, requests):
        table = f'model = "mock"\nbase_url = "{url}/v1"\napi_key = "made-up"\n'
        _configure(scenario.home, "model.mock", table)
        # It would run `touch` unasked.
        _configure(scenario.home, "permission", 'ask = ["Bash"]\n' * (not scenario.approve_all))
        _configure(
            scenario.home, "ui", "page_flip_on_send = false\n"
        )  # or earlier turns scroll away
        argv = ["grok", "-m", "mock", *["--trust"] * scenario.trust]
        argv += ["--always-approve"] * scenario.approve_all + ["--continue"] * scenario.resume
        commands = [argv if scenario.person else [*argv, "-p", scenario.prompt]]
        commands += [[*argv, "--continue", "-p", "/compact"]] * scenario.compact
        result = launch_all(commands, scenario, ENV)
    result.requests = requests
    return result

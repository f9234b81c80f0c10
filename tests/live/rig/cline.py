"""Drive the Cline CLI against a scripted model. Needs no login."""

import json
import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

from live.rig.common import NUMBERS, Json, Result, Scenario, launch, model_server
from live.rig.openai_chat import ChatModel, ToolCall
from support import read_json, write

PACKAGE = "cline"
SHELL_SIGN, DENY = '"run_commands"', {"refuse": "REASON"}
PATCH_TOOL = {"MOCK_MODEL": "gpt-5"}, "input"
DIALOGS, READY = [], "What can I do"
CANNOT = {"resume": "it resumes a session only in its terminal interface"}
_PROVIDER = "openai-compatible"
_AGAIN = "Make exactly the same call again"


def _to_native(project: Path, call: Json) -> ToolCall:
    if call["kind"] == "native":
        return call["name"], call["input"]
    if call["kind"] == "shell":
        return "run_commands", {"commands": [call["command"]]}
    if call["kind"] == "agent":
        return "spawn_agent", {"systemPrompt": "Help.", "task": call["prompt"]}
    path = str(project / call["path"])
    if call["kind"] == "write":
        return "editor", {"path": path, "new_text": call["content"]}
    if call["kind"] == "edit":
        return "editor", {"path": path, "old_text": call["old"], "new_text": call["new"]}
    if call["kind"] == "read":
        return "read_files", {"files": [{"path": path}]}
    raise ValueError(f"unknown kind of call: {call['kind']!r}")


class _Model(ChatModel):
    """Repeats a call whose hooks were late, and ends its turn by a tool where Cline wants that."""

    def _next_message(self, body: Json) -> Json:
        said = [each for each in body["messages"] if each["role"] in ("assistant", "tool")]
        if said and said[-1]["role"] == "tool" and _AGAIN in str(said[-1]["content"]):
            function = said[-2]["tool_calls"][0]["function"]
        elif "tool_calls" in (message := super()._next_message(body)):
            return message
        elif any(each["function"]["name"] == "submit_and_exit" for each in body.get("tools", ())):
            # It takes five calls that are all the same for a loop.
            summary = {"summary": f"The work is done, {next(NUMBERS)}.", "verified": True}
            function = {"name": "submit_and_exit", "arguments": json.dumps(summary)}
        else:
            return message
        call = {"index": 0, "id": f"call_{next(NUMBERS)}", "type": "function", "function": function}
        return {"role": "assistant", "content": None, "tool_calls": [call]}


def add_mcp_server(project: Path, home: Path, server: Json) -> str:
    path = home / ".cline/data/settings/cline_mcp_settings.json"
    write(path, json.dumps({"mcpServers": {"demo": server}}))
    return "demo__{}"


def _end_hub(home: Path) -> None:
    """The terminal interface starts a hub even in local mode, and leaves it running."""
    for note in home.glob(".cline/data/locks/hub/*.json"):
        with suppress(ProcessLookupError):
            os.kill(read_json(note)["pid"], signal.SIGKILL)
        note.unlink()


def run(scenario: Scenario) -> Result:
    """Run one prompt. Cline has no folder trust, so `scenario.trust` changes nothing."""
    name = scenario.env.get("MOCK_MODEL", "mock")
    # Only a run in its default mode can be kept going, but that mode has few tools.
    needs_more = name != "mock" or any(
        each["kind"] in ("agent", "native") for each in scenario.calls
    )
    argv = ["cline", *["--act"] * needs_more, "--auto-approve", str(scenario.approve_all).lower()]
    argv += ["--retries", "100"]  # or a few denied calls in a row end the run
    # It takes a prompt with no space for a command.
    argv += ["--tui"] if scenario.person else [f"{scenario.prompt} "]
    if scenario.resume:
        argv += ["--id", max((scenario.home / ".cline/data/sessions").glob("[0-9]*")).name]
    # Without "local", it starts a hub daemon that outlives the run.
    env = {"CLINE_NO_AUTO_UPDATE": "1", "CLINE_SESSION_BACKEND_MODE": "local"}
    env["CLINE_DISABLE_CLINE_PASS_NOTICE"] = "1"
    model = _Model(scenario.calls, partial(_to_native, scenario.project))
    with model_server(model) as (url, requests):
        settings = {"provider": _PROVIDER, "apiKey": "made-up-key", "model": name}
        saved = {"settings": settings | {"baseUrl": f"{url}/v1"}, "tokenSource": "manual"}
        providers = {_PROVIDER: saved | {"updatedAt": "2027-01-01T00:00:00.000Z"}}
        whole = {"version": 1, "lastUsedProvider": _PROVIDER, "modes": {}, "providers": providers}
        write(scenario.home / ".cline/data/settings/providers.json", json.dumps(whole))
        try:
            result = launch(argv, scenario, env)
        finally:
            _end_hub(scenario.home)
    result.requests = requests
    return result

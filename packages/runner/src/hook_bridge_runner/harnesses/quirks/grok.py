"""The quirks of Grok."""

import json
import re
from contextlib import suppress
from typing import Any

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.replacement import OutputForm

is_there = Codec(lambda _: True, lambda _: None)

_TEXT_AT = (
    "output_for_prompt",
    "FileContent.content",
    "Content.content",
    "Result.output",
    "EditsApplied.tool_output_for_prompt",
    "NoMatchesFound.message",
    "output.OkayOutput",
    "output",
    "content",
    "text",
)
"""Where each type of result has the text that the model gets."""
_WHOLE_TEXT = re.compile(r'"(?:content|output|OkayOutput)":("(?:[^"\\]++|\\.)*+")')
_BLANK_COMMAND: Json = {
    "type": "Bash",
    "output": [],
    "exit_code": 0,
    "command": "",
    "truncated": False,
    "timed_out": False,
    "current_dir": "",
    "output_file": "",
    "total_bytes": 0,
}
_BLANK_TASK: Json = {
    **dict.fromkeys(("task_id", "command", "status", "started", "output_file"), ""),
    "truncation_hint": "",
    "duration_secs": 0,
    "truncated": False,
    "raw_output_bytes": 0,
}


def is_from_grok(payload: Json) -> bool:
    return "workspaceRoot" in payload and "hookEventName" in payload


def commands_in(path: str, event: str) -> list[str]:
    """The commands that Grok runs for `event` from one hooks file. One bad group voids a file."""
    with (
        suppress(OSError, ValueError, LookupError, TypeError, AttributeError),
        open(path, encoding="utf-8") as file,
    ):
        by_event = {
            name: [each for group in groups for each in group["hooks"]]
            for name, groups in json.load(file)["hooks"].items()
        }
        handlers = (each for listed in by_event.values() for each in listed)
        if all(each["type"] and type(each.get("timeout", 1)) is int for each in handlers):
            return [str(each.get("command")) for each in by_event[event]]
    return []


def input_is_cut_off(payload: Json) -> Refusal | None:
    if not payload.get("toolInputTruncated"):
        return None
    cause = "Grok shows hooks only the first 128 KiB of this call, so they cannot judge it"
    return Refusal(cause, "Do the work in several smaller calls.")


def output_is_cut_off(payload: Json) -> Refusal | None:
    if not payload.get("toolResultTruncated") or _salvaged(str(payload.get("toolResult"))):
        return None
    return Refusal("Grok shows hooks only the first 128 KiB of this result", "Ask for less.")


def _salvaged(start: str) -> str:
    """The model's text, if the start of a result's JSON holds all of it.

    A read holds its text three times, so a file of 45 KB is enough to be cut off.
    """
    if start.startswith('{"type":"SearchReplace","EditsApplied"'):
        return "The file has been changed."
    has_one_text = start.startswith(('{"type":"ReadFile"', '{"type":"TaskOutput","Result"'))
    found = _WHOLE_TEXT.search(start) if has_one_text else None
    return str(json.loads(found[1])) if found else ""


def _text_of(result: Any) -> str:
    if isinstance(result, str):
        return _salvaged(result) or result
    for path in _TEXT_AT:
        if isinstance(text := links.get(result, path), str):
            return text
    with suppress(LookupError, TypeError, ValueError):  # a search gives lists of bytes
        return bytes(result["stdout"] + result["stderr"]).decode(errors="replace")
    parts = [each for key, each in result.items() if key != "type"] if type(result) is dict else []
    is_a_message = len(parts) == 1 and isinstance(parts[0], str)
    return str(parts[0]) if is_a_message else json.dumps(result, ensure_ascii=False)


result_text = Codec(_text_of, lambda text: {"type": "Text", "text": text})


def _result(payload: Json, text: str) -> Any:
    """Grok ignores a replacement that lacks the type and the fields of the tool's own result."""
    name, result = str(payload.get("toolName", "run_terminal_command")), payload.get("toolResult")
    kind = links.get(result, "type")
    if "__" in name:
        return text
    if name == "run_terminal_command" and kind != "BackgroundTaskStarted":
        return _BLANK_COMMAND | {"output_for_prompt": text, "exit_code": exit_code(payload) or 0}
    if name == "read_file":
        blank = {"absolute_path": "", "raw_output": "", "total_lines": text.count("\n") + 1}
        return {"type": "ReadFile", "FileContent": blank | {"content": text}}
    if name == "grep":
        blank = {"stderr": [], "exit_code": 0, "match_count": 1, "file_matches": []}
        return {"type": "GrepSearch", "stdout": list(text.encode(errors="replace")), **blank}
    if name == "list_dir":
        return {"type": "ListDir", "Content": {"content": text, "absolute_root_path": ""}}
    if name == "get_command_or_subagent_output":
        task = _BLANK_TASK | (links.get(result, "Result") or {})
        return {"type": "TaskOutput", "Result": task | {"output": text}}
    path = {"WebFetch": "Content.content", "SubagentCompleted": "output"}.get(str(kind))
    return links.put(result, path, text) if path and links.get(result, path) else None


tool_result = OutputForm(_result, _text_of, is_result=True, by_name=True)


def exit_code(payload: Json) -> int | None:
    """A command that was killed has the code -1, and one that still runs has none."""
    code = links.get(payload, "toolResult.exit_code")
    return code if type(code) is int and code >= 0 else None


def is_in_subagent(payload: Json) -> bool:
    return bool(payload.get("subagentType"))


def is_not_typed(payload: Json) -> bool:
    """Grok also reports a subagent's task, and its own note that a background task has ended."""
    is_a_note = str(payload.get("prompt")).startswith("<system-reminder>")
    has_own_id = not re.fullmatch(r"[\da-f-]*", str(payload.get("promptId", "")))
    return is_in_subagent(payload) or (is_a_note and has_own_id)


def is_at_exit(payload: Json) -> bool:
    """Grok reports one more stop as the session ends."""
    return bool(payload.get("reason", "end_turn") != "end_turn")

"""The quirks of Cursor."""

import json

from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared
from hook_bridge_runner.harnesses.replacement import OutputForm

is_positive = Codec(bool, int)
json_in_text = Codec(lambda text: json.loads(text) if isinstance(text, str) else text, json.dumps)


def _mcp_result(payload: Json, text: str) -> Json | None:
    is_mcp = str(payload.get("tool_name", "MCP:")).startswith("MCP:")
    return {"content": [{"type": "text", "text": text}]} if is_mcp else None


mcp_result = OutputForm(_mcp_result, shared.output_text)


def is_from_cursor(payload: Json) -> bool:
    return "cursor_version" in payload


def commands_in(path: str, event: str) -> list[str]:
    """The commands that Cursor runs for `event` from its hooks file."""
    return [each.get("command", "") for each in shared.handlers_in(path, event)]


def exit_code(payload: Json) -> int | None:
    try:
        code = json.loads(payload["tool_output"])["exitCode"]
    except (LookupError, TypeError, ValueError, RecursionError):
        return None
    return code if type(code) is int else None


def is_denied_call(payload: Json) -> bool:
    return payload.get("failure_type") == "permission_denied"


def is_not_completed(payload: Json) -> bool:
    """Cursor also stops when the user aborts, which a hook must not undo."""
    return payload.get("status") in ("aborted", "error")

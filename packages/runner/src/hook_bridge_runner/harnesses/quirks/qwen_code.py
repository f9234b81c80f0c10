"""The quirks of Qwen Code."""

from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.quirks import shared


def is_empty_prompt(payload: Json) -> bool:
    """Qwen Code 0.24 also reports a prompt after every tool result, and for a subagent's task."""
    return payload.get("prompt") == "" or shared.is_from_subagent(payload)

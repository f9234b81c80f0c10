"""The quirks of OpenCode."""

from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

patch = shared.patch_codec(space=shared.JS_SPACE, path=shared.js_trim)


def _typed_text(parts: Any) -> str:
    typed = (each for each in parts if not links.get(each, "synthetic"))
    return "\n".join(str(text) for each in typed if (text := links.get(each, "text")))


typed_text = Codec(_typed_text, lambda text: [{"type": "text", "text": text}])


def _result_text(result: Any) -> str:
    """An MCP tool's result has `content`, and any other `output`."""
    text = links.get(result, "output")
    return shared.output_text(result if text is None else text)


result_object = Codec(_result_text, lambda text: {"output": text})


def is_not_typed(payload: Json) -> bool:
    """OpenCode 1.19 reports a subagent's task and our own messages as user messages too."""
    parts = links.get(payload, "output.parts")
    made_up = isinstance(parts, list) and parts and all(links.get(p, "synthetic") for p in parts)
    return bool(payload.get("subagent") or made_up)


def exit_code(payload: Json) -> int | None:
    """OpenCode 1.19 gives null for a command that it has stopped."""
    code = links.get(payload, "output.metadata.exit")
    return code if type(code) is int else None


def is_not_a_failed_call(payload: Json) -> bool:
    """OpenCode 1.19 also reports a call that was refused its permission, and so never ran."""
    error = links.get(payload, "input.event.properties.part.state.error")
    refusals = ("The user rejected permission", "The user has specified a rule")
    return error is None or str(error).startswith(refusals)


def is_child_session(payload: Json) -> bool:
    return links.get(payload, "input.event.properties.info.parentID") is not None

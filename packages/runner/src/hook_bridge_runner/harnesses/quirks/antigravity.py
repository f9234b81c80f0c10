"""The quirks of Antigravity."""

from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json, Link

_CHUNK = (
    Link("old", ("TargetContent",)),
    Link("new", ("ReplacementContent",)),
    Link("replace_all", ("AllowMultiple",)),
)


def _edits(chunks: Any) -> list[Json]:
    return [links.decode(_CHUNK, each, {}) for each in chunks] if isinstance(chunks, list) else []


chunks = Codec(_edits, lambda edits: [links.encode(_CHUNK, each, {}) for each in edits])
has_error = Codec(bool, lambda failed: "The call failed." if failed else None)


def is_not_completed(payload: Json) -> bool:
    """It also stops on an error or at a limit, and while work goes on in the background."""
    is_done = payload.get("terminationReason", "model_stop") in ("NO_TOOL_CALL", "model_stop")
    return not is_done or payload.get("fullyIdle") is False

"""The quirks of pi."""

import re
from typing import Any
from urllib.parse import unquote, urlsplit

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json, Link
from hook_bridge_runner.harnesses.quirks import shared

_DRIVE = re.compile(r"/[A-Za-z]:")
_EDIT = Link("old", ("oldText",)), Link("new", ("newText",))


def _path(written: Any) -> Any:
    """pi 1.12 also takes a `file:` URL for a path."""
    if not isinstance(written, str) or not written.startswith("file://"):
        return written
    path = unquote(urlsplit(written.replace("\\", "/").rstrip(" ")).path)
    return path[1:] if _DRIVE.match(path) else path


path_or_url = Codec(_path, str)

edits = Codec(
    lambda native: [links.decode(_EDIT, each, {}) for each in native],
    lambda generic: [links.encode(_EDIT, each, {}) for each in generic],
)

blocks = Codec(shared.output_text, lambda text: [{"type": "text", "text": text}])


def exit_code(payload: Json) -> int | None:
    code = links.get(payload, "structuredContent.exit_code")
    return code if type(code) is int else None


def is_not_typed(payload: Json) -> bool:
    return payload.get("source") == "extension"


def is_reload(payload: Json) -> bool:
    """`/reload` ends and starts the extensions, and not the session."""
    return payload.get("reason") == "reload"


def did_not_complete(payload: Json) -> bool:
    """An abort or an error is not a stop for a hook to undo."""
    return bool(payload.get("outcome", "completed") != "completed")

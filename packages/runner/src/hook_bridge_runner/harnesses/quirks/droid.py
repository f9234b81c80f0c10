"""The quirks of Droid."""

import json
import re
from contextlib import suppress
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

_PATCH = shared.patch_codec(space=shared.JS_SPACE, path=shared.js_trim, may_expand_tilde=True)
_ENDING = re.compile(r"\[Process exited with code (\d{1,10})\]\s*\Z")


def _changes(text: Any) -> Any:
    """If the model sends the patch as a function's argument, Droid 0.215 wraps it in JSON again."""
    with suppress(ValueError, TypeError, RecursionError):
        text = links.get(json.loads(text), "input") or text
    return _PATCH.decode(text)


patch = Codec(_changes, _PATCH.encode)


def exit_code(payload: Json) -> int | None:
    """Droid 0.215 writes the code after the output, unless the command is left running."""
    if links.get(payload, "tool_input.fireAndForget"):
        return None
    found = _ENDING.search(str(payload.get("tool_response"))[-100:])
    return int(found[1]) if found else None

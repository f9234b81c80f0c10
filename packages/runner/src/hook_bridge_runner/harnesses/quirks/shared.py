"""The quirks that several harnesses have, and the parts from which they build their own."""

import json
import os
from contextlib import suppress
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json

JS_SPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
)
"""The characters that are white space in JavaScript. Python's set differs."""

ENDING_LENGTH = 20_000
"""How much of the end of a command's result is searched for the harness's own closing lines."""


def js_trim(text: str) -> str:
    return text.strip(JS_SPACE)


def patch_codec(**dialect: Any) -> Codec:
    """A codec between a patch and its file changes. The arguments are those of `patch.Dialect`.

    The codec imports the SDK's patch reader on use, because adapters must load without the SDK.
    """

    def decode(text: Any) -> list[Json] | None:
        from hook_bridge import patch

        return patch.read(text, patch.Dialect(**dialect))

    def encode(changes: list[Json]) -> str:
        from hook_bridge import patch

        return patch.write(changes)

    return Codec(decode, encode)


def output_text(response: Any) -> str:
    """Find the text in a tool's result, whose shape differs by tool. With none, return JSON."""
    if isinstance(response, str):
        return response
    if isinstance(response, dict) and isinstance(response.get("stdout"), str):
        return "\n".join(str(part) for part in (response["stdout"], response.get("stderr")) if part)
    if isinstance(text := links.get(response, "file.content"), str):
        return text
    blocks = response.get("content") if isinstance(response, dict) else response
    if isinstance(blocks, list) and (texts := [t for b in blocks if (t := links.get(b, "text"))]):
        return "\n".join(map(str, texts))
    return json.dumps(response, ensure_ascii=False)


tool_output = Codec(output_text, str)


def is_from_subagent(payload: Json) -> bool:
    """Codex 0.177 and Copilot 1.0 report a subagent's task as a prompt, and Copilot its stop."""
    return bool(payload.get("agent_id") or payload.get("agentId"))


def handlers_in(path: str, event: str) -> list[Json]:
    """The handlers for `event` in a hooks file of version 1, the format of Copilot and Cursor.

    Returns none if either harness would ignore the file: for a symlink or a malformed handler
    (Cursor), or for a BOM (Copilot). A wrong "none" runs a hook twice, but a wrong "some" would
    not run the hook at all.
    """
    if os.path.realpath(path) != path:
        return []
    with (
        suppress(OSError, ValueError, LookupError, TypeError, AttributeError),
        open(path, encoding="utf-8") as file,
    ):
        settings = json.load(file)
        handlers = [each for listed in settings["hooks"].values() for each in listed]
        if settings["version"] == 1 and all(map(_is_well_formed, handlers)):
            return list(settings["hooks"][event])
    return []


def _is_well_formed(handler: Json) -> bool:
    texts = (handler.get(key, "") for key in ("command", "matcher"))
    timeout_is_number = isinstance(handler.get("timeout", 1), int | float)
    return "hooks" not in handler and timeout_is_number and all(isinstance(t, str) for t in texts)

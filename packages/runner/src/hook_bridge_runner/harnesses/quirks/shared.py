"""The quirks that several harnesses have, and the parts from which they build their own."""

import glob
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.replacement import OutputForm

JS_SPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
)
"""The characters that are white space in JavaScript. Python's set differs."""

ENDING_LENGTH = 20_000
"""How much of the end of a command's result is searched for the harness's own closing lines."""

_MEDIA = ("data", "source.data", "inlineData.data", "resource.blob", "image_url")
_RAN = re.compile(r"\A\[The call ran[^]\n]*\]\n")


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
    """Find all the text in a tool's result, whose shape differs by tool. With none, return JSON."""
    if isinstance(response, str):
        return response
    is_object = isinstance(response, dict)
    blocks = response.get("content", [response]) if is_object else response
    texts = [_block_text(each) for each in blocks] if isinstance(blocks, list) else []
    if is_object and (structure := response.get("structuredContent")) is not None:
        texts.append(json.dumps(structure, ensure_ascii=False))
    found = [each for each in texts if each is not None]
    return "\n".join(found) if found else json.dumps(response, ensure_ascii=False)


def _block_text(block: Any) -> str | None:
    """The text of one block of a result, in the form of MCP or of a model's API."""
    if isinstance(block, str):
        return block
    for path in ("text", "resource.text"):
        if isinstance(text := links.get(block, path), str):
            return text
    is_media = any(isinstance(links.get(block, path), str) for path in _MEDIA)
    return None if is_media else json.dumps(block, ensure_ascii=False)


tool_output = Codec(output_text, str)
one_or_more = Codec(
    lambda items: items[0] if type(items) is list and len(items) == 1 else items,
    lambda item: item if type(item) is list else [item],
)


def worded_as_result(ending: Callable[[Json], str]) -> OutputForm:
    """For a harness that shows a replacement as an error, after which a model would call again.

    `ending` says how the call ended, if that is known.
    """

    def make(payload: Json, text: str) -> str:
        return f"[The call ran{ending(payload)}. A hook replaced its output with this.]\n{text}"

    return OutputForm(make, lambda reason: _RAN.sub("", str(reason)))


def is_from_subagent(payload: Json) -> bool:
    """Codex 0.177 and Copilot 1.0 report a subagent's task as a prompt, and Copilot its stop."""
    return bool(payload.get("agent_id") or payload.get("agentId"))


def commands_in(path: str, event: str) -> list[str]:
    """The commands for `event` in one hooks file of version 1."""
    return [str(each.get("bash") or each.get("command")) for each in handlers_in(path, event)]


def files_beside(path: str) -> list[str]:
    """Copilot and Grok read every JSON file in their hooks folder."""
    return glob.glob(os.path.join(glob.escape(os.path.dirname(path)), "*.json"))


def handlers_in(path: str, event: str) -> list[Json]:
    """The handlers for `event` in a hooks file of version 1, the format of Copilot and Cursor.

    Returns none if either harness would ignore the file: for a symlink or a malformed handler
    (Cursor), or for a BOM (Copilot). A wrong "none" runs a hook twice, but a wrong "some" would
    not run the hook at all.
    """
    if os.path.realpath(path) != os.path.normpath(path):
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

"""The quirks of Cline. Our plugin has already split a call's list into calls of one item."""

import re
import shlex
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

_EXITED = re.compile(r"Command exited with code (\d{1,10})")
_PATCH = shared.patch_codec(space=shared.JS_SPACE, path=shared.js_trim)


def _inserted(text: Any) -> Any:
    """Whole lines that replace nothing count as added at the end, which in Cline they are not."""
    return text.rstrip("\n") if isinstance(text, str) else text


inserted = Codec(_inserted, str)


def _changes(text: Any) -> list[Json] | None:
    """Cline 3.0 gives the last line of an added file no line end."""
    changes: list[Json] | None = _PATCH.decode(text)
    for each in changes or ():
        if "content" in each:
            each["content"] = each["content"].removesuffix("\n")
        if any(not edit["old"] for edit in each.get("edits", ())):
            each["edits"] = [
                {"old": edit["old"], "new": edit["new"] if edit["old"] else _inserted(edit["new"])}
                for edit in each["edits"]
            ]
    return changes


def _patch(changes: list[Json]) -> Any:
    ended = (
        each | {"content": each["content"] + "\n"} if each.get("content") else each
        for each in changes
    )
    return _PATCH.encode(list(ended))


patch = Codec(_changes, _patch)


def _command_line(item: Any) -> Any:
    """A command is a line for the shell, or a program with its `args`."""
    program, arguments = links.get(item, "command"), links.get(item, "args")
    if not isinstance(program, str):
        return item
    if not arguments or not isinstance(arguments, list):
        return program
    return shlex.join([program, *map(str, arguments)])


command = Codec(_command_line, str)


def _result_text(output: Any) -> str:
    """Cline's own tools give a `result`, an `error` or both. An MCP tool gives what it likes."""
    if not isinstance(output, dict) or not output.keys() <= {"query", "result", "error", "success"}:
        return shared.output_text(output)
    text, error = shared.output_text(output.get("result") or ""), str(output.get("error") or "")
    return text if error in text else "\n".join(filter(None, (text, error)))


result = Codec(_result_text, lambda text: {"result": text})


def exit_code(payload: Json) -> int | None:
    """Cline 3.0 also calls it a success when the user lets a command go on in the background."""
    if exited := _EXITED.fullmatch(str(links.get(payload, "output.error"))):
        return int(exited[1])
    is_running = str(links.get(payload, "output.result")).startswith("[Command is still running")
    return 0 if links.get(payload, "output.success") is True and not is_running else None


def attached_files(payload: Json) -> list[Json]:
    """Cline has read the files that a prompt mentions with `@`, and would send them with it."""
    return [{"kind": "file_read", "path": path} for path in payload.get("files") or ()]

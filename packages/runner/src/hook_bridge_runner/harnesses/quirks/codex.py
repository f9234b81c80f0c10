"""The quirks of Codex."""

import json
import mmap
import os
import time
from contextlib import suppress

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.quirks import shared

patch = shared.patch_codec()
"""Codex 0.177 reads a patch as its `apply_patch` program does, which is the default dialect."""

_SEARCHED_BYTES = 8 * 1024 * 1024
_PAUSES = (0, 0.002, 0.008, 0.03)
"""The seconds before each look at the transcript, which Codex writes in the background."""


def exit_code(payload: Json) -> int | None:
    """Codex 0.177 gives the code only in its transcript, where it notes the command's end."""
    path, call = str(payload.get("transcript_path")), str(payload.get("tool_use_id"))
    if not os.path.isfile(path):  # reading a named pipe might never end
        return None
    for pause in _PAUSES:
        time.sleep(pause)
        with suppress(OSError, ValueError, RecursionError):
            record = json.loads(_last_line_with(json.dumps(call).encode(), path))
            item = links.get(record, "payload.item")
            is_end = (links.get(item, "type"), links.get(item, "id")) == ("CommandExecution", call)
            if is_end and links.get(record, "payload.turn_id") == payload.get("turn_id"):
                return code if type(code := item.get("exit_code")) is int else None
    return None


def _ending(payload: Json) -> str:
    """A replacement also displaces the line in which Codex gives the model the exit code."""
    code = exit_code(payload) if payload.get("tool_name") == "Bash" else None
    return "" if code is None else f" and exited with code {code}"


reason_for_output = shared.worded_as_result(_ending)
"""In code mode, Codex 0.177 throws the reason in the model's script."""


def _last_line_with(text: bytes, path: str) -> bytes:
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if (place := data.rfind(text, max(0, len(data) - _SEARCHED_BYTES))) < 0:
            return b""
        data.seek(data.rfind(b"\n", 0, place) + 1)
        return data.readline()

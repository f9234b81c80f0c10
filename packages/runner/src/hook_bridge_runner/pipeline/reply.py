"""The bytes that the runner hands back to a harness."""

import json
import re
from typing import TYPE_CHECKING, NamedTuple

from hook_bridge_runner.harnesses.links import Json

if TYPE_CHECKING:
    from hook_bridge_runner.pipeline.observers import Observation

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Reply(NamedTuple):
    """There is no exit code but 0, because each harness reads other codes in its own way."""

    stdout: bytes
    stderr: bytes
    observation: "Observation | None" = None
    """What observers are told, once the harness has the reply."""


def make_reply(native: Json | None, *messages: str, printed: bytes = b"") -> Reply:
    stdout = "" if native is None else json.dumps(native) + "\n"
    if "\\ud" in stdout:  # Codex voids a reply that holds a lone surrogate
        clean = _LONE_SURROGATE.sub("\ufffd", json.dumps(native, ensure_ascii=False))
        stdout = json.dumps(json.loads(clean)) + "\n"
    if printed and not printed.endswith(b"\n"):
        printed += b"\n"
    stderr = "".join(f"{message}\n" for message in messages).encode(errors="backslashreplace")
    return Reply(stdout.encode(), printed + stderr)

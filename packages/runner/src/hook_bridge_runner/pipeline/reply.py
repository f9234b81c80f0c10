"""The bytes that the runner hands back to a harness."""

import json
import re
from typing import TYPE_CHECKING, NamedTuple

from hook_bridge_runner.harnesses import templates
from hook_bridge_runner.harnesses.adapter import NativeEvent
from hook_bridge_runner.harnesses.links import Json

if TYPE_CHECKING:
    from hook_bridge_runner.pipeline.observers import Observation

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Reply(NamedTuple):
    stdout: bytes
    stderr: bytes
    code: int = 0
    """The exit code. Each harness reads codes other than 0 in its own way, so few get one."""
    observation: "Observation | None" = None
    """What observers are told, once the harness has the reply."""


def make_reply(
    native: Json | None, *messages: str, printed: bytes = b"", event: NativeEvent | None = None
) -> Reply:
    """`event` is needed wherever `native` may be a deny."""
    if event and event.denies_by_exit and (deny := templates.match(event.replies["deny"], native)):
        return make_reply(native, deny["reason"])._replace(code=2)
    stdout = "" if native is None else json.dumps(native) + "\n"
    if "\\ud" in stdout:  # Codex voids a reply that holds a lone surrogate
        clean = _LONE_SURROGATE.sub("\ufffd", json.dumps(native, ensure_ascii=False))
        stdout = json.dumps(json.loads(clean)) + "\n"
    if printed and not printed.endswith(b"\n"):
        printed += b"\n"
    stderr = "".join(f"{message}\n" for message in messages).encode(errors="backslashreplace")
    return Reply(stdout.encode(), printed + stderr)

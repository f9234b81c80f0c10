"""The note that a server could not be made to work, which keeps events from starting another."""

import os
import time
from contextlib import suppress

from hook_bridge_runner.system import folders

SUFFIX = ".unfit"
_KEPT_SECONDS = 60 * 60  # the cause may have been a machine under load


class Unfit(Exception):
    """A server has found that it cannot be relied on."""


def note(server: str, runner: str, reason: str) -> None:
    """`server` is the folder that the server would have had."""
    with suppress(OSError):
        with open(f"{server}{SUFFIX}.new", "wb") as file:
            file.write(os.fsencode(f"{runner}\0{reason}"))
        os.replace(file.name, server + SUFFIX)


def reason(server: str) -> str | None:
    """Why the server was unfit. None if the note is missing, old, or older than the runner."""
    try:
        runner, _, text = folders.read(server + SUFFIX).partition(b"\0")
        oldest = max(time.time() - _KEPT_SECONDS, os.stat(runner).st_ctime)
        return text.decode(errors="replace") if os.stat(server + SUFFIX).st_mtime > oldest else None
    except OSError:
        return None


def forget(server: str) -> None:
    with suppress(OSError):
        os.unlink(server + SUFFIX)

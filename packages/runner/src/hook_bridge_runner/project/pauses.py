"""Keeps what one person has paused in one project. A pause is never in a committed file."""

import json
import os
import time
from contextlib import suppress

from hook_bridge_runner.system import folders
from hook_bridge_runner.system.locks import Lock

LONGEST_SECONDS = 24 * 3600


def read(project: str) -> dict[str, float]:
    """When each pause that still holds will end, as a Unix time, by the id that is paused."""
    if not os.access(folders.state("pauses"), os.F_OK):  # spares most events the rest
        return {}
    with suppress(OSError, ValueError, TypeError, AttributeError):
        stored = json.loads(folders.read(_path(project))).items()
        return {key: end for key, end in stored if 0 < end - time.time() <= LONGEST_SECONDS}
    return {}


def change(project: str, ends: dict[str, float]) -> None:
    """Set when some pauses end. A time that has passed ends one now. Raises OSError."""
    os.makedirs(folders.state("pauses"), mode=0o700, exist_ok=True)
    with Lock(f"{_path(project)}.lock"):
        kept = {key: end for key, end in (read(project) | ends).items() if end > time.time()}
        folders.replace(_path(project), json.dumps(kept).encode())


def describe(key: str, end: float) -> str:
    return f"{key} is paused until {time.strftime('%H:%M', time.localtime(end))}"


def _path(project: str) -> str:
    return folders.state("pauses", folders.digest(os.path.realpath(project)))

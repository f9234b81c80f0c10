"""Finds this user's servers, stops them, and explains why events run cold."""

import json
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hook_bridge_runner.warm import locations, unfit

CRASH_LOG = "crash.log"
_STOP_SECONDS = 20


class Status(NamedTuple):
    pid: int
    runner: str
    started: float
    events: int
    folder: str


if sys.platform == "win32":
    from hook_bridge_runner.warm.windows import client, seats

    _living, _ask_to_stop = seats.taken, seats.ask_to_stop

    def _status(seat: Path) -> Status:
        *_, pid, python = client.read_ticket(str(seat))
        return Status(pid, python, os.path.getmtime(f"{seat}{client.TICKET}"), 0, str(seat))

else:

    def _living(base: str) -> list[Path]:
        return sweep(base)

    def _ask_to_stop(folder: Path) -> None:
        with open(os.open(folder / "stop", os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as fifo:
            fifo.write(b"\n")

    def _status(folder: Path) -> Status:
        about = json.loads((folder / "about.json").read_bytes())
        slots = sorted(each for each in folder.iterdir() if each.name.isdigit())
        unused = (each for each in slots if not (each / "claim").exists() and each.exists())
        events = int(next(unused, slots[-1]).name) - about["first"]  # slots are claimed in order
        return Status(about["pid"], about["runner"], about["started"], events, str(folder))


def servers() -> list[Status]:
    found = []
    for base in locations.candidates():
        for folder in _living(base):
            with suppress(OSError, ValueError, IndexError):  # the server is starting or leaving
                found.append(_status(folder))
    return found


def why_off() -> str | None:
    """The fault for which events run cold, as a sentence, or None.

    A warm path that the user has turned off does not count as a fault.
    """
    if os.environ.get("HOOK_BRIDGE_WARM") == "0":
        return None
    if (base := locations.private_base()) is None:
        tried = " or ".join(locations.candidates()) or "HOME, which is not an absolute path"
        return f"Events run cold, because a server cannot have a private folder in {tried}."
    for reason in filter(None, map(unfit.reason, _unfit_servers(base))):
        return (
            f"Events run cold, because a new server did not work: {reason}. Another is tried an "
            "hour after that one, or after `hook-bridge server stop`."
        )
    return None


def _unfit_servers(base: str) -> list[str]:
    return sorted(str(path.with_suffix("")) for path in Path(base).glob(f"*{unfit.SUFFIX}"))


def stop(bases: list[str] | None = None) -> list[Path]:
    """Stop all servers, and let the next event start one even if the last was unfit.

    Events under way still get their answer. Returns the servers that were found.
    """
    bases = bases or locations.candidates()
    found = [folder for base in bases for folder in _living(base)]
    deadline, left = time.monotonic() + _STOP_SECONDS, found
    while left:
        if time.monotonic() > deadline:
            raise TimeoutError(f"the server in {left[0]} does not stop")
        for folder in left:
            with suppress(OSError):
                _ask_to_stop(folder)
        time.sleep(0.02)
        left = [each for each in left if each in _living(str(each.parent))]
    for server in (each for base in bases for each in _unfit_servers(base)):
        unfit.forget(server)
    return found


def crashes() -> list[Path]:
    """The files that say why a server last failed."""
    return [path for base in locations.candidates() if (path := Path(base, CRASH_LOG)).is_file()]


def sweep(base: str) -> list[Path]:
    """Remove what killed servers left. Returns the folders of the servers that live."""
    alive = []
    for folder in sorted(path.with_suffix("") for path in Path(base).glob("*.lock")):
        if (lock := locations.lock(str(folder))) is None:
            alive.append(folder)
        else:
            remove(folder)
            os.close(lock)
    return alive


def clear(folder: Path) -> None:
    """Delete a server's folder. The caller must hold the server's lock.

    The folder is moved first, since clients may still be adding claims.
    """
    shutil.rmtree(moved := folder.with_suffix(".gone"), ignore_errors=True)
    with suppress(OSError):
        shutil.rmtree(folder.rename(moved))


def remove(folder: Path) -> None:
    """Delete a server's folder and its lock file."""
    clear(folder)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()

"""Starts runners in the empty seats, and finds and stops those that wait."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from hook_bridge_runner.system import windows_process
from hook_bridge_runner.system.locks import Lock
from hook_bridge_runner.warm import caller_match, unfit

assert sys.platform == "win32"

from hook_bridge_runner.system import windows_python  # noqa: E402
from hook_bridge_runner.warm.windows import client, pipes, rights  # noqa: E402

_START = "from hook_bridge_runner.warm.windows.waiting import main; main({!r}, {!r})"
_NEEDED = {"SYSTEMROOT", "PATH", "APPDATA", "USERPROFILE", windows_process.NO_SEARCH.upper()}


def take(seat: str, seconds: float = 0) -> Lock | None:
    """The seat's lock, or None if another process has it for longer than `seconds`."""
    try:
        return Lock(f"{seat}.lock", deadline=time.monotonic() + seconds)
    except TimeoutError:
        return None


def is_empty(seat: str) -> bool:
    if lock := take(seat):
        lock.release()
    return lock is not None


def fill(install: str) -> None:
    """Of the caller's variables, a runner gets only those that Python needs to start."""
    with suppress(OSError):  # such as a harness whose job object lets no process leave
        if not os.path.isabs(install) or unfit.reason(install) or rights.are_ours_confined():
            return
        os.makedirs(os.path.dirname(install), exist_ok=True)
        read_at_start = caller_match.startup_variables(client.encoded_environment())
        names = _NEEDED | {"HOOK_BRIDGE_IDLE_SECONDS", *map(os.fsdecode, read_at_start)}
        environment = {name: value for name, value in os.environ.items() if name in names}
        for seat in filter(is_empty, client.seats_of(install)):
            subprocess.Popen(
                windows_python.command(_START.format(install, seat)),
                env=environment | windows_python.VARIABLES,
                cwd=sys.base_prefix,  # the current folder of a process cannot be removed
                creationflags=subprocess.CREATE_NO_WINDOW | subprocess.CREATE_BREAKAWAY_FROM_JOB,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )


def taken(base: str) -> list[Path]:
    """The seats in the folder `base` that have a runner, which may still be starting."""
    seats = sorted(path.with_suffix("") for path in Path(base).glob("*.lock"))
    return [each for each in seats if not is_empty(str(each))]


def ask_to_stop(seat: Path) -> None:
    pipes.connect(client.read_ticket(str(seat))[0]).close()

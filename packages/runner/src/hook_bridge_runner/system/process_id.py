"""Gives a process an identity, by which others can later tell whether that process still lives.

This needs Linux's /proc, or Windows, on which a harness's process is not looked for.
"""

import os
import sys
from functools import cache

from hook_bridge_runner.system import folders

# The programs that may stand between a harness and the runner.
_GO_BETWEENS = {b"sh", b"ash", b"bash", b"dash", b"fish", b"ksh", b"zsh", b"timeout", b"uv", b"uvx"}


def identify(pid: int) -> str:
    """The identity of a process, or an empty string if the system does not tell."""
    try:
        started = _start_time(pid)
        return "" if started is None else f"{_place()} {pid} {started}"
    except OSError:
        return ""


def harness_from(pid: int) -> str:
    """The identity of `pid`, or of its nearest ancestor that is no shell or other go-between."""
    try:
        while (found := _stat(pid))[0] in _GO_BETWEENS:
            pid = int(found[1][1])
        return f"{_place()} {pid} {int(found[1][19])}"
    except OSError:
        return ""


def is_alive(identity: str) -> bool | None:
    """None for a process of another boot, machine or container, or an empty identity."""
    try:
        place, pid, started = identity.split()
        return _start_time(int(pid)) == int(started) if place == _place() else None
    except (OSError, ValueError):
        return None


def _start_time(pid: int) -> int | None:
    """None if the process has ended."""
    if sys.platform == "win32":
        from hook_bridge_runner.system.windows_start_time import start_time

        return start_time(pid)
    try:
        fields = _stat(pid)[1]
    except OSError:
        return None
    return None if fields[0] == b"Z" else int(fields[19])


def _read(name: str) -> bytes:
    if os.name == "nt":  # where /proc is a folder that anyone can make
        raise FileNotFoundError(name)
    return folders.read(f"/proc/{name}")


@cache
def _place() -> str:
    if sys.platform == "win32":  # where a start time counts from a date, and not from the boot
        return folders.digest(os.environ.get("COMPUTERNAME"))[:8]
    boot = _read("sys/kernel/random/boot_id")[:8].decode()
    return f"{boot}-{os.stat('/proc/self/ns/pid').st_ino}"


def _stat(pid: int) -> tuple[bytes, list[bytes]]:
    """A process's name and the later fields: 0 is the state, 1 the parent, 19 the start time."""
    head, _, rest = _read(f"{pid}/stat").rpartition(b")")
    return head.partition(b"(")[2], rest.split()

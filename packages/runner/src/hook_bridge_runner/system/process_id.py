"""Names a process so that another can tell later whether it still lives. Needs Linux's /proc."""

import os
from functools import cache

from hook_bridge_runner.system import folders

# What may stand between a harness and the runner.
_GO_BETWEENS = {b"sh", b"ash", b"bash", b"dash", b"fish", b"ksh", b"zsh", b"timeout", b"uv", b"uvx"}


def identify(pid: int) -> str:
    """Empty if it cannot be told."""
    try:
        return f"{_place()} {pid} {int(_stat(pid)[1][19])}"
    except OSError:
        return ""


def harness_from(pid: int) -> str:
    """`identify` for `pid`, or for its nearest ancestor if it just passes the call on."""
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
        if place != _place():
            return None
    except (OSError, ValueError):
        return None
    try:
        fields = _stat(int(pid))[1]
    except OSError:
        return False
    return fields[0] != b"Z" and int(fields[19]) == int(started)


@cache
def _place() -> str:
    boot = folders.read("/proc/sys/kernel/random/boot_id")[:8].decode()
    return f"{boot}-{os.stat('/proc/self/ns/pid').st_ino}"


def _stat(pid: int) -> tuple[bytes, list[bytes]]:
    """Its name, and the fields after that: the state, the parent, and at 19 the start."""
    head, _, rest = folders.read(f"/proc/{pid}/stat").rpartition(b")")
    return head.partition(b"(")[2], rest.split()

"""Reads what a client sends."""

import fcntl
import os
import re
import resource
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hook_bridge_runner import READ_LIMIT
from hook_bridge_runner.system import folders
from hook_bridge_runner.warm.protocol import MARK

_CHUNK = 64 * 1024
_HEAD = re.compile(rb"([0-7]{1,4})\n(\d{1,9})\0(\d{1,9})\0([^\0]*)\0(\d{1,9})")
_LIMITS = {getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_")}


class Caller(NamedTuple):
    pid: int
    descriptor: int
    umask: int
    cwd: str
    argv: list[str]
    limits: dict[int, tuple[int, int]]
    """The caller's resource limits, if they differ from ours."""

    def join(self) -> None:
        """Take on the caller's folder, umask and limits. Raises OSError or ValueError."""
        os.chdir(self.cwd)
        os.umask(self.umask)
        for kind, limit in self.limits.items():
            resource.setrlimit(kind, limit)


class Request:
    """One client's message, whose parts must be read in turn.

    Each method raises EOFError if the client has gone, or has sent something malformed.
    """

    def __init__(self, descriptor: int) -> None:
        self.is_whole = True
        """False for a payload that is over the limit, and so was not read to its end."""
        self._descriptor = descriptor
        self._is_at_payload = False
        self._buffer = bytearray()

    def read_caller(self) -> Caller:
        if not (head := _HEAD.fullmatch(b"\0".join(self._until(b"\0") for _ in range(4)))):
            raise EOFError
        umask, pid, descriptor, cwd, count = map(os.fsdecode, head.groups())
        argv = [os.fsdecode(self._until(b"\0")) for _ in range(int(count))]
        return Caller(int(pid), int(descriptor), int(umask, 8), cwd, argv, _limits_of(int(pid)))

    def read_environment(self) -> dict[bytes, bytes]:
        entries = [each.partition(b"=") for each in reversed(self._until(MARK).split(b"\0"))]
        self._is_at_payload = True
        environment = {name: value for name, equals, value in entries if name and equals}
        if (locale := environment.pop(b"agnos_locale", None)) is not None:  # see client.sh
            environment.pop(b"LC_ALL", None)
            environment |= {b"LC_ALL": locale[1:]} if locale else {}
        return environment

    def skip_to_payload(self) -> None:
        """Pass over whatever has not been read of the other parts."""
        if not self._is_at_payload:
            self._until(MARK)

    def read_payload(self) -> bytearray:
        while not self._buffer.endswith(MARK):
            if len(self._buffer) > READ_LIMIT + len(MARK):
                self.is_whole = False
                return self._buffer
            self._read()
        del self._buffer[-len(MARK) :]
        return self._buffer

    def _until(self, end: bytes) -> bytes:
        while (index := self._buffer.find(end)) < 0:
            self._read()
        found = bytes(self._buffer[:index])
        del self._buffer[: index + len(end)]
        return found

    def _read(self) -> None:
        if not (chunk := os.read(self._descriptor, _CHUNK)):
            raise EOFError
        self._buffer += chunk
        if len(self._buffer) - len(chunk) < _CHUNK <= len(self._buffer) and sys.platform == "linux":
            with suppress(OSError):
                fcntl.fcntl(self._descriptor, fcntl.F_SETPIPE_SZ, 1 << 20)


def _limits_of(pid: int) -> dict[int, tuple[int, int]]:
    if sys.platform == "linux":
        with suppress(OSError):
            if folders.read(f"/proc/{pid}/limits") != _own_limits():
                return {kind: resource.prlimit(pid, kind) for kind in _LIMITS}
    return {}


@cache
def _own_limits() -> bytes:
    return folders.read("/proc/self/limits")

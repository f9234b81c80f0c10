"""How a handler takes the workers that were started ahead for its event, and orders the next ones.

A standby has done the slow part of its hooks' start, for one caller, and answers one event.
Each kind of event has a key, and under that name the server's folder holds:

- a note, which says that such an event has been seen. Its keeper locks it;
- a socket, named with its keeper's pid too, while workers are ready.
"""

import hashlib
import os
import pickle
import signal
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from hook_bridge_runner.execution.head_start import HeadStart
from hook_bridge_runner.execution.workers import Forked, HookSource, Worker
from hook_bridge_runner.warm.protocol import ORDER
from hook_bridge_runner.warm.request import Caller

FOLDER = "standbys"
SOCKET = ".socket"
NOT_WORTH_IT = b"no"
"""The text of a note whose keeper could prepare nothing."""
IDLE_SECONDS = 10 * 60

_PATIENCE_SECONDS = 1
_MOST_WORKERS = 4
_DESCRIPTORS_EACH = 4


class Order(NamedTuple):
    key: str
    caller: Caller
    environment: dict[bytes, bytes]
    head_starts: dict[str, HeadStart]
    """By the name of the worker."""


class Loan(NamedTuple):
    name: str
    pid: int
    printed: bytearray


class Standbys:
    """One handler's dealings with keepers. Whatever fails here only costs the event some time."""

    def __init__(self, server: str, caller: Caller, environment: dict[bytes, bytes]) -> None:
        self._folder = f"{server}/{FOLDER}"
        self._caller = caller
        self._environment = environment
        self._hooks: Sequence[HookSource] = ()

    def take(self, hooks: Sequence[HookSource]) -> dict[str, Worker]:
        """The workers that are ready for these hooks, by name."""
        self._hooks = hooks
        with suppress(OSError):
            if sockets := [each for each in os.listdir(self._folder) if each.endswith(SOCKET)]:
                key = self._key()
                for name in sockets:  # a keeper that was killed has left its socket
                    if name.startswith(key) and (taken := take(f"{self._folder}/{name}")):
                        return taken
        return {}

    def order(self, workers: dict[str, Worker], server: int) -> None:
        """Have the server start a keeper, once workers have twice been slow to start."""
        slow = [(name, each.head_start) for name, each in workers.items() if each.head_start]
        if not slow:
            return
        with suppress(OSError):
            note = Path(self._folder, self._key())
            self._forget_old()
            if not note.exists():
                note.touch()
            elif not note.stat().st_size:
                note.touch()
                head_starts = dict(slow[:_MOST_WORKERS])
                order = Order(note.name, self._caller, self._environment, head_starts)
                with open(server, "wb", closefd=False) as stream:
                    stream.write(ORDER + pickle.dumps(order))

    def _key(self) -> str:
        """A folder counts by its identity: a worker would stay in one that has been replaced."""
        caller, named = self._caller, {each.folder or "." for each in self._hooks}
        places = [os.stat(each)[1:3] for each in (".", *sorted(named))]
        surroundings = caller.cwd, caller.umask, caller.limits, sorted(self._environment.items())
        return hashlib.sha256(ascii((surroundings, places, self._hooks)).encode()).hexdigest()[:32]

    def _forget_old(self) -> None:
        for each in Path(self._folder).iterdir():
            if each.stat().st_mtime < time.time() - IDLE_SECONDS:
                each.unlink()


def take(address: str | Path) -> dict[str, Worker]:
    """The workers of the keeper at `address`, or none if it has gone or they are out of date."""
    folder, name = os.path.split(address)
    passed: list[int] = []
    try:
        with socket.socket(socket.AF_UNIX) as keeper:
            keeper.settimeout(_PATIENCE_SECONDS)
            with chdir(folder):  # the path of a socket must be short
                keeper.connect(name)
            passed = socket.recv_fds(keeper, 1, _MOST_WORKERS * _DESCRIPTORS_EACH)[1]
            loans: list[Loan] = pickle.loads(b"".join(iter(lambda: keeper.recv(1 << 16), b"")))
        if len(passed) == len(loans) * _DESCRIPTORS_EACH:
            descriptors = iter(passed)
            return {each.name: _Lent(each, descriptors) for each in loans}
    except (OSError, EOFError, pickle.UnpicklingError):
        pass
    for each in passed:
        os.close(each)
    return {}


class _Lent(Worker):
    def __init__(self, loan: Loan, descriptors: Iterator[int]) -> None:
        channel, *pipes = islice(descriptors, _DESCRIPTORS_EACH)
        super().__init__((Connection(channel), _KeepersChild(loan.pid, *pipes)))
        self.printed = loan.printed
        with suppress(OSError):
            os.killpg(loan.pid, signal.SIGCONT)  # in case it was stopped


class _KeepersChild(Forked):
    def __init__(self, pid: int, output: int, lifeline: int, report: int) -> None:
        self.pid, self.output, self.lifeline, self._report = pid, output, lifeline, report

    def wait(self) -> int:
        with open(self._report, "rb", 0) as report:
            return int(report.read(16) or 0)

"""The server keeps slots open and handlers waiting, and never sees an event itself."""

import gc
import json
import os
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from hook_bridge_runner.system import die_with_parent
from hook_bridge_runner.warm import control, idle_seconds, unfit
from hook_bridge_runner.warm.alarm import Alarm
from hook_bridge_runner.warm.preload import Preloaded
from hook_bridge_runner.warm.protocol import MARK, ORDER, STALE
from hook_bridge_runner.warm.slots import Slot

_READY = 2
_QUEUE = 32
_TICK_SECONDS = 1
_STUCK_SECONDS = 15


class _Leave(Exception):
    """The server was told to stop, is out of date, or has lost its folder."""


def main(name: str, lock: str, idle: str, *shells: str) -> NoReturn:
    """`name` is the server's folder, and `lock` a descriptor that holds its lock.

    `shells` are the shells through which the server must answer a test event.
    """
    if os.fork():
        os._exit(0)
    folder, runner = Path(name), os.path.realpath(sys.argv[0])
    with _logging_crash(folder), suppress(_Leave, unfit.Unfit):
        with _noting_unfitness(folder, runner):
            os.setsid()
            os.umask(0o077)
            signal.pthread_sigmask(signal.SIG_SETMASK, [])
            for number in (signal.SIGCHLD, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            control.sweep(str(folder.parent))
            control.clear(folder)
            with _giving_up_if_stuck(folder, runner):
                server = Server(folder, runner)
            server.prove(list(shells))
        server.run(idle_seconds(idle))
    control.remove(folder)
    os.close(int(lock))
    os._exit(0)


@contextmanager
def _noting_unfitness(folder: Path, runner: str) -> Iterator[None]:
    crash_log = folder.with_name(control.CRASH_LOG)
    started = time.time()
    try:
        yield
    except _Leave:
        raise
    except Exception as error:
        reason = str(error) or type(error).__name__
        with suppress(OSError, IndexError):
            if crash_log.stat().st_mtime >= started:  # a handler wrote the log
                reason += f" ({crash_log.read_text().splitlines()[-1]})"
        unfit.note(str(folder), runner, reason)
        raise
    unfit.forget(str(folder))


@contextmanager
def _giving_up_if_stuck(folder: Path, runner: str) -> Iterator[None]:
    def give_up(*_: object) -> None:  # an exception could be caught by the stuck code
        unfit.note(str(folder), runner, f"it did not start within {_STUCK_SECONDS} s")
        control.remove(folder)
        os._exit(0)

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(_STUCK_SECONDS)
    yield
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


@contextmanager
def _logging_crash(folder: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, BrokenPipeError):  # a client has gone
        pass
    except BaseException:
        with suppress(OSError):
            folder.with_name(control.CRASH_LOG).write_text(traceback.format_exc())


def _shell_client() -> bytes:
    """The text of `client.sh`, or none if its tools are missing: launchers then call the runner."""
    cat, env = (shutil.which(each, path=os.confstr("CS_PATH")) for each in ("cat", "env"))
    has_proc = os.path.exists("/proc/self/environ")
    if not cat or not (has_proc or (env and subprocess.call([env, "-0"]) == 0)):
        return b""
    tools = f"agnos_cat={shlex.quote(cat)} agnos_env={shlex.quote('' if has_proc else str(env))}\n"
    return os.fsencode(tools) + Path(__file__).with_name("client.sh").read_bytes()


class Server:
    def __init__(self, folder: Path, runner: str) -> None:
        self._folder = folder
        self._runner = runner
        self._alarm = Alarm()
        self._alarm.set(_TICK_SECONDS)
        self._queue: dict[int, Slot] = {}
        """The slots that have no handler yet, by their descriptor of `in`."""
        self._handlers: dict[int, tuple[int, Slot]] = {}
        """Each handler's pid and slot, by our end of the socket to that handler."""
        self._keepers: dict[int, int] = {}
        """Each keeper's pid, by our end of the socket to that keeper."""
        self._last_fork = 0.0
        # No number is used twice, since a handler can outlive its server.
        self._next = time.time_ns() // 1000
        self._folder.mkdir()
        os.mkfifo(self._folder / "stop")
        self._stop = os.open(self._folder / "stop", os.O_RDWR)
        self._publish("../mark", MARK)
        self._publish("client.sh", _shell_client())
        self._preloaded = Preloaded(runner)
        from hook_bridge_runner.warm import standbys
        from hook_bridge_runner.warm.prefork import PreforkedWorker
        from hook_bridge_runner.warm.sample_project import prepare_sample, rehearse_guards

        (self._folder / standbys.FOLDER).mkdir()
        prepare_sample(self._folder)
        rehearse_guards(self._folder)
        # Whatever a first event imports or caches is then in every fork.
        worker = PreforkedWorker()
        worker.warm_up(str(folder))
        worker.dismiss()
        gc.freeze()
        self._fill_queue()

    def _publish(self, name: str, data: bytes) -> None:
        (self._folder / ".new").write_bytes(data)
        os.replace(self._folder / ".new", self._folder / name)

    def prove(self, shells: list[str]) -> None:
        """Answer the test events, and only then let clients find us."""
        from hook_bridge_runner.warm.trial import Trial

        has_shell_client = (self._folder / "client.sh").stat().st_size > 0
        trial = Trial(self._folder, shells if has_shell_client else [])
        while trial.descriptor not in self._attend(trial.descriptor):
            pass
        trial.conclude()
        slots = [*self._queue.values(), *(slot for _, slot in self._handlers.values())]
        first = min(slot.number for slot in slots if not slot.is_claimed)
        about = {"pid": os.getpid(), "runner": self._runner, "started": time.time(), "first": first}
        (self._folder / "runner").symlink_to(self._runner)
        self._publish("about.json", json.dumps(about).encode())

    def run(self, idle_seconds: float) -> None:
        last_event = time.monotonic()
        while time.monotonic() < last_event + idle_seconds:
            if self._attend():
                last_event = time.monotonic()
            elif not (self._folder / "runner").is_symlink():
                return

    def _attend(self, *also: int) -> list[int]:
        """Wait for a tick at most, and do what is due. Returns the descriptors that were ready."""
        signal.alarm(_STUCK_SECONDS)  # if we get stuck, dying frees the clients that wait
        self._alarm.set(2 * _TICK_SECONDS)
        self._refill()
        watched = [self._stop, *self._handlers, *self._keepers, *self._queue, *also]
        if not (ready := select.select(watched, [], [], _TICK_SECONDS)[0]):
            self._alarm.wake_group()
        for descriptor in ready:
            if descriptor == self._stop:
                raise _Leave
            if descriptor in self._queue:
                self._fork_handler(self._queue[descriptor])
            elif descriptor in self._handlers:
                self._reap(descriptor)
            elif descriptor in self._keepers:
                os.close(descriptor)
                os.waitpid(self._keepers.pop(descriptor), 0)
        return ready

    def _refill(self) -> None:
        waiting = sum(not slot.is_claimed for _, slot in self._handlers.values())
        for slot in list(self._queue.values())[: max(0, _READY - waiting)]:
            self._fork_handler(slot)
        self._fill_queue()

    def _fill_queue(self) -> None:
        while len(self._queue) < _QUEUE:
            slot = Slot(str(self._folder), self._next)
            self._queue[slot.request] = slot
            self._next += 1

    def _fork_handler(self, slot: Slot) -> None:
        from hook_bridge_runner.warm import handler

        kept = *slot.descriptors, *self._preloaded.freshness.descriptors
        is_busy = time.monotonic() < self._last_fork + handler.BUSY_SECONDS
        serve = partial(handler.serve, slot, self._preloaded, is_busy)
        (ours, pid), self._last_fork = self._fork(serve, *kept), time.monotonic()
        self._handlers[ours] = pid, self._queue.pop(slot.request)
        slot.close()

    def _fork_keeper(self, order: int) -> None:
        from hook_bridge_runner.warm import keeper

        ours, pid = self._fork(partial(keeper.keep, str(self._folder), order), order)
        self._keepers[ours] = pid

    def _fork(self, job: Callable[[int], None], *kept: int) -> tuple[int, int]:
        """`job` gets its end of a socket to us. Returns our end, and the pid."""
        ours, theirs = (end.detach() for end in socket.socketpair())
        if not (pid := os.fork()):
            with _logging_crash(self._folder):
                die_with_parent.close_all_but(theirs, *kept)
                job(theirs)
            os._exit(0)
        os.close(theirs)
        return ours, pid

    def _reap(self, descriptor: int) -> None:
        pid, slot = self._handlers.pop(descriptor)
        if (word := os.read(descriptor, 1)) == STALE:
            raise _Leave
        if word == ORDER:
            self._fork_keeper(descriptor)
        if not slot.is_claimed:  # its successors might die too
            raise unfit.Unfit("a handler died before it had an event")
        os.close(descriptor)
        os.waitpid(pid, 0)
        slot.remove()

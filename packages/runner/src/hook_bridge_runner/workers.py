"""The processes that hook code runs in, so that the runner can outlive it and kill it."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe, connection, get_context
from typing import Self, TypeVar, cast

from hook_bridge_runner import worker_main
from hook_bridge_runner.errors import HookFailure

T = TypeVar("T")

_KEPT_OUTPUT = 32 * 1024
_GRACE_SECONDS = 1


class _Forked:
    """A worker in a process group of its own, with its output caught."""

    def __init__(self, channel: connection.Connection) -> None:
        self.exitcode: int | None = None
        self.output, output = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                worker_main.serve_forked(channel, output, lifeline)
            finally:
                os._exit(1)
        with suppress(OSError):  # the child does it too, and may already be gone
            os.setpgid(self.pid, self.pid)
        os.close(output)
        os.close(lifeline)
        os.set_blocking(self.output, False)

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        os.kill(self.pid, signal.SIGKILL)  # a hook may have left the group

    def join(self) -> None:
        self.exitcode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        os.close(self.output)
        os.close(self._lifeline)


class Worker:
    def __init__(self) -> None:
        self.printed = bytearray()
        self._channel, theirs = Pipe()
        self._outputs: list[int] = []
        with theirs:
            if hasattr(os, "fork"):
                forked = _Forked(theirs)
                self._process, self._outputs = forked, [forked.output]
            else:
                spawned = get_context("spawn").Process(target=worker_main.serve, args=(theirs,))
                spawned.start()
                self._process = cast("_Forked", spawned)

    def call(self, task: Callable[[], T], deadline: float) -> T | HookFailure:
        """What `task` returns there. Raises TimeoutError, or EOFError if the worker has died."""
        try:
            self._channel.send(task)
            self._wait(deadline)
            return cast("T | HookFailure", self._channel.recv())
        except ConnectionError:
            raise EOFError from None

    def kill(self) -> int:
        """End the worker and whatever it started. Returns its exit code."""
        self._process.kill()
        return self._reap()

    def finish(self) -> None:
        """Let the worker clean up and exit. What its hooks left in the background lives on."""
        try:
            self.call(worker_main.leave, time.monotonic() + _GRACE_SECONDS)
        except EOFError:
            self._reap()
        except TimeoutError:
            self.kill()

    def _reap(self) -> int:
        self._read_output()
        self._channel.close()
        self._process.join()
        return self._process.exitcode or 0

    def _wait(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            ready = connection.wait([self._channel, *self._outputs], min(left, 3600))
            if ready != [self._channel]:
                self._read_output()
            if self._channel in ready:
                return
        raise TimeoutError

    def _read_output(self) -> None:
        for output in self._outputs:
            with suppress(BlockingIOError):
                if not (chunk := os.read(output, 1 << 20)):
                    self._outputs = []
                self.printed += chunk[: max(0, _KEPT_OUTPUT - len(self.printed))]


class Workers:
    """The workers of one event, by name. Each starts on first use, and again after it dies."""

    def __init__(self) -> None:
        self._running: dict[str, Worker] = {}
        self._all: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._running:
            self._running.popitem()[1].finish()

    @property
    def printed(self) -> bytes:
        """The start of what hooks and their children wrote to either stream."""
        return b"".join(worker.printed for worker in self._all)

    def call(self, name: str, task: Callable[[], T], deadline: float) -> T:
        """What `task` returns in that worker. Raises HookFailure or TimeoutError."""
        if deadline <= time.monotonic():
            raise TimeoutError
        if name not in self._running:
            self._all.append(Worker())
            self._running[name] = self._all[-1]
        try:
            result = self._running[name].call(task, deadline)
        except TimeoutError:
            self._running.pop(name).kill()
            raise
        except EOFError:
            code = self._running.pop(name).kill()
            how = f"crashed ({signal.strsignal(-code)})" if code < 0 else f"exited ({code})"
            raise HookFailure(f"{how} and gave no verdict") from None
        if isinstance(result, HookFailure):
            raise result
        return result

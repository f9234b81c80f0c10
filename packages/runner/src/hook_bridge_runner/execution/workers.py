"""The processes that hook code runs in, so that the runner can outlive it and kill it."""

import os
import pickle
import select
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe, connection, get_context
from typing import Any, Self, TypeVar, cast

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import worker_main
from hook_bridge_runner.system import die_with_parent

T = TypeVar("T")

_KEPT_OUTPUT = 32 * 1024
GRACE_SECONDS = 1

spares: list["Worker"] = []
"""Workers that were started ahead of the event."""


class _Forked:
    """A worker in a process group of its own, with its output caught."""

    def __init__(self, channel: connection.Connection) -> None:
        self.exitcode: int | None = None
        self.output, output = os.pipe()
        runner, self._lifeline = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                worker_main.serve_forked(channel, output, runner)
            finally:
                os._exit(1)
        os.close(output)
        os.close(runner)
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
        self.is_usable = True
        self._is_ahead = False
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

    def call(self, task: Callable[[], T], deadline: float, key: object = None) -> T | HookFailure:
        """What `task` returns there. Raises TimeoutError, or EOFError if the worker has died."""
        try:
            if self._is_ahead and (done := self._receive(deadline)):
                if done[0] != key:
                    raise RuntimeError(f"a worker ran {done[0]} in the place of {key}")
                return cast("T | HookFailure", done[1])
            self._is_ahead = False
            self._channel.send_bytes(pickle.dumps(task))
            return cast("T | HookFailure", self._receive(deadline))
        except ConnectionError:
            raise EOFError from None

    def tell(self, message: worker_main.Unanswered | worker_main.Ahead) -> None:
        self._is_ahead = isinstance(message, worker_main.Ahead)
        with suppress(ConnectionError):  # the next call finds that it has died
            self._channel.send_bytes(pickle.dumps(message))

    def kill(self) -> int:
        """End the worker and whatever it started. Returns its exit code."""
        self._process.kill()
        return self.reap()

    def finish(self) -> None:
        self.leave()
        self.reap()

    def leave(self) -> None:
        """Let the worker clean up. What its hooks left in the background lives on."""
        try:
            self.call(worker_main.leave, time.monotonic() + GRACE_SECONDS, "leave")
            self._read_output()
        except (EOFError, TimeoutError):
            self.kill()

    def reap(self) -> int:
        """Wait for it to exit, which it does once it has nobody to hear from."""
        if self.is_usable:
            self.is_usable = False
            self._read_output()
            self._channel.close()
            self._process.join()
        return self._process.exitcode or 0

    def _receive(self, deadline: float) -> Any:
        while (left := deadline - time.monotonic()) > 0:
            ready = self._wait(min(left, 3600))
            if ready != [self._channel.fileno()]:
                self._read_output()
            if self._channel.fileno() in ready:
                return pickle.loads(self._channel.recv_bytes())
        raise TimeoutError

    def _wait(self, seconds: float) -> list[int]:
        if die_with_parent.holders:
            return die_with_parent.wait([self._channel.fileno(), *self._outputs], seconds)
        if not self._outputs:
            return [self._channel.fileno()] * self._channel.poll(seconds)
        poll = select.poll()  # a third of the cost of `connection.wait`
        for descriptor in (self._channel.fileno(), *self._outputs):
            poll.register(descriptor, select.POLLIN)
        return [descriptor for descriptor, _ in poll.poll(seconds * 1000)]

    def _read_output(self) -> None:
        for output in self._outputs:
            with suppress(BlockingIOError):
                if not (chunk := os.read(output, 1 << 16)):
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

    def work_ahead(self, name: str, ahead: worker_main.Ahead) -> None:
        """Spare the round trips of calls that are sure to follow, with these keys and in order."""
        if name not in self._running:
            self._start(name).tell(ahead)

    def _start(self, name: str) -> Worker:
        self._all.append(spares.pop() if spares else Worker())
        self._running[name] = self._all[-1]
        return self._all[-1]

    def call(self, name: str, task: Callable[[], T], deadline: float, key: object = None) -> T:
        """What `task` returns in that worker. Raises HookFailure or TimeoutError."""
        if deadline <= time.monotonic() and name not in self._running:
            raise TimeoutError
        try:
            if deadline <= time.monotonic():
                raise TimeoutError
            result = (self._running.get(name) or self._start(name)).call(task, deadline, key)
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

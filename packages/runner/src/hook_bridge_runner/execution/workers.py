"""The processes that hook code runs in, so that the runner can outlive that code and kill it.

This module loads without the SDK, because the runner must be able to refuse when the SDK is broken.
"""

import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, cast

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.messages import FINISH, Finished, SetupTask, TaskBatch
from hook_bridge_runner.execution.script_exit import THREAD_SECONDS
from hook_bridge_runner.system import die_with_parent

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from hook_bridge_runner.execution.head_start import HeadStart
    from hook_bridge_runner.execution.python_host import Host

T = TypeVar("T")

_KEPT_OUTPUT = 32 * 1024
_FINISH_SECONDS = THREAD_SECONDS + 2
_OUTPUT_SECONDS = 0.02
_START_SECONDS = 30


class HookSource(NamedTuple):
    """All that decides how a hook starts."""

    command: str
    folder: str
    source: bytes


class Forked:
    """A forked process in a group of its own, whose output goes into a pipe."""

    exitcode: int | None = None

    def __init__(self, serve: Callable[[int, int], object]) -> None:
        self.output, output = os.pipe()
        runner, self.lifeline = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                serve(output, runner)
            finally:
                os._exit(1)
        os.close(output)
        os.close(runner)
        os.set_blocking(self.output, False)

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)  # a hook may have left the group

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def join(self) -> None:
        with suppress(ChildProcessError):  # after a cold reply, we are the worker's sibling
            self.exitcode = self.wait()
        os.close(self.output)
        os.close(self.lifeline)


def _start_process() -> "tuple[Connection, Forked]":
    ours, theirs = Pipe()
    with theirs:
        if sys.platform == "win32":
            from hook_bridge_runner.execution.spawned import Spawned

            return ours, Spawned(theirs.fileno())
        from hook_bridge_runner.execution import worker_main  # imports the SDK

        return ours, Forked(lambda *pipes: worker_main.serve_forked(theirs, *pipes))


class Worker:
    """The runner's end of one worker process."""

    def __init__(self, started: "tuple[Connection, Forked] | None" = None) -> None:
        """`started` is the channel and the process of a worker that runs already."""
        self.printed = bytearray()
        self.is_usable = True
        self.head_start: HeadStart | None = None
        """What the worker found slow to start, once it has finished."""
        self._is_in_batch = False
        self._is_starting = sys.platform == "win32"
        self._channel, self._process = started or _start_process()
        self._outputs = [] if sys.platform == "win32" else [self._process.output]

    @property
    def descriptors(self) -> list[int]:
        """What a fork must keep open to take over this forked worker."""
        return [self._channel.fileno(), self._process.output, self._process.lifeline]

    def call(
        self,
        task: Callable[["Host"], T],
        deadline: float,
        key: object = None,
        client: int | None = None,
    ) -> T | HookFailure:
        """What `task` returns in the worker. Raises TimeoutError, or EOFError if the worker died.

        `key` names the task in a batch. `Workers` explains `client`.
        """
        try:
            if self._is_in_batch and (done := self._receive(deadline, client)):
                if done[0] != key:
                    raise RuntimeError(f"a worker ran {done[0]} in the place of {key}")
                return cast("T | HookFailure", done[1])
            self._is_in_batch = False
            self._channel.send_bytes(pickle.dumps(task))
            return cast("T | HookFailure", self._receive(deadline, client))
        except ConnectionError:
            raise EOFError from None

    def await_start(self, deadline: float) -> None:
        """A fork is ready at once. A new Python says when it is, in a message of no other use."""
        if self._is_starting:
            with suppress(ConnectionError):  # the next wait finds that the worker has died
                self._channel.poll(max(0, min(deadline - time.monotonic(), _START_SECONDS)))

    def send(self, message: SetupTask | TaskBatch | str) -> None:
        """Send a message, and do not wait for the worker."""
        self._is_in_batch = isinstance(message, TaskBatch)
        with suppress(ConnectionError):  # the next wait finds that the worker has died
            self._channel.send_bytes(pickle.dumps(message))

    def kill(self) -> int:
        """End the worker and whatever it started. Returns the worker's exit code."""
        self._process.kill()
        return self.reap()

    def await_finish(self, deadline: float) -> None:
        """Wait for a worker that was sent FINISH, and kill it at the deadline."""
        try:
            while not isinstance(last := self._receive(deadline), Finished):
                pass  # the end of a batch may come first
            self.head_start = last.head_start
        except (EOFError, ConnectionError, TimeoutError):
            self.kill()
        self.reap()

    def reap(self) -> int:
        """Close the channel, on which an idle worker exits. Returns the worker's exit code."""
        if self.is_usable:
            self.read_output()
            self.is_usable = False
            self._outputs = []
            self._channel.close()
            self._process.join()
        return self._process.exitcode or 0

    def read_output(self) -> None:
        """Add to `printed` what is in the worker's output pipe, without waiting."""
        if sys.platform == "win32" and self.is_usable:
            self._keep(self._process.read())
        for output in self._outputs:
            with suppress(BlockingIOError):
                if not (chunk := os.read(output, 1 << 16)):
                    self._outputs = []
                self._keep(chunk)

    def _keep(self, chunk: bytes) -> None:
        self.printed += chunk[: max(0, _KEPT_OUTPUT - len(self.printed))]

    def _receive(self, deadline: float, client: int | None = None) -> Any:
        while (left := deadline - time.monotonic()) > 0:
            ready = self._wait(min(left, 3600), client)
            if ready != [self._channel.fileno()]:
                self.read_output()
            if self._channel.fileno() in ready:
                message = pickle.loads(self._channel.recv_bytes())
                if not self._is_starting:
                    return message
                self._is_starting = False
        raise TimeoutError

    def _wait(self, seconds: float, client: int | None = None) -> list[int]:
        descriptors = [self._channel.fileno(), *self._outputs]
        if client is not None:
            return die_with_parent.wait_or_die(descriptors, seconds, client)
        if sys.platform == "win32":  # where the output pipe cannot be waited for
            seconds = min(seconds, _OUTPUT_SECONDS)
        if not self._outputs:
            return descriptors * self._channel.poll(seconds)
        poll = select.poll()  # a third of the cost of `connection.wait`
        for descriptor in descriptors:
            poll.register(descriptor, select.POLLIN)
        return [descriptor for descriptor, _ in poll.poll(seconds * 1000)]


class Workers:
    """The workers of one event, by name. Each starts on first use, and again after it dies.

    The owner must have them finish: with `finishing`, or by using this as a context manager.
    """

    def __init__(
        self,
        preforked: Worker | None = None,
        client: int | None = None,
        standbys: Callable[[Sequence[HookSource]], dict[str, Worker]] | None = None,
    ) -> None:
        """`preforked` is a running worker, which is used before any other is started.

        `client` is a warm client's FIFO. If it closes while a hook runs, this process dies.
        `standbys` gives the workers that were started ahead for an event's hooks, by name.
        """
        self.finished: dict[str, Worker] = {}
        self._preforked = preforked
        self._client = client
        self._take_standbys = standbys
        self._standbys: dict[str, Worker] = {}
        self._running: dict[str, Worker] = {}
        self._all: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.finishing():
            pass

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """Have the workers end their hooks' unfinished work while the block runs, then wait."""
        deadline = time.monotonic() + _FINISH_SECONDS
        for worker in self._running.values():
            worker.send(FINISH)
        try:
            yield
        finally:
            while self._running:
                # A worker that finished during a slow block must still be heard, and not killed.
                name, worker = self._running.popitem()
                worker.await_finish(max(deadline, time.monotonic() + 1))
                self.finished[name] = worker

    @property
    def running(self) -> list[Worker]:
        return list(self._running.values())

    def printed(self) -> bytes:
        """The start of what hooks and their children have written to either stream so far."""
        for worker in self._running.values():
            worker.read_output()
        return b"".join(worker.printed for worker in self._all)

    def start_ahead(self) -> None:
        """For a worker that is a new Python: it does its imports while the runner does its own."""
        with suppress(OSError):  # the hook that needs a worker meets the error again
            self._preforked = Worker()

    def expect(self, hooks: Sequence[HookSource]) -> None:
        """Say which hooks will run. Only the first hooks of an event can have standbys."""
        if hooks and self._take_standbys:
            self._standbys, self._take_standbys = self._take_standbys(hooks), None

    def has_standby(self, name: str) -> bool:
        return name in self._standbys

    def prepare(self, name: str, deadline: float) -> None:
        """Have the worker running, so that its start takes nothing from a hook's own time."""
        if name not in self._running and time.monotonic() < deadline:
            self._start(name).await_start(deadline)

    def start_batch(self, name: str, batch: TaskBatch, deadline: float) -> None:
        """Start a new worker on calls that are sure to follow, which saves their round trips.

        The caller must then make those calls, with the batch's keys and in the batch's order.
        """
        if name not in self._running:
            (worker := self._start(name)).await_start(deadline)
            worker.send(batch)

    def call(
        self, name: str, task: Callable[["Host"], T], deadline: float, key: object = None
    ) -> T:
        """What `task` returns in the worker `name`. Raises HookFailure or TimeoutError."""
        if deadline <= time.monotonic() and name not in self._running:
            raise TimeoutError
        try:
            if deadline <= time.monotonic():
                raise TimeoutError
            worker = self._running.get(name) or self._start(name)
            result = worker.call(task, deadline, key, self._client)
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

    def _start(self, name: str) -> Worker:
        if (worker := self._standbys.pop(name, None)) is None:
            worker, self._preforked = self._preforked or Worker(), None
        self._all.append(worker)
        self._running[name] = worker
        return worker

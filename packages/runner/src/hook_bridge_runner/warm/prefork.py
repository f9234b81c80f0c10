"""The worker that is forked before its event."""

import os
import signal
from contextlib import suppress
from functools import partial

from hook_bridge_runner.execution.messages import SetupTask
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.execution.workers import Worker
from hook_bridge_runner.system import environment
from hook_bridge_runner.warm import caller_match
from hook_bridge_runner.warm.request import Caller
from hook_bridge_runner.warm.sample_project import judge_sample


class PreforkedWorker(Worker):
    """The worker that a handler starts before its event comes, and then passes to `Workers`."""

    def __init__(self) -> None:
        super().__init__()
        self.is_awake = False
        """Whether the last `wake` found the worker alive."""
        self._unexported: set[bytes] | None = None

    def warm_up(self, folder: str, client: int | None = None) -> None:
        """Judge a sample, so that each memory page that an event writes to is copied now."""
        judge_sample(self, folder, client)

    def wake(self) -> None:
        """Resume the worker in case it was stopped, and find out whether it still lives."""
        self.is_awake = self.is_usable and not self._wait(0)
        if self.is_awake:
            os.kill(self._process.pid, signal.SIGCONT)

    def adopt(self, caller: Caller, variables: dict[bytes, bytes]) -> None:
        """Give the worker the caller's surroundings, and the handler the caller's environment."""
        if caller_match.has_coerced_locale():
            variables = variables | {b"LC_CTYPE": os.environb[b"LC_CTYPE"]}
        if self.is_awake:
            self.send(SetupTask(partial(_become, caller, variables)))
            self._unexported = environment.swap(variables)
        else:
            environment.replace(variables)

    @property
    def pid(self) -> int:
        return self._process.pid

    def let_go(self) -> None:
        """Close our ends of the worker's pipes, which another process now has."""
        self._channel.close()
        os.close(self._process.output)
        os.close(self._process.lifeline)

    def dismiss(self) -> None:
        """End the worker, if no event has used it."""
        with suppress(OSError):
            self.reap()

    def _wait(self, seconds: float, client: int | None = None) -> list[int]:
        """Export the handler's environment in this idle time: only a second worker needs that."""
        if self._unexported is not None:
            environment.export(self._unexported)
            self._unexported = None
        return super()._wait(seconds, client)


def _become(caller: Caller, variables: dict[bytes, bytes], _: Host) -> None:
    caller.join()
    environment.replace(variables)

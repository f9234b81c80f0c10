"""A worker that is forked before its event, and what takes it and its handler to the caller."""

import json
import os
import signal
import time
from contextlib import suppress
from functools import partial

from hook_bridge_runner.execution import python_host, workers
from hook_bridge_runner.execution.worker_main import Ahead, Unanswered
from hook_bridge_runner.pipeline.respond import respond
from hook_bridge_runner.warm import caller_match
from hook_bridge_runner.warm.request import Caller

_SAMPLE_CALL = {"command": 'cd src && git -C . status --short "$HOME" 2>&1 | tail -n 5 >log'}
_SAMPLE = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": "/", "tool_name": "Bash"}


def sample_arguments(folder: str) -> list[str]:
    """What a launcher would send for the sample project in `folder`."""
    return ["--root", folder, "--harness", "claude-code", "--event", "PreToolUse"]


def sample_payload() -> dict[str, object]:
    return {**_SAMPLE, "tool_input": _SAMPLE_CALL}


class Spare(workers.Worker):
    """The first worker that `Workers` takes. It is reaped after the reply, not before."""

    def __init__(self) -> None:
        super().__init__()
        self._rehearsing = False
        self._unexported: set[bytes] | None = None

    def warm_up(self, folder: str) -> None:
        """Judge a sample. Each page that an event will write to is copied now, and not then."""
        self._rehearsing = True
        workers.spares[:] = [self]
        respond(sample_arguments(folder), json.dumps(sample_payload()).encode())
        workers.spares.clear()
        self._rehearsing = False

    def wake(self) -> None:
        """Make sure that the worker runs, if it still lives."""
        if self.is_usable and not self._wait(0):
            os.kill(self._process.pid, signal.SIGCONT)
            workers.spares[:] = [self]

    def adopt(self, caller: Caller, environment: dict[bytes, bytes]) -> None:
        """Give the worker the caller's surroundings, and take its environment ourselves."""
        if caller_match.has_coerced_locale():
            environment = environment | {b"LC_CTYPE": os.environb[b"LC_CTYPE"]}
        if workers.spares:
            self.tell(Unanswered(partial(_become, caller, environment)))
            self._unexported = python_host.swap_environment(environment)
        else:
            python_host.set_environment(environment)

    def _wait(self, seconds: float) -> list[int]:
        """Only a further worker needs our environment exported, so that is done in idle time."""
        if self._unexported is not None:
            python_host.export_environment(self._unexported)
            self._unexported = None
        return super()._wait(seconds)

    def tell(self, message: Unanswered | Ahead) -> None:
        if self._rehearsing and isinstance(message, Ahead):
            message = message._replace(is_last=False)
        super().tell(message)

    def finish(self) -> None:
        if self._rehearsing:
            try:
                self.call(python_host.forget, time.monotonic() + workers.GRACE_SECONDS)
            except (EOFError, TimeoutError):
                self.kill()
        else:
            self.leave()

    def dismiss(self) -> None:
        with suppress(OSError):
            self.reap()


def _become(caller: Caller, environment: dict[bytes, bytes]) -> None:
    caller.join()
    python_host.set_environment(environment)

"""What the runner can send to a worker.

A task is a function that the worker calls with its `Host`. For a bare task, the worker sends back
the result.
"""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from hook_bridge_runner.execution.head_start import HeadStart
    from hook_bridge_runner.execution.python_host import Host

TaskSequence = Generator[tuple[object, Callable[["Host"], object]], Any, None]
"""Yields tasks, each with a key that names the task, and is sent each task's result."""


class SetupTask(NamedTuple):
    """A task for which the worker sends nothing back."""

    task: Callable[["Host"], object]


class TaskBatch(NamedTuple):
    """Several tasks in one message. The worker sends each result with its key, and then None."""

    tasks: Callable[[], TaskSequence]


FINISH = "finish"
"""Tells a worker to let its hooks' unfinished work end. It sends `Finished` back, and exits."""


class Finished(NamedTuple):
    head_start: "HeadStart | None"

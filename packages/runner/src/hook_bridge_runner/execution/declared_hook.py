"""A hook as the user declared it."""

import os
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from hook_bridge import EVENTS
from hook_bridge_runner.harnesses.links import Json

Plan = Generator[tuple[object, Callable[[], object]], Any, bool]
"""Yields tasks, each with a key that names it, and is sent each result. False if cut short."""


class ScriptNotice(str):
    """A script's message for the user, with the rest of its answer that no verdict can say."""

    halt: str | None = None
    """Why the agent's turn is to end, if the script says so."""
    lost: tuple[str, ...] = ()
    """The parts of the answer that nothing can carry to another harness, named for the user."""


class Answer(NamedTuple):
    """What a worker sends back for one hook."""

    verdicts: list[Json]
    notice: str = ""
    """For the user."""


class DeclaredHook(NamedTuple):
    command: str
    timeout: float | None = None
    on_error: str = "deny"
    folder: str = ""
    """What `command` is relative to. The runner's own folder if empty."""
    task: Callable[[bytes], Answer] | None = None
    """How a worker asks it about a pickled Context, if it does not speak the Contract."""

    @property
    def python_file(self) -> str | None:
        """The file that the runner loads itself, or None for a command that a shell runs."""
        if self.task or not self.command.endswith(".py"):
            return None
        path = os.path.abspath(os.path.join(self.folder, self.command))
        return path if " " not in self.command or os.path.exists(path) else None

    def seconds(self, event: str) -> float:
        return self.timeout or EVENTS[event].timeout

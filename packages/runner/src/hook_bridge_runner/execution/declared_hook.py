"""A hook as the user declared it, and what a worker sends back from calling a hook."""

import os
from collections.abc import Callable
from typing import NamedTuple

from hook_bridge import EVENTS
from hook_bridge.state import StateChange
from hook_bridge_runner.event.modes import NO_MODES, Modes
from hook_bridge_runner.harnesses.links import Json

TEAM_RULES = "rules"
"""The name of the ready hook that applies a registry's `rules`."""


class ScriptRemarks(NamedTuple):
    """The parts of a native script's output that no verdict can express."""

    notice: str
    """A message for the user, or empty."""
    halt: str | None
    """Why the agent's turn must end, if the script says so."""
    lost: tuple[str, ...]
    """The parts that nothing can carry to another harness, named for the user."""


class HookOutput(NamedTuple):
    """What a worker sends back for one call of a hook."""

    verdicts: list[Json]
    remarks: ScriptRemarks | None = None
    state_change: StateChange | None = None


class DeclaredHook(NamedTuple):
    command: str
    timeout: float | None = None
    on_error: str = "deny"
    folder: str = ""
    """The folder that `command` is relative to. Empty means the runner's current folder."""
    task: Callable[[bytes], HookOutput] | None = None
    """For a native script: the function that a worker calls with the pickled Context."""
    is_filter: bool = False
    """Whether the tool's output is withheld if the hook fails."""
    is_guard: bool = False
    """Whether `command` is the id of a ready guard, or `TEAM_RULES`."""
    names: tuple[str, ...] = ()
    """The names by which a mode finds the hook, the usual one first."""
    modes: Modes = NO_MODES
    options: Json | None = None
    is_managed: bool = False
    """Whether the hook is the administrator's, which a user can neither pause nor mend."""

    @property
    def name(self) -> str:
        return next(filter(None, self.names), self.command)

    @property
    def is_declared(self) -> bool:
        """Whether a registry runs the hook, so that modes and pauses reach it."""
        return self.modes is not NO_MODES

    @property
    def python_file(self) -> str | None:
        """The file that the runner loads itself, or None for a command that a shell runs."""
        if self.task or self.is_guard or not self.command.endswith(".py"):
            return None
        path = os.path.abspath(os.path.join(self.folder, self.command))
        return path if " " not in self.command or os.path.exists(path) else None

    def seconds(self, event: str) -> float:
        return self.timeout or EVENTS[event].timeout

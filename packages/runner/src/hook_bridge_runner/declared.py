"""A hook as the user declared it."""

import os
from typing import NamedTuple

TIMEOUT = 30
STOP_TIMEOUT = 300  # stop hooks run test suites


class DeclaredHook(NamedTuple):
    command: str
    timeout: float | None = None
    on_error: str = "deny"
    folder: str = ""
    """What `command` is relative to. The runner's own folder if empty."""

    @property
    def python_file(self) -> str | None:
        """The file that the runner loads itself, or None for a command that a shell runs."""
        if not self.command.endswith(".py"):
            return None
        path = os.path.abspath(os.path.join(self.folder, self.command))
        return path if " " not in self.command or os.path.exists(path) else None

    def seconds(self, event: str) -> float:
        return self.timeout or (STOP_TIMEOUT if event.endswith("stop") else TIMEOUT)

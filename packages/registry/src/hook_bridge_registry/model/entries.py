"""One hook in a harness's own file."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property

from hook_bridge_registry.launcher import entry_command
from hook_bridge_registry.model.declaration import fingerprint
from hook_bridge_runner.harnesses.links import Json


@dataclass(eq=False)
class NativeEntry:
    event: str
    matcher: str | None
    handler: Json
    group: Json = field(default_factory=dict)
    """Its group's other fields. Handlers of one group share this very object."""

    @cached_property
    def key(self) -> str:
        return fingerprint(self.event, self.matcher, self.handler)

    @property
    def digest(self) -> str:
        """A short stand-in for `key`, for the receipt."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]

    @cached_property
    def command(self) -> str:
        """What it runs, or for another type of handler all that it says."""
        command = self.handler.get("bash") or self.handler.get("command")
        return command if isinstance(command, str) else json.dumps(self.handler, sort_keys=True)

    @cached_property
    def call(self) -> entry_command.RunnerCall | None:
        """What it asks of the launcher, if it is that kind of entry."""
        return entry_command.read_call(self.command)

    @property
    def calls_launcher(self) -> bool:
        """Whether it calls the launcher, even after an edit that has spoiled its arguments."""
        return entry_command.MARKER in self.command and "agnos=" in self.command

    @property
    def subject(self) -> str:
        """What stays the same when only its settings are edited."""
        return self.command if self.call is None else self.call.command or ""

    def __str__(self) -> str:
        what = f"`{self.subject:.60}`" if self.subject else "our entry"
        return f"{what} on {self.event}"

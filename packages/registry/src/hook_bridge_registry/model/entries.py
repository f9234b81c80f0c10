"""Describes one hook in a harness's own file."""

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
    """The other fields of the entry's group. All entries of one group share this very object."""

    @cached_property
    def key(self) -> str:
        return fingerprint(self.event, self.matcher, self.handler)

    @property
    def digest(self) -> str:
        """A short stand-in for `key`, for the receipt."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]

    @cached_property
    def command(self) -> str:
        """The entry's command, or the whole handler as JSON if the handler has no command."""
        command = self.handler.get("bash") or self.handler.get("command")
        return command if isinstance(command, str) else json.dumps(self.handler, sort_keys=True)

    @cached_property
    def call(self) -> entry_command.RunnerCall | None:
        """The arguments that the entry gives the runner, or None if the entry gives none."""
        return entry_command.read_call(self.command)

    @property
    def calls_launcher(self) -> bool:
        """Whether the entry calls the launcher, even if an edit has spoiled the arguments."""
        return entry_command.is_call(self.command)

    @property
    def subject(self) -> str:
        """The script that the entry runs, which an edit to the entry's settings leaves the same.

        The entry of the bridge hooks has an empty subject.
        """
        return self.command if self.call is None else self.call.command or ""

    def __str__(self) -> str:
        what = f"`{self.subject:.60}`" if self.subject else "our entry"
        return f"{what} on {self.event}"

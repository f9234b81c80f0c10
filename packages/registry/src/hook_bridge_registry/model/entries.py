"""One hook in a harness's own file."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hook_bridge_registry.files.atomic import Change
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


@dataclass(eq=False)
class LocatedEntry:
    entry: NativeEntry
    file: "NativeFile"
    position: tuple[int, int]
    """Of its group in the event, and of its handler in the group."""


class NativeFile(ABC):
    """A harness's file of hooks, as read. Edits stay in memory until `change` is applied."""

    path: Path
    entries: list[LocatedEntry]
    warnings: list[str]
    disputed: list[NativeEntry] | None = None
    """If it has a merge conflict: the entries that only one side has. The file is read as ours."""

    @abstractmethod
    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        """`keep_group` leaves its matcher group, even if that then holds no hook."""

    @abstractmethod
    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        """Put `entry` in its place, if that touches no other hook."""

    @abstractmethod
    def change(self) -> Change: ...


class OwnFile(NativeFile):
    """The one file of a harness that gets our entries."""

    @abstractmethod
    def add(self, entries: Sequence[NativeEntry]) -> None: ...


def note_file_creation(path: Path, before: str | None, undo_notes: dict[str, str | None]) -> None:
    """Note in the receipt that we start a file, and which of its folders are not there yet."""
    undo_notes["file"] = before
    undo_notes |= {
        f"folder.{level}": None for level, each in enumerate(path.parents) if not each.exists()
    }

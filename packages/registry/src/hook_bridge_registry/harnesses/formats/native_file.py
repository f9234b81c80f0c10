"""Defines what every format of a harness's hooks file can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import Remark

UndoNotes = dict[str, str | None]
"""What `uninstall` must undo in one file, by place. The receipt stores these notes as `made`."""


@dataclass(eq=False)
class LocatedEntry:
    entry: NativeEntry
    file: "NativeFile"
    position: tuple[int, int]
    """The index of the entry's group in its event, and the index of the handler in that group."""


class NativeFile(ABC):
    """A harness's file of hooks, as read. Edits stay in memory until `change` is applied."""

    path: Path
    entries: list[LocatedEntry]
    warnings: list[Remark]
    disputed: list[NativeEntry] | None = None
    """After a merge conflict: the entries that only one side has. `entries` has our side's."""

    @abstractmethod
    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        """Remove an entry. `keep_group` leaves the entry's matcher group, even an empty one."""

    @abstractmethod
    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        """Put `entry` in the place of `located`. Returns False if another hook would change."""

    @abstractmethod
    def change(self) -> Change: ...


class OwnFile(NativeFile):
    """The one file of a harness that gets our entries."""

    @abstractmethod
    def add(self, entries: Sequence[NativeEntry]) -> None: ...


class SettingsFile(NativeFile):
    """An administrator's file, in which our entries need some settings too."""

    @abstractmethod
    def require(self, setting: str, value: Any) -> None:
        """Give a setting a value, unless it has one. `setting` is keys, joined by dots."""

    @abstractmethod
    def release(self, setting: str, value: Any) -> None:
        """Undo `require`."""


def note_file_creation(path: Path, before: str | None, undo_notes: UndoNotes) -> None:
    """Note for `uninstall` that we create a file, and which of the file's folders we create."""
    undo_notes["file"] = before
    undo_notes |= {
        f"folder.{level}": None for level, each in enumerate(path.parents) if not each.exists()
    }

"""What every format of a harness's hooks file can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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
    """Of its group in the event, and of its handler in the group."""


class NativeFile(ABC):
    """A harness's file of hooks, as read. Edits stay in memory until `change` is applied."""

    path: Path
    entries: list[LocatedEntry]
    warnings: list[Remark]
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


def note_file_creation(path: Path, before: str | None, undo_notes: UndoNotes) -> None:
    """Note in the receipt that we start a file, and which of its folders are not there yet."""
    undo_notes["file"] = before
    undo_notes |= {
        f"folder.{level}": None for level, each in enumerate(path.parents) if not each.exists()
    }

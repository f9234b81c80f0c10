"""Edits an administrator's TOML file by whole lines, each of which ends in our mark.

Taking out the marked lines gives back every byte.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.formats.native_file import (
    LocatedEntry,
    OwnFile,
    SettingsFile,
    UndoNotes,
    note_file_creation,
)
from hook_bridge_registry.harnesses.formats.toml_file import TomlFile
from hook_bridge_registry.harnesses.formats.toml_text import Document, parse_toml
from hook_bridge_registry.launcher import managed_command
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.links import Json

_MARK = "  # written by hook-bridge"


class ManagedToml(OwnFile, SettingsFile):
    def __init__(self, path: Path, adapter: Adapter, config: Config, undo_notes: UndoNotes) -> None:
        self.path, self._undo_notes = path, undo_notes
        self._before = atomic.read_text(path)
        self._text = self._before or ""
        read = TomlFile(path, adapter, config)
        self.entries = [LocatedEntry(each.entry, self, each.position) for each in read.entries]
        self.warnings = read.warnings
        self._ours = [each.entry for each in self.entries if each.entry.call]
        self._settings: Json = {}
        self._is_edited = False

    def add(self, entries: Sequence[NativeEntry]) -> None:
        self._ours += entries
        self._is_edited |= bool(entries)

    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        self._ours.remove(located.entry)
        self._is_edited = True

    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        self._ours[self._ours.index(located.entry)] = entry
        self._is_edited = True
        return True

    def require(self, setting: str, value: Any) -> None:
        self._settings[setting] = value
        self._is_edited |= links.get(parse_toml(self.path, self._text), setting) is None

    def release(self, setting: str, value: Any) -> None:
        self._is_edited |= _MARK in self._text

    def change(self) -> atomic.Change:
        if not self._is_edited:
            return atomic.Change(self.path, self._before, self._before)
        document = self._without_ours()
        if not self._ours:
            was_made = self._undo_notes.pop("file", "") is None
            return atomic.Change(
                self.path, self._before, document.text or (None if was_made else "")
            )
        if self._before is None:
            note_file_creation(self.path, None, self._undo_notes)
        for setting, value in self._settings.items():
            if links.get(document.value, setting) is None:
                self._refuse_inline(document, keys := tuple(setting.split(".")))
                document.set(keys, value)
        for entry in self._ours:
            self._refuse_inline(document, event := ("hooks", entry.event))
            document.append(event, {})
            group = len(document.value["hooks"][entry.event]) - 1
            document.append((*event, group, "hooks"), entry.handler)
        return atomic.Change(self.path, self._before, document.text)

    def _without_ours(self) -> Document:
        document = Document(self.path, self._text, _MARK)
        if document.remove_marked() and managed_command.MARK not in str(document.value):
            return document
        raise RegistryError(
            f"{self.path}: a line of yours stands in a table of ours, or one of ours has lost its "
            f"`{_MARK.strip()}`. Take out our tables by hand, and run this again."
        )

    def _refuse_inline(self, document: Document, keys: tuple[str, ...]) -> None:
        if document.is_inline(keys):
            raise RegistryError(
                f"{self.path}: its `{keys[0]}` is written inline, where no line can be ours alone. "
                "Write it as tables with [headers], and run this again."
            )

"""Reads a harness's TOML file of hooks, and edits the adopted entries there. We add no entry."""

from pathlib import Path

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry, NativeFile
from hook_bridge_registry.harnesses.formats.toml_text import Document, parse_toml
from hook_bridge_registry.harnesses.validation import HooksReader, KeyPath
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses.adapter import Adapter


class TomlFile(NativeFile):
    def __init__(self, path: Path, adapter: Adapter, config: Config) -> None:
        self.path = path
        self._before = atomic.read_text(path) or ""
        reader = HooksReader(adapter, config, self._where)
        hooks = parse_toml(path, self._before).get("hooks", {})
        self.entries = [
            LocatedEntry(entry, self, position) for entry, position in reader.entries(hooks)
        ]
        self.warnings = reader.warnings
        self._edits: dict[LocatedEntry, NativeEntry | None] = {}

    def _where(self, place: KeyPath) -> str:
        return f"{self.path}: {'.'.join(map(str, place))}"

    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        self._edits[located] = None

    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        shared = sum(each.entry.group is located.entry.group for each in self.entries) > 1
        if (shared and entry.matcher != located.entry.matcher) or None in entry.handler.values():
            return False
        self._edits[located] = entry
        return True

    def change(self) -> atomic.Change:
        if not self._edits:
            return atomic.Change(self.path, self._before, self._before)
        document = Document(self.path, self._before)
        for located in sorted(self._edits, key=lambda each: each.position, reverse=True):
            group = "hooks", located.entry.event, located.position[0]
            handler = *group, "hooks", located.position[1]
            if (entry := self._edits[located]) is None:
                document.remove(handler)  # its group stays, so that no other group moves
                continue
            document.assign(handler, located.entry.handler, entry.handler)
            old, new = ({"matcher": e.matcher} if e.matcher else {} for e in (located.entry, entry))
            document.assign(group, old, new)
        return atomic.Change(self.path, self._before, document.text)

"""Reads a harness's TOML file of hooks, and edits the adopted entries there. We add no entry."""

import tomllib
from pathlib import Path
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry, NativeFile
from hook_bridge_registry.harnesses.validation import HooksReader, KeyPath
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.links import Json


def parse_toml(path: Path, text: str) -> Json:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RegistryError(f"{path}: {error}") from None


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
        import tomlkit

        # tomlkit writes new lines with LF, so a file that is all CRLF is converted both ways.
        bom = "\ufeff" * self._before.startswith("\ufeff")
        crlf = self._before.count("\r\n") == self._before.count("\n")
        text = self._before.removeprefix(bom)
        document: Any = tomlkit.parse(text.replace("\r\n", "\n") if crlf else text)
        for located in sorted(self._edits, key=lambda each: each.position, reverse=True):
            group = document["hooks"][located.entry.event][located.position[0]]
            if (entry := self._edits[located]) is None:
                # The handler's group stays, so that no other group moves.
                del group["hooks"][located.position[1]]
                continue
            _assign(group["hooks"][located.position[1]], located.entry.handler, entry.handler)
            old, new = ({"matcher": e.matcher} if e.matcher else {} for e in (located.entry, entry))
            _assign(group, old, new)
        text = tomlkit.dumps(document)
        return atomic.Change(
            self.path, self._before, bom + (text.replace("\n", "\r\n") if crlf else text)
        )


def _assign(table: Any, old: Json, new: Json) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if old.get(key) != value:
            table[key] = value

"""Hooks in a harness's TOML file. We add none there, but follow edits to those we adopted."""

import tomllib
from pathlib import Path
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.validation import Place, Reader
from hook_bridge_registry.model.entries import Entry, Found, NativeFile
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
        reader = Reader(adapter, config, self._where)
        hooks = parse_toml(path, self._before).get("hooks", {})
        self.found = [Found(entry, self, position) for entry, position in reader.entries(hooks)]
        self.warnings = reader.warnings
        self._edits: dict[Found, Entry | None] = {}

    def _where(self, place: Place) -> str:
        return f"{self.path}: {'.'.join(map(str, place))}"

    def remove(self, found: Found, *, keep_group: bool = False) -> None:
        self._edits[found] = None

    def replace(self, found: Found, entry: Entry) -> bool:
        shared = sum(each.entry.group is found.entry.group for each in self.found) > 1
        if (shared and entry.matcher != found.entry.matcher) or None in entry.handler.values():
            return False
        self._edits[found] = entry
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
        for found in sorted(self._edits, key=lambda each: each.position, reverse=True):
            group = document["hooks"][found.entry.event][found.position[0]]
            if (entry := self._edits[found]) is None:
                del group["hooks"][found.position[1]]  # its group stays, so no other one moves
                continue
            _assign(group["hooks"][found.position[1]], found.entry.handler, entry.handler)
            old, new = ({"matcher": e.matcher} if e.matcher else {} for e in (found.entry, entry))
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

"""Edits an administrator's TOML file by whole lines, each of which ends in our mark.

Taking out the marked lines gives back every byte. Each edit is checked by parsing its result.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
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
from hook_bridge_registry.harnesses.formats.toml_file import TomlFile, parse_toml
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
        bom = "\ufeff" * self._text.startswith("\ufeff")
        text = self._without_ours(self._text.removeprefix(bom))
        if not self._ours:
            was_made = self._undo_notes.pop("file", "") is None
            return atomic.Change(self.path, self._before, bom + text or (None if was_made else ""))
        if self._before is None:
            note_file_creation(self.path, None, self._undo_notes)
        for setting, value in self._settings.items():
            if links.get(parse_toml(self.path, text), setting) is None:
                text = self._with_setting(text, setting, value)
        return atomic.Change(self.path, self._before, bom + self._with_entries(text))

    def _without_ours(self, text: str) -> str:
        lines = text.split("\n")
        kept = "\n".join(each for each in lines if not each.rstrip().endswith(_MARK))
        kept = kept.removesuffix("\r") if lines[-1].endswith(_MARK) else kept
        own = [each.entry.handler for each in self.entries if each.entry.call]
        theirs = set(_leaves(parse_toml(self.path, text), own))
        with suppress(RegistryError):
            left = set(_leaves(parse_toml(self.path, kept)))
            marked = sum(bool(re.match(r"[\w.]+ = ", each)) for each in lines if _MARK in each)
            if left <= theirs and len(theirs - left) == marked - sum(map(len, own)):
                return kept
        raise RegistryError(
            f"{self.path}: a line of yours stands in a table of ours, or one of ours has lost its "
            f"`{_MARK.strip()}`. Take out our tables by hand, and run this again."
        )

    def _with_setting(self, text: str, setting: str, value: Any) -> str:
        table, _, key = setting.rpartition(".")
        line = f"{key} = {json.dumps(value)}"
        headers = re.finditer(rf"(?m)^[ \t]*\[[ \t\"']*{re.escape(table)}[ \t\"']*\].*\n?", text)
        attempts = [_inserted(text, each.end(), [line]) for each in headers]
        attempts += [_inserted(text, len(text), [f"[{table}]", line])]
        attempts += [_inserted(text, 0, [f"{table}.{line}"])]
        wanted = {*_leaves(parse_toml(self.path, text)), (tuple(setting.split(".")), repr(value))}
        for attempt in attempts:
            with suppress(RegistryError):
                if set(_leaves(parse_toml(self.path, attempt))) == wanted:
                    return attempt
        raise RegistryError(f"{self.path}: add `{line}` to its `{table}`, and run this again.")

    def _with_entries(self, text: str) -> str:
        lines = []
        for entry in self._ours:
            lines += [f"[[hooks.{entry.event}]]", f"[[hooks.{entry.event}.hooks]]"]
            lines += [
                f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in entry.handler.items()
            ]
        with suppress(RegistryError):
            parse_toml(self.path, text := _inserted(text, len(text), lines))
            return text
        raise RegistryError(
            f"{self.path}: its hooks are written inline, and TOML lets nothing be added to those. "
            "Write them as [[hooks.EVENT]] tables, and run this again."
        )


def _inserted(text: str, at: int, lines: list[str]) -> str:
    """`at` is the start of a line, or the end. A last line with no line end stays without one."""
    end = "\r\n" if "\r\n" in text else "\n"
    block = end.join(each + _MARK for each in lines)
    is_open = at > 0 and text[at - 1] != "\n"
    return text[:at] + (end + block if is_open else block + end) + text[at:]


def _leaves(
    value: Any, skipped: Sequence[Json] = (), place: tuple[object, ...] = ()
) -> Iterator[tuple[tuple[object, ...], str]]:
    """Each plain value with its place, but for those in the `skipped` tables."""
    if isinstance(value, dict):
        for key, inner in () if value in skipped else value.items():
            yield from _leaves(inner, skipped, (*place, key))
    elif isinstance(value, list):
        items = (each for each in value if any(_leaves(each, skipped)))
        for index, inner in enumerate(items):
            yield from _leaves(inner, skipped, (*place, index))
    else:
        yield place, repr(value)

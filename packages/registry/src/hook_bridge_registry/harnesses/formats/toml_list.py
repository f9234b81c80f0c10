"""Reads and edits a TOML file with one list, `hooks`, in which each table names its event."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.harnesses.formats.native_file import (
    LocatedEntry,
    OwnFile,
    UndoNotes,
    note_file_creation,
)
from hook_bridge_registry.harnesses.formats.toml_text import Document
from hook_bridge_registry.harnesses.validation import HooksReader, handler_fault
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import plain
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.links import Json

_GLOB_PART = re.compile(r"\[!?+.[^]]*\]|.", re.DOTALL)


class TomlList(OwnFile):
    """Its tables have no handler type, so each entry gets `command` here, and loses it there."""

    def __init__(self, path: Path, adapter: Adapter, config: Config, undo_notes: UndoNotes) -> None:
        assert config.list_keys is not None
        self.path, self._undo_notes = path, undo_notes
        self._adapter, self._config, self._keys = adapter, config, config.list_keys
        self._before = atomic.read_text(path)
        ours, *theirs = merge_conflicts.sides(self._before or "")
        self._document = Document(path, ours)
        self.warnings = []
        self.entries = [
            LocatedEntry(entry, self, (index, 0))
            for index, entry in self._read(self._document).items()
        ]
        self._to_add: list[Json] = []
        self._to_remove: set[int] = set()
        """Both wait for `change`, since each edit of the text reads all of it again."""
        for other in theirs:
            self._note_dispute(Document(path, other))

    def _read(self, document: Document) -> dict[int, NativeEntry]:
        """The entries that the harness takes, by their place in the list."""
        reader = HooksReader(
            self._adapter, self._config, lambda at: f"{self.path}: {document.place(tuple(at))}"
        )
        if document.text.startswith("\ufeff") and not self._config.bom:
            raise reader.refuse(["hooks"], "the file starts with a byte order mark (BOM)")
        if not isinstance(tables := document.value.get("hooks", []), list):
            raise reader.refuse(["hooks"], "`hooks` must be a list of tables, as [[hooks]] is")
        entries = {}
        for index, table in enumerate(tables):
            if not (cause := self._fault(table)):
                entries[index] = self._entry(table)
            elif self._config.strict_events is None:
                raise reader.refuse(["hooks", index], cause)
            else:
                place = f"{self.path}: {document.place(('hooks', index))}"
                text = f"{place}: {cause}, so {self._adapter.title} skips it."
                self.warnings.append(plain(text, "entry-skipped"))
        return entries

    def _fault(self, table: Any) -> str | None:
        if not isinstance(table, dict):
            return "a hook must be a table"
        event, matcher = self._keys.event, self._keys.matcher
        if table.get(event) not in (*self._adapter.events, *self._adapter.other_events):
            return f"`{event}` is {table[event]!r}" if event in table else f"`{event}` is missing"
        if not isinstance(table.get(matcher, ""), str):
            return f"`{matcher}` must be of type string"
        if event != "type" and "type" in table:
            return "`type` is not a known key"
        return handler_fault(self._config, self._entry(table).handler)

    def _entry(self, table: Json) -> NativeEntry:
        keys = self._keys
        rest = {key: each for key, each in table.items() if key not in (keys.event, keys.matcher)}
        if (matcher := table.get(keys.matcher)) and (prefix := keys.regex_prefix):
            matcher = matcher[len(prefix) :] if matcher.startswith(prefix) else _regex(matcher)
        return NativeEntry(table[keys.event], matcher, {"type": "command"} | rest)

    def _table(self, entry: NativeEntry) -> Json:
        keys = self._keys
        matcher = {keys.matcher: keys.regex_prefix + entry.matcher} if entry.matcher else {}
        rest = {key: each for key, each in entry.handler.items() if key != "type"}
        return {keys.event: entry.event} | matcher | rest

    def _note_dispute(self, theirs: Document) -> None:
        """Compare the two sides of a merge conflict, which may differ only in their entries."""
        sides = self._document, theirs
        entries = [self._read(each) for each in sides]
        rests = [Document(self.path, each.text) for each in sides]
        for rest, found in zip(rests, entries, strict=True):
            rest.remove_tables(("hooks",), found)
        if rests[0].text.split() != rests[1].text.split():
            raise merge_conflicts.error(self.path)
        first, second = ({each.key: each for each in side.values()} for side in entries)
        self.disputed = [(first | second)[key] for key in first.keys() ^ second.keys()]

    def add(self, entries: Sequence[NativeEntry]) -> None:
        if entries and self._before is None:
            note_file_creation(self.path, None, self._undo_notes)
        self._to_add += map(self._table, entries)

    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        self._to_remove.add(located.position[0])

    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        place = "hooks", located.position[0]
        self._document.assign(place, self._table(located.entry), self._table(entry))
        return True

    def change(self) -> atomic.Change:
        self._document.remove_tables(("hooks",), self._to_remove)
        self._document.append(("hooks",), *self._to_add)
        self._to_remove, self._to_add = set(), []
        if text := self._document.text:
            return atomic.Change(self.path, self._before, text)
        # A file that has become a link stays, because the user has moved its target elsewhere.
        was_made = self._undo_notes.pop("file", self._before) is None and not self.path.is_symlink()
        return atomic.Change(self.path, self._before, None if was_made else "")


def _regex(glob: str) -> str:
    """The regular expression that matches the same whole names."""
    if glob == "*":
        return glob
    wild = {"*": ".*", "?": ".", "-": "-", "_": "_"}
    return "".join(
        re.sub(r"^\[!", "[^", part) if len(part) > 1 else wild.get(part) or re.escape(part)
        for part in _GLOB_PART.findall(glob)
    )

"""Reads and edits a harness's JSON file of hooks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.files.json_text import Document, Item, Node
from hook_bridge_registry.harnesses.formats.native_file import (
    LocatedEntry,
    OwnFile,
    SettingsFile,
    UndoNotes,
    note_file_creation,
)
from hook_bridge_registry.harnesses.validation import HooksReader, is_flat
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import plain
from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.links import Json

_GAP = {"description": "Left by hook-bridge, so that the hooks below stay trusted.", "hooks": []}


class JsonFile(OwnFile, SettingsFile):
    """A JSON file whose edits keep `undo_notes` up to date.

    `undo_notes` is None for a file that gets none of our entries.
    """

    def __init__(
        self,
        path: Path,
        adapter: Adapter,
        config: Config,
        undo_notes: UndoNotes | None = None,
        *,
        leave_gaps: bool = True,
    ) -> None:
        self.path = path
        self._config = config
        self._undo_notes = {} if undo_notes is None else undo_notes
        self._leave_gaps = leave_gaps and config.trusts_by_position
        self._before = atomic.read_text(path)
        # An empty file has nothing to lose.
        self._blank = not (self._before or "").strip()
        text = atomic.json_text(config.new_file) if self._blank else str(self._before)
        ours, *theirs = [text] if undo_notes is None else merge_conflicts.sides(text)
        options = {"comments": config.comments, "duplicate_keys": config.duplicate_keys}
        try:
            self._document, *others = (
                atomic.parse_json(path, t, **options) for t in (ours, *theirs)
            )
        except RegistryError:
            if theirs:
                raise merge_conflicts.error(path) from None
            raise
        reader = HooksReader(
            adapter, config, lambda place: f"{path}: {self._document.place(place)}"
        )
        settings = self._document.root.value
        if self._document.bom and not config.bom:
            refusal = reader.refuse([], "it starts with a byte order mark (BOM)")
            if undo_notes is not None:
                raise refusal
            # A file that gets none of our entries loses only its own hooks, so a warning is enough.
            reader.warnings.append(plain(str(refusal), "entry-skipped"))
            settings = config.new_file
        reader.check_settings(settings)
        self._sets = {
            LocatedEntry(entry, self, position): keys
            for keys, events in self._sets_in(settings).items()
            for entry, position in reader.entries(events, keys)
        }
        self.entries = list(self._sets)
        self.warnings = reader.warnings
        for other in others:
            self._note_dispute(reader, other)
        self._emptied: set[tuple[str, ...]] = set()
        self._items = {each: self._locate(each) for each in self.entries}

    def _sets_in(self, settings: Json) -> dict[tuple[str, ...], Any]:
        """Each object that holds events, by the keys that lead to it."""
        if self._config.named_sets:
            return {
                (name,): events
                for name, events in settings.items()
                if name == self._config.events_key
                or (isinstance(events, dict) and events.get("enabled") is not False)
            }
        key = self._config.events_key
        return {(key,): settings.get(key, {})} if key else {(): settings}

    def _note_dispute(self, reader: HooksReader, theirs: Document) -> None:
        """Compare the two sides of a merge conflict, which may differ only in their entries."""
        sides = self._document, theirs
        settings = [each.root.value for each in sides]
        entries = []
        for each in settings:
            sets = self._sets_in(each).items()
            entries.append({e.key: e for at, found in sets for e, _ in reader.entries(found, at)})
            for keys, _ in sets:
                for key in keys or [key for key, held in each.items() if isinstance(held, list)]:
                    each.pop(key, None)
        comments = [each.root.comments() for each in sides]
        if settings[0] != settings[1] or comments[0] != comments[1]:
            raise merge_conflicts.error(self.path)
        every = entries[0] | entries[1]
        self.disputed = [every[key] for key in entries[0].keys() ^ entries[1].keys()]

    def _locate(self, located: LocatedEntry) -> tuple[Node, Item, Node, Item]:
        """Find an entry's event, group, list of handlers and handler in the document.

        In a flat file, a handler is its own group.
        """
        groups = self._node(*self._sets[located], located.entry.event)
        assert groups is not None
        group = groups.items[located.position[0]]
        handlers = group.node.get("hooks")
        if handlers is None:
            return groups, group, groups, group
        return groups, group, handlers, handlers.items[located.position[1]]

    def _node(self, *keys: str) -> Node | None:
        node: Node | None = self._document.root
        for key in keys:
            node = node and node.get(key)
        return node

    def add(self, entries: Sequence[NativeEntry]) -> None:
        if not entries:
            return
        if self._blank:
            note_file_creation(self.path, self._before, self._undo_notes)
        grouped: dict[tuple[str, int], list[NativeEntry]] = {}
        # An entry that is alone in its group can be removed without moving another entry.
        for entry in entries:
            is_alone = self._config.trusts_by_position or is_flat(self._config, entry.event)
            together = entry if is_alone else entry.group
            grouped.setdefault((entry.event, id(together)), []).append(entry)
        gaps: dict[str, list[Item]] = {}
        for group in grouped.values():
            event = group[0].event
            place, hooks, flat = "root", self._document.root, is_flat(self._config, event)
            if key := self._config.events_key:
                place, hooks = "hooks", self._container(place, hooks, key, "hooks", {})
            groups = self._container(place, hooks, event, f"hooks.{event}", [])
            if event not in gaps:
                gaps[event] = [item for item in reversed(groups.items) if _is_gap(item)]
            if gaps[event]:
                self._document.assign(gaps[event].pop(), _group(group))
            else:
                self._append(f"hooks.{event}", groups, _flat(group[0]) if flat else _group(group))

    def require(self, setting: str, value: Any) -> None:
        """The items of a list are added to those that the setting has."""
        if self._blank:
            note_file_creation(self.path, self._before, self._undo_notes)
        place, node, keys = "root", self._document.root, setting.split(".")
        for depth, key in enumerate(keys, 1):
            self._expect("{", node, keys[: depth - 1])
            new = {} if depth < len(keys) else [] if isinstance(value, list) else value
            node = self._container(place, node, key, place := _place_of(keys[:depth]), new)
        for each in value if isinstance(value, list) else ():
            self._expect("[", node, keys)
            if each not in node.value:
                self._append(place, node, each)

    def release(self, setting: str, value: Any) -> None:
        keys = setting.split(".")
        node = self._node(*keys)
        if node and isinstance(value, list):
            for item in [each for each in node.items if each.node.value in value]:
                node.remove(item)
        elif node and node.value != value:  # the administrator has changed it since
            self._undo_notes.pop(_place_of(keys), None)
        for depth in range(len(keys), 0, -1):
            if parent := self._node(*keys[: depth - 1]):
                self._undo(_place_of(keys[:depth]), parent, parent.item(keys[depth - 1]))

    def _expect(self, opener: str, node: Node, keys: list[str]) -> None:
        if node.text != opener:
            kind = "an object" if opener == "{" else "a list"
            raise RegistryError(f"{self.path}: {self._document.place(keys)}: it must be {kind}.")

    def _container(self, place: str, parent: Node, key: str, own_place: str, empty: Any) -> Node:
        if (node := parent.get(key)) is None:
            node = self._append(place, parent, empty, key).node
            self._undo_notes[own_place] = None
        return node

    def _append(self, place: str, parent: Node, value: Any, key: str | None = None) -> Item:
        if not parent.items and not self._blank:
            self._undo_notes.setdefault(place, parent.closing[len(parent.closing.rstrip()) :])
        return self._document.add(parent, value, key)

    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        groups, group, handlers, handler = self._items[located]
        if len(handlers.items) > 1 or handler is group or keep_group:
            handlers.remove(handler, keep_inner_comments=True)
        elif self._leave_gaps:
            self._document.assign(group, _GAP)
        else:
            groups.remove(group, keep_inner_comments=True)
        self._emptied.add((*self._sets[located], located.entry.event))

    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        _, group, handlers, handler = self._items[located]
        if handler is group:
            self._document.assign(handler, _flat(entry))
            return True
        old, new = (
            None if matches_all(each.matcher) else each.matcher for each in (located.entry, entry)
        )
        if old != new:
            if len(handlers.items) > 1:
                return False
            rest = {key: value for key, value in group.node.value.items() if key != "matcher"}
            self._document.assign(group, rest | ({} if new is None else {"matcher": new}))
        self._document.assign(handler, entry.handler)
        return True

    def change(self) -> atomic.Change:
        root = self._document.root
        key = self._config.events_key
        self._tidy_events((key,) if key else ())
        if key:
            self._undo("hooks", root, root.item(key))
        if not root.items and (blank := self._undo_notes.pop("root", None)) is not None:
            root.closing = root.closing.rstrip() + blank
        text: str | None = str(self._document)
        is_bare = len(root.items) == len(self._config.new_file) and "/" not in str(text)
        # A file that has become a link stays, because the user has moved the link's target
        # elsewhere.
        if is_bare and root.value == self._config.new_file:
            was = self._undo_notes.pop("file", self._before if self._blank else text)
            is_linked = was is None and self._before is not None and self.path.is_symlink()
            text = text if is_linked else was
        return atomic.Change(self.path, self._before, text)

    def _tidy_events(self, keys: tuple[str, ...]) -> None:
        """Take out the gaps that hold no place, and then each event that we have emptied."""
        if (hooks := self._node(*keys)) is None:
            return
        for event in list(hooks.items):
            groups, place = event.node, (*keys, str(event.key))
            for gap in [item for item in reversed(groups.items) if _is_gap(item)]:
                if gap is groups.items[-1] or not self._leave_gaps:
                    groups.remove(gap)
                    self._emptied.add(place)
            if place in self._emptied and not groups.items:
                self._undo_notes.setdefault(f"hooks.{event.key}", None)
                self._undo(f"hooks.{event.key}", hooks, event)

    def _undo(self, place: str, parent: Node, item: Item | None) -> None:
        """Undo our change to a container that is empty again.

        A container that we added is removed. The user's own gets its blank space back.
        """
        if item is None or item.node.items or place not in self._undo_notes:
            return
        blank = self._undo_notes.pop(place)
        if blank is None and not item.node.closing.strip():
            parent.remove(item, keep_inner_comments=True)
        elif blank is not None:
            item.node.closing = item.node.closing.rstrip() + blank


def _place_of(keys: list[str]) -> str:
    return ".".join(["setting", *keys])


def _is_gap(item: Item) -> bool:
    description = item.node.get("description")
    return bool(
        description and description.scalar == _GAP["description"] and item.node.value == _GAP
    )


def _flat(entry: NativeEntry) -> Json:
    return entry.handler | ({} if entry.matcher is None else {"matcher": entry.matcher})


def _group(entries: list[NativeEntry]) -> Json:
    first = entries[0]
    matcher = {} if first.matcher is None else {"matcher": first.matcher}
    return first.group | matcher | {"hooks": [entry.handler for entry in entries]}

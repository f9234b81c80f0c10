"""The plugin that runs our entries in a harness that has no command hooks.

A plugin is one file with no dependencies: `plugins/core.js`, which runs the entries, and then the
part that the harness's config names, which connects the core to the harness's callbacks. The first
line holds a digest of the rest, so a plugin of any release is known as ours until it is edited.
"""

import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files as resources
from pathlib import Path

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.harnesses.formats.native_file import (
    LocatedEntry,
    OwnFile,
    UndoNotes,
    note_file_creation,
)
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.pipeline.refuse import shown_refusal, withholding

_HEAD = "// Written by `hook-bridge install`. Commit it, and do not edit it. "
_START, _END = "const ENTRIES = ", ";\n"
_FAILED = "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."
_NO_LAUNCHER = "hook-bridge: there is no launcher. Tell the user to run `hook-bridge install`."


def _signed(body: str) -> str:
    return f"{_HEAD}{hashlib.sha256(body.encode()).hexdigest()[:12]}\n{body}"


def _program(part: str) -> str:
    folder = resources(__package__) / "plugins"
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in ("core", part))


class PluginFile(OwnFile):
    def __init__(self, path: Path, adapter: Adapter, part: str, undo_notes: UndoNotes) -> None:
        self.path, self.entries, self.warnings = path, [], []
        self._adapter = adapter
        self._part = part
        self._undo_notes = undo_notes
        text, *theirs = merge_conflicts.sides(atomic.read_text(path) or "")
        if theirs and all(each.startswith(_HEAD) for each in (text, *theirs)):
            self.disputed = []  # both branches have our plugin, so `install` writes a new one
        elif text:
            text = text.replace("\r\n", "\n")
            if text != _signed(text.partition("\n")[2]):
                cause = "it was edited, or is not ours. Delete it, and it is written anew."
                raise RegistryError(f"{path}: {cause}")
            listed = json.loads(text.partition(_START)[2].partition(f"]{_END}")[0] + "]")
            entries = (
                NativeEntry(each["event"], each["matcher"], each["handler"]) for each in listed
            )
            self.entries = [
                LocatedEntry(entry, self, (index, 0)) for index, entry in enumerate(entries)
            ]
        self._to_write = [each.entry for each in self.entries]

    def add(self, entries: Sequence[NativeEntry]) -> None:
        if entries and not self.path.exists():
            note_file_creation(self.path, None, self._undo_notes)
        self._to_write += entries

    def remove(self, located: LocatedEntry, *, keep_group: bool = False) -> None:
        self._to_write.remove(located.entry)

    def replace(self, located: LocatedEntry, entry: NativeEntry) -> bool:
        self._to_write[self._to_write.index(located.entry)] = entry
        return True

    def _withholding(self) -> str:
        events = (
            each for each in self._adapter.events.values() if "replace_output" in each.replies
        )
        replies = {each.name: withholding(self._adapter, each, {}, _NO_LAUNCHER) for each in events}
        return json.dumps(replies, indent=2)

    def change(self) -> atomic.Change:
        if not self._to_write:
            self._undo_notes.pop("file", None)
            return atomic.change(self.path, None)
        listed = [
            {
                "event": entry.event,
                "matcher": entry.matcher,
                "handler": entry.handler,
                "failure": shown_refusal(self._adapter, self._adapter.events[entry.event], _FAILED),
            }
            # Entries run one by one. The bridge hooks come last, to judge what a script rewrote.
            for entry in sorted(self._to_write, key=lambda entry: not entry.subject)
        ]
        program = _program(self._part).replace(
            "WITHHOLDING = {}", f"WITHHOLDING = {self._withholding()}"
        )
        body = program.replace(f"{_START}[]{_END}", _START + json.dumps(listed, indent=2) + _END)
        return atomic.change(self.path, _signed(body))

"""A plugin of ours, for a harness that has no command hooks. It runs our entries."""

import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files as resources
from pathlib import Path

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.model.entries import Entry, Found, OwnFile, note_new_file
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.pipeline.refuse import native_refusal

_HEAD = "// Written by `hook-bridge install`. Commit it, and do not edit it. "
_START, _END = "const ENTRIES = ", ";\n"
_FAILED = "hook-bridge: the runner gave no answer. Tell the user to run `hook-bridge doctor`."


def _signed(body: str) -> str:
    return f"{_HEAD}{hashlib.sha256(body.encode()).hexdigest()[:12]}\n{body}"


class PluginFile(OwnFile):
    def __init__(self, path: Path, adapter: Adapter, made: dict[str, str | None]) -> None:
        self.path, self.found, self.warnings = path, [], []
        self._adapter = adapter
        self._made = made
        text, *theirs = merge_conflicts.sides(atomic.read_text(path) or "")
        if theirs and all(each.startswith(_HEAD) for each in (text, *theirs)):
            self.disputed = []  # both branches wrote it, so it is written anew
        elif text:
            text = text.replace("\r\n", "\n")
            if text != _signed(text.partition("\n")[2]):
                cause = "it was edited, or is not ours. Delete it, and it is written anew."
                raise RegistryError(f"{path}: {cause}")
            listed = json.loads(text.partition(_START)[2].partition(f"]{_END}")[0] + "]")
            entries = (Entry(each["event"], each["matcher"], each["handler"]) for each in listed)
            self.found = [Found(entry, self, (index, 0)) for index, entry in enumerate(entries)]
        self._entries = [each.entry for each in self.found]

    def add(self, entries: Sequence[Entry]) -> None:
        if entries and not self.path.exists():
            note_new_file(self.path, None, self._made)
        self._entries += entries

    def remove(self, found: Found, *, keep_group: bool = False) -> None:
        self._entries.remove(found.entry)

    def replace(self, found: Found, entry: Entry) -> bool:
        self._entries[self._entries.index(found.entry)] = entry
        return True

    def change(self) -> atomic.Change:
        if not self._entries:
            self._made.pop("file", None)
            return atomic.change(self.path, None)
        listed = [
            {
                "event": entry.event,
                "matcher": entry.matcher,
                "handler": entry.handler,
                "failure": native_refusal(
                    self._adapter, self._adapter.events[entry.event], _FAILED
                ),
            }
            # They run one by one. The bridge hooks come last, to judge what a script rewrote.
            for entry in sorted(self._entries, key=lambda entry: not entry.subject)
        ]
        program = resources(__package__).joinpath("opencode.js").read_text(encoding="utf-8")
        body = program.replace(f"{_START}[]{_END}", _START + json.dumps(listed, indent=2) + _END)
        return atomic.change(self.path, _signed(body))

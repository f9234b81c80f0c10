"""A JSON file of hooks whose events another file replaces, one by one.

An entry goes to the stronger file only if that has its event already. So no edit of ours can turn
off a hook in the weaker one.
"""

from collections.abc import Sequence
from pathlib import Path

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.formats.json_file import JsonFile
from hook_bridge_registry.harnesses.formats.native_file import UndoNotes
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import plain, remark
from hook_bridge_runner.harnesses.adapter import Adapter

_NOTE = "stronger."
"""Sets the stronger file's undo notes apart from the other's."""


class StrongerFile(JsonFile):
    def __init__(self, path: Path, adapter: Adapter, config: Config, undo_notes: UndoNotes) -> None:
        self._all_notes = undo_notes
        own = {k.removeprefix(_NOTE): v for k, v in undo_notes.items() if k.startswith(_NOTE)}
        super().__init__(path, adapter, config.model_copy(update={"events_key": ""}), own)
        self.events = set(self._document.root.value)
        if config.events_key in self.events:
            cause = f"{adapter.title} reads no events under `{config.events_key}` here"
            text = f"{path}: {cause}. They must stand at the top level."
            self.warnings.append(plain(text, "entry-skipped"))

    def change(self) -> atomic.Change:
        change = super().change()
        for key in [each for each in self._all_notes if each.startswith(_NOTE)]:
            del self._all_notes[key]
        self._all_notes |= {_NOTE + key: each for key, each in self._undo_notes.items()}
        return change


class OverriddenFile(JsonFile):
    """Its `entries` are those that still run. Ours among the others are taken out."""

    def __init__(
        self,
        path: Path,
        adapter: Adapter,
        config: Config,
        undo_notes: UndoNotes,
        stronger: StrongerFile,
    ) -> None:
        super().__init__(path, adapter, config, undo_notes)
        self._stronger = stronger
        copied = {each.entry.key for each in stronger.entries}
        for located in [each for each in self.entries if each.entry.event in stronger.events]:
            self.entries.remove(located)
            if located.entry.call:
                self.remove(located)
            elif located.entry.key not in copied:
                text = "{file}: {hook} never runs, because {other} has that event too."
                self.warnings.append(
                    remark(
                        text, located.entry, code="entry-skipped", file=path, other=stronger.path
                    )
                )

    def add(self, entries: Sequence[NativeEntry]) -> None:
        taken_over = self._stronger.events
        self._stronger.add([each for each in entries if each.event in taken_over])
        super().add([each for each in entries if each.event not in taken_over])

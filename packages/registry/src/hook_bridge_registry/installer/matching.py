"""Matches the entries in one harness's files with the entries that the registry asks for."""

from collections.abc import Sequence

from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.survey import KnownEntry, Survey
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_registry.translate.rendering import Rendering


class Matching:
    """Sorts a harness's entries by what each stands for. It edits no file."""

    def __init__(self, harness: Harness, survey: Survey, renderings: Sequence[Rendering]) -> None:
        self.written: list[NativeEntry] = []
        """Our entries, which the receipt is to list."""
        self.adopted: list[NativeEntry] = []
        """The user's entries that stand for a declared hook."""
        self.edited: list[LocatedEntry] = []
        """The entries that were edited by hand since we wrote or adopted them."""
        self.foreign: list[LocatedEntry] = []
        """The user's entries that stand for no declared hook."""
        self.missing = {entry.key: (entry, each) for each in renderings for entry in each.entries}
        """By key: each rendered entry for which no entry in the files stands."""
        self.replaced_by_adoption: set[Rendering] = set()
        """The renderings that are not written, because the user's own entry stands for them."""
        self._harness = harness
        self._by_key = dict(self.missing)
        self._by_identity = {
            each.declaration.identity: each for each in renderings if each.declaration
        }

        self.stale = [
            located
            for located, known in survey.known.items()
            if not self._claim(located.entry, is_ours=not known.adopted)
        ]
        """The entries that we wrote or adopted, and that the registry no longer asks for."""
        unmatched = [each for each in survey.unknown if not self._claim(each.entry, is_ours=False)]
        edits = survey.edits(unmatched)
        for located, known in edits.items():
            self._leave_edited(located, known)
        for located in unmatched:
            if located.entry.calls_launcher:
                self._leave_edited_call(located)
            elif located not in edits:
                self.foreign.append(located)

    def is_rendered(self, entry: NativeEntry) -> bool:
        return entry.key in self._by_key

    def count_as_written(self, entry: NativeEntry) -> None:
        """Note that the files have, or are about to get, a missing entry."""
        del self.missing[entry.key]
        self.written.append(entry)

    def count_as_adopted(self, entry: NativeEntry, rendering: Rendering) -> None:
        """Let the user's own `entry` stand for a hook, which then gets no entry of ours."""
        self.adopted.append(entry)
        self.replaced_by_adoption.add(rendering)
        for each in rendering.entries:
            self.missing.pop(each.key, None)

    def _claim(self, entry: NativeEntry, *, is_ours: bool) -> bool:
        """Count `entry` for the hook that it stands for. Returns False if there is none."""
        if entry.call or is_ours:
            if is_missing := entry.key in self.missing:
                self.count_as_written(entry)
            return is_missing
        exact, hook = self._by_key.get(entry.key), to_declaration(self._harness, entry)
        rendering = exact[1] if exact else self._by_identity.get(hook.identity if hook else "")
        if rendering is not None:
            self.count_as_adopted(entry, rendering)
        return rendering is not None

    def _leave_edited(self, located: LocatedEntry, known: KnownEntry) -> None:
        if self._claim(known.entry, is_ours=not known.adopted):
            self.edited.append(located)
        elif known.adopted:
            self.foreign.append(located)
        else:  # the hook is no longer declared, but the user's edit is not ours to remove
            self.edited.append(located)
            self.written.append(known.entry)

    def _leave_edited_call(self, located: LocatedEntry) -> None:
        """Let an edited entry that calls the launcher stand in for its unedited original."""
        self.edited.append(located)
        edited = located.entry
        for entry, _ in self.missing.values():
            is_same = (
                entry.subject == edited.subject if edited.call else entry.command in edited.command
            )
            if entry.call and entry.event == edited.event and is_same:
                self.count_as_written(entry)
                return

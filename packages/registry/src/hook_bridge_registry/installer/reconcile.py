"""Brings one harness's files in line with what is wanted, touching only what is ours."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from hook_bridge_registry._generated.receipt import HarnessReceipt
from hook_bridge_registry.files import merge_conflicts
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.survey import KnownEntry, Survey
from hook_bridge_registry.model.entries import LocatedEntry, NativeEntry, NativeFile, OwnFile
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_registry.translate.rendering import Rendering
from hook_bridge_registry.translate.scripts_to_native import unwrapped_entry
from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses.links import Json


class Reconciliation:
    """Edits the files in memory. `keep_adopted` is for when we leave a harness."""

    def __init__(
        self,
        harness: Harness,
        own: OwnFile,
        files: Sequence[NativeFile],
        wanted: Sequence[Rendering],
        receipt: HarnessReceipt,
        declared_groups: Sequence[Json],
        *,
        keep_adopted: bool = False,
    ) -> None:
        self.written: list[NativeEntry] = []
        self.adopted: list[NativeEntry] = []
        self.edited: list[LocatedEntry] = []
        self.foreign: list[LocatedEntry] = []
        self.overwritten: list[NativeEntry] = []
        """The user's own entries, as they were before they followed an edit in the registry."""
        self.has_replaced = False
        """Whether an entry that was there has got another text."""
        self.changed: list[str] = []
        """What the files lacked or had too much of."""
        self._harness = harness
        self._missing = {entry.key: (entry, each) for each in wanted for entry in each.entries}
        self._by_key = dict(self._missing)
        self._by_identity = {each.declaration.identity: each for each in wanted if each.declaration}
        self._adopting: set[Rendering] = set()

        self._declared_groups = declared_groups
        self.warnings: list[str] = []

        self._survey = survey = Survey(harness, files, receipt)
        self._settle_conflict(own)
        stale = [f for f, known in survey.known.items() if not self._claim(f.entry, known.adopted)]
        strangers = [each for each in survey.unknown if not self._claim(each.entry, None)]
        edits = survey.edits(strangers)
        for located, known in edits.items():
            self._leave_edited(located, known)
        for located in strangers:
            if located.entry.calls_launcher:
                self._leave_edited_call(located)
            elif located not in edits:
                self.foreign.append(located)
        adopted = {located for located, known in survey.known.items() if known.adopted}
        if keep_adopted:
            stale = [each for each in stale if each not in adopted]
        self._follow(own, stale, adopted)
        self.warnings += [
            line for each in wanted if each not in self._adopting for line in each.warnings
        ]

    def _settle_conflict(self, own: OwnFile) -> None:
        """A merge conflict among our own entries ends once they are written anew."""
        if own.disputed is None:
            return
        if not all(self._survey.is_ours(each) or each.key in self._by_key for each in own.disputed):
            raise merge_conflicts.error(own.path)
        self.changed.append(f"{self._harness.scope.name(own.path)} has a merge conflict")

    def _claim(self, entry: NativeEntry, adopted: bool | None) -> bool:
        """Count `entry` for the hook that wants it, if one does. `adopted` is None if unnoted."""
        exact = self._by_key.get(entry.key)
        if entry.call or adopted is False:
            if exact is None or entry.key not in self._missing:
                return False
            del self._missing[entry.key]
            self.written.append(entry)
            return True
        declaration = to_declaration(self._harness, entry)
        wanted = (
            exact[1]
            if exact
            else self._by_identity.get(declaration.identity if declaration else "")
        )
        if wanted is None:
            return False
        self._settle(wanted)
        self.adopted.append(entry)
        return True

    def _settle(self, wanted: Rendering) -> None:
        """The user's own entry stands for this hook, so it gets none of ours."""
        self._adopting.add(wanted)
        for entry in wanted.entries:
            self._missing.pop(entry.key, None)

    def _leave_edited(self, located: LocatedEntry, known: KnownEntry) -> None:
        if self._claim(known.entry, known.adopted):
            self.edited.append(located)
        elif known.adopted:
            self.foreign.append(located)
        else:  # no longer wanted, and still not ours to remove
            self.edited.append(located)
            self.written.append(known.entry)

    def _leave_edited_call(self, located: LocatedEntry) -> None:
        """An edited entry that calls the launcher stands in for the one that it was made from."""
        self.edited.append(located)
        edited = located.entry
        for entry, _ in self._missing.values():
            is_same = (
                entry.subject == edited.subject if edited.call else entry.command in edited.command
            )
            if entry.call and entry.event == edited.event and is_same:
                self.written.append(self._missing.pop(entry.key)[0])
                return

    def _remove(self, located: LocatedEntry) -> None:
        """Take an entry out. Its group stays if it has a field of which there is no other copy."""
        known = [self._survey.known[located].entry.group, *self._declared_groups]
        fields = located.entry.group.items()
        has_new_field = not all(any(field in group.items() for group in known) for field in fields)
        located.file.remove(located, keep_group=has_new_field)

    def _was_removed_on_purpose(self, located: LocatedEntry) -> bool:
        """Whether an adopted hook has left the registry by `hooks remove`, or after a commit.

        If not, git may have thrown its declaration away, and the entry is the last copy.
        """
        if self._survey.known[located].removed:
            return True
        hook = to_declaration(self._harness, located.entry)
        text = json.dumps(hook.command, ensure_ascii=False) if hook and hook.command else None
        log = "log", "-1", "--format=%h", f"-S{text}", "--", "agnos.json"
        return bool(text and self._harness.scope.git(*log))

    def _follow(self, own: OwnFile, stale: list[LocatedEntry], adopted: set[LocatedEntry]) -> None:
        """Change stale entries into missing ones where they pair up; remove or add the rest."""
        pairings: tuple[Callable[[NativeEntry], object], ...] = (
            lambda entry: (entry.event, entry.subject),
            lambda entry: (entry.event, None if matches_all(entry.matcher) else entry.matcher),
        )
        added: list[NativeEntry] = []
        for pairing in pairings:
            waiting: dict[object, list[LocatedEntry]] = defaultdict(list)
            for located in reversed(stale):
                if located.entry.subject or pairing is pairings[0]:
                    waiting[pairing(located.entry)].append(located)
            for entry, wanted in list(self._missing.values()):
                partners = waiting.get(pairing(entry)) if entry.key in self._missing else None
                if not partners or bool(partners[-1].entry.subject) != bool(entry.subject):
                    continue
                stale.remove(located := partners.pop())
                if located in adopted and wanted.declaration:
                    self._settle(wanted)
                    self.overwritten.append(located.entry)
                    self.adopted.append(
                        entry := unwrapped_entry(self._harness, wanted.declaration, entry.event)
                    )
                else:
                    self.written.append(self._missing.pop(entry.key)[0])
                self.changed.append(f"{entry} is out of date")
                self.has_replaced = True
                if not located.file.replace(located, entry):
                    self._remove(located)
                    added.append(entry)
        for located in stale:
            if located in adopted and not self._was_removed_on_purpose(located):
                self.foreign.append(located)
                self.warnings.append(
                    f"your own {located.entry} is no longer in agnos.json, and is left where it "
                    "is. Delete it there, or run `hook-bridge import` to declare it again."
                )
                continue
            self.changed.append(f"{located.entry} is no longer declared")
            self._remove(located)
        missing = [entry for entry, _ in self._missing.values()]
        self.changed += [f"{entry} is missing" for entry in missing]
        self.written += missing
        own.add(added + missing)

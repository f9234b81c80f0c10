"""Brings one harness's files in line with what is wanted, touching only what is ours."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from hook_bridge_registry._generated.receipt import HarnessReceipt
from hook_bridge_registry.files import merge_conflicts
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.survey import Noted, Survey
from hook_bridge_registry.model.entries import Entry, Found, NativeFile, OwnFile
from hook_bridge_registry.translate.from_native import lift
from hook_bridge_registry.translate.scripts_to_native import as_it_is
from hook_bridge_registry.translate.wanted import Wanted
from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses.links import Json


class Reconciliation:
    """Edits the files in memory. `keep_adopted` is for when we leave a harness."""

    def __init__(
        self,
        harness: Harness,
        own: OwnFile,
        files: Sequence[NativeFile],
        wanted: Sequence[Wanted],
        receipt: HarnessReceipt,
        declared_groups: Sequence[Json],
        *,
        keep_adopted: bool = False,
    ) -> None:
        self.written: list[Entry] = []
        self.adopted: list[Entry] = []
        self.edited: list[Found] = []
        self.foreign: list[Found] = []
        self.overwritten: list[Entry] = []
        """The user's own entries, as they were before they followed an edit in the registry."""
        self.has_replaced = False
        """Whether an entry that was there has got another text."""
        self.changed: list[str] = []
        """What the files lacked or had too much of."""
        self._harness = harness
        self._missing = {entry.key: (entry, each) for each in wanted for entry in each.entries}
        self._by_key = dict(self._missing)
        self._by_identity = {each.declaration.identity: each for each in wanted if each.declaration}
        self._adopting: set[Wanted] = set()

        self._declared_groups = declared_groups
        self.warnings: list[str] = []

        self._survey = survey = Survey(harness, files, receipt)
        self._settle_conflict(own)
        stale = [f for f, noted in survey.noted.items() if not self._claim(f.entry, noted.adopted)]
        strangers = [each for each in survey.unknown if not self._claim(each.entry, None)]
        edits = survey.edits(strangers)
        for found, noted in edits.items():
            self._leave_edited(found, noted)
        for found in strangers:
            if found.entry.is_launching:
                self._leave_edited_call(found)
            elif found not in edits:
                self.foreign.append(found)
        adopted = {found for found, noted in survey.noted.items() if noted.adopted}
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

    def _claim(self, entry: Entry, adopted: bool | None) -> bool:
        """Count `entry` for the hook that wants it, if one does. `adopted` is None if unnoted."""
        exact = self._by_key.get(entry.key)
        if entry.call or adopted is False:
            if exact is None or entry.key not in self._missing:
                return False
            del self._missing[entry.key]
            self.written.append(entry)
            return True
        lifted = lift(self._harness, entry)
        wanted = exact[1] if exact else self._by_identity.get(lifted.identity if lifted else "")
        if wanted is None:
            return False
        self._settle(wanted)
        self.adopted.append(entry)
        return True

    def _settle(self, wanted: Wanted) -> None:
        """The user's own entry stands for this hook, so it gets none of ours."""
        self._adopting.add(wanted)
        for entry in wanted.entries:
            self._missing.pop(entry.key, None)

    def _leave_edited(self, found: Found, noted: Noted) -> None:
        if self._claim(noted.entry, noted.adopted):
            self.edited.append(found)
        elif noted.adopted:
            self.foreign.append(found)
        else:  # no longer wanted, and still not ours to remove
            self.edited.append(found)
            self.written.append(noted.entry)

    def _leave_edited_call(self, found: Found) -> None:
        """An edited entry that calls the launcher stands in for the one that it was made from."""
        self.edited.append(found)
        edited = found.entry
        for entry, _ in self._missing.values():
            is_same = (
                entry.subject == edited.subject if edited.call else entry.command in edited.command
            )
            if entry.call and entry.event == edited.event and is_same:
                self.written.append(self._missing.pop(entry.key)[0])
                return

    def _remove(self, found: Found) -> None:
        """Take an entry out. Its group stays if it has a field of which there is no other copy."""
        known = [self._survey.noted[found].entry.group, *self._declared_groups]
        fields = found.entry.group.items()
        has_new_field = not all(any(field in group.items() for group in known) for field in fields)
        found.file.remove(found, keep_group=has_new_field)

    def _was_removed_on_purpose(self, found: Found) -> bool:
        """Whether an adopted hook has left the registry by `hooks remove`, or after a commit.

        If not, git may have thrown its declaration away, and the entry is the last copy.
        """
        if self._survey.noted[found].removed:
            return True
        hook = lift(self._harness, found.entry)
        text = json.dumps(hook.command, ensure_ascii=False) if hook and hook.command else None
        log = "log", "-1", "--format=%h", f"-S{text}", "--", "agnos.json"
        return bool(text and self._harness.scope.git(*log))

    def _follow(self, own: OwnFile, stale: list[Found], adopted: set[Found]) -> None:
        """Change stale entries into missing ones where they pair up; remove or add the rest."""
        pairings: tuple[Callable[[Entry], object], ...] = (
            lambda entry: (entry.event, entry.subject),
            lambda entry: (entry.event, None if matches_all(entry.matcher) else entry.matcher),
        )
        added: list[Entry] = []
        for pairing in pairings:
            waiting: dict[object, list[Found]] = defaultdict(list)
            for found in reversed(stale):
                if found.entry.subject or pairing is pairings[0]:
                    waiting[pairing(found.entry)].append(found)
            for entry, wanted in list(self._missing.values()):
                partners = waiting.get(pairing(entry)) if entry.key in self._missing else None
                if not partners or bool(partners[-1].entry.subject) != bool(entry.subject):
                    continue
                stale.remove(found := partners.pop())
                if found in adopted and wanted.declaration:
                    self._settle(wanted)
                    self.overwritten.append(found.entry)
                    self.adopted.append(
                        entry := as_it_is(self._harness, wanted.declaration, entry.event)
                    )
                else:
                    self.written.append(self._missing.pop(entry.key)[0])
                self.changed.append(f"{entry} is out of date")
                self.has_replaced = True
                if not found.file.replace(found, entry):
                    self._remove(found)
                    added.append(entry)
        for found in stale:
            if found in adopted and not self._was_removed_on_purpose(found):
                self.foreign.append(found)
                self.warnings.append(
                    f"your own {found.entry} is no longer in agnos.json, and is left where it is. "
                    "Delete it there, or run `hook-bridge import` to declare it again."
                )
                continue
            self.changed.append(f"{found.entry} is no longer declared")
            self._remove(found)
        missing = [entry for entry, _ in self._missing.values()]
        self.changed += [f"{entry} is missing" for entry in missing]
        self.written += missing
        own.add(added + missing)

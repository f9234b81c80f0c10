"""Edits one harness's files, in memory, until they have the entries that the registry asks for."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from hook_bridge_registry._generated.receipt import HarnessReceipt
from hook_bridge_registry.files import merge_conflicts
from hook_bridge_registry.harnesses import windows_shells
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.installer.matching import Matching
from hook_bridge_registry.installer.survey import Survey
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import Remark, plain, remark
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_registry.translate.rendering import Rendering
from hook_bridge_registry.translate.scripts_to_native import unwrapped_entry
from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses.links import Json


class Reconciliation:
    """Replaces, removes and adds entries, and touches only those that we wrote or adopted.

    `keep_adopted` leaves every adopted entry alone, as when we take our entries out of a harness.
    """

    def __init__(
        self,
        files: HarnessFiles,
        renderings: Sequence[Rendering],
        receipt: HarnessReceipt,
        declared_groups: Sequence[Json],
        *,
        keep_adopted: bool = False,
    ) -> None:
        self.files = files
        self.overwritten: list[NativeEntry] = []
        """The user's own entries, as they were before they followed an edit in the registry."""
        self.has_replaced = False
        """Whether an existing entry has got another text, for this system."""
        self.changed: list[Remark] = []
        """What was missing from the files, out of date in them, or left over in them."""
        self.warnings: list[Remark] = []
        self._harness = files.harness
        self._declared_groups = declared_groups
        self._survey = Survey(files, receipt)
        self.matching = Matching(self._harness, self._survey, renderings)
        """What each entry stands for, once the edits are made."""

        self._settle_merge_conflict()
        stale = [e for e in self.matching.stale if not (keep_adopted and self._is_adopted(e))]
        moved = self._replace_stale(stale)
        self._remove_stale(stale)
        self._add_missing(moved)
        for each in renderings:
            if each not in self.matching.replaced_by_adoption:
                self.warnings += each.warnings

    def _is_adopted(self, located: LocatedEntry) -> bool:
        return self._survey.known[located].adopted

    def _settle_merge_conflict(self) -> None:
        """Accept a merge conflict only among our own entries, which are then written anew."""
        own = self.files.own
        if own.disputed is None:
            return
        if not all(self._survey.is_ours(e) or self.matching.is_rendered(e) for e in own.disputed):
            raise merge_conflicts.error(own.path)
        self.changed.append(plain(f"{self._harness.scope.name(own.path)} has a merge conflict."))

    def _replace_stale(self, stale: list[LocatedEntry]) -> list[NativeEntry]:
        """Turn stale entries into missing ones that have their subject, or else their matcher.

        Each entry that is replaced leaves `stale`. Returns the new entries that could not take the
        old entry's place, and so must be added.
        """
        pairings: tuple[Callable[[NativeEntry], object], ...] = (
            lambda entry: (entry.event, entry.subject),
            lambda entry: (entry.event, None if matches_all(entry.matcher) else entry.matcher),
        )
        missing, moved = self.matching.missing, []
        for pairing in pairings:
            waiting: dict[object, list[LocatedEntry]] = defaultdict(list)
            for located in reversed(stale):
                if located.entry.subject or pairing is pairings[0]:
                    waiting[pairing(located.entry)].append(located)
            for entry, rendering in list(missing.values()):
                partners = waiting.get(pairing(entry)) if entry.key in missing else None
                if not partners or bool(partners[-1].entry.subject) != bool(entry.subject):
                    continue
                stale.remove(located := partners.pop())
                if self._is_adopted(located) and rendering.declaration:
                    entry = unwrapped_entry(self._harness, rendering.declaration, entry.event)
                    self.matching.count_as_adopted(entry, rendering)
                    self.overwritten.append(located.entry)
                else:
                    self.matching.count_as_written(entry)
                self.changed.append(remark("{hook} is out of date.", entry))
                self.has_replaced |= self._as_run(located.entry) != self._as_run(entry)
                if not located.file.replace(located, entry):
                    self._remove(located)
                    moved.append(entry)
        return moved

    def _as_run(self, entry: NativeEntry) -> object:
        """An entry without its field for Windows, unless that is what runs here."""
        unused = windows_shells.unused_field(self._harness.config)
        return entry.matcher, {key: value for key, value in entry.handler.items() if key != unused}

    def _remove_stale(self, stale: list[LocatedEntry]) -> None:
        for located in stale:
            if self._is_adopted(located) and not self._was_removed_on_purpose(located):
                self.matching.foreign.append(located)
                text = (
                    "your own {hook} is no longer in agnos.json, and is left where it is. "
                    "Delete it there, or run `hook-bridge import` to declare it again."
                )
                self.warnings.append(remark(text, located.entry))
            else:
                self.changed.append(remark("{hook} is no longer declared.", located.entry))
                self._remove(located)

    def _add_missing(self, moved: list[NativeEntry]) -> None:
        missing = [entry for entry, _ in self.matching.missing.values()]
        for entry in missing:
            self.matching.count_as_written(entry)
            self.changed.append(remark("{hook} is missing.", entry))
        self.files.own.add(moved + missing)

    def _remove(self, located: LocatedEntry) -> None:
        """Take an entry out. Its group stays if the group holds the only copy of some field."""
        known = [self._survey.known[located].entry.group, *self._declared_groups]
        fields = located.entry.group.items()
        has_new_field = not all(any(field in group.items() for group in known) for field in fields)
        located.file.remove(located, keep_group=has_new_field)

    def _was_removed_on_purpose(self, located: LocatedEntry) -> bool:
        """Whether an adopted hook has left the registry by `hooks remove`, or after a commit.

        Otherwise git may have thrown the declaration away, and the entry may be the last copy.
        """
        if self._survey.known[located].removed:
            return True
        hook = to_declaration(self._harness, located.entry)
        text = json.dumps(hook.command, ensure_ascii=False) if hook and hook.command else None
        log = "log", "-1", "--format=%h", f"-S{text}", "--", "agnos.json"
        return bool(text and self._harness.scope.git(*log))

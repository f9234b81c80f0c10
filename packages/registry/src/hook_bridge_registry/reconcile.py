"""Brings one harness's files in line with what is wanted, touching only what is ours."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hook_bridge_registry._generated.receipt import EntryReceipt, HarnessReceipt
from hook_bridge_registry.entries import Entry, Found, NativeFile, OwnFile
from hook_bridge_registry.harness import Harness
from hook_bridge_registry.lift import lift
from hook_bridge_registry.render_scripts import as_it_is
from hook_bridge_registry.wanted import Wanted
from hook_bridge_runner.matchers import matches_all

_ALIKE = 0.7


class Noted(NamedTuple):
    """An entry in the receipt."""

    entry: Entry
    adopted: bool
    pending: bool = False


class Survey:
    """Who owns each entry that is there, by the receipt."""

    def __init__(self, files: Sequence[NativeFile], receipt: HarnessReceipt) -> None:
        notes: dict[str, list[Noted]] = defaultdict(list)
        for adopted, rows in ((False, receipt.written), (True, receipt.adopted)):
            for row in rows:
                entry = Entry(row.event, row.matcher, row.handler)
                notes[entry.key].append(Noted(entry, adopted, row.pending))
        self.noted: dict[Found, Noted] = {}
        self.unknown: list[Found] = []
        for found in (each for file in files for each in file.found):
            if waiting := notes.get(found.entry.key):
                self.noted[found] = waiting.pop()
            else:
                self.unknown.append(found)
        self.gone = [each for waiting in notes.values() for each in waiting if not each.pending]

    def edits(self, strangers: Sequence[Found]) -> dict[Found, Noted]:
        """Those of `strangers` that are a noted entry, changed by hand."""
        edited: dict[Found, Noted] = {}
        for noted in self.gone:
            free = [f for f in strangers if f.entry.event == noted.entry.event and f not in edited]
            same = (f for f in free if f.entry.subject == noted.entry.subject)
            alike = (f for f in free if _alike(f.entry, noted.entry))
            if found := next(same, None) or next(alike, None):
                edited[found] = noted
        return edited


def _alike(new: Entry, old: Entry) -> bool:
    if new.call and old.call:  # else the long, common part of two launcher commands would decide
        first, second = new.subject, old.subject
    else:
        first, second = new.command, old.command
    if not first or not second:
        return False
    matcher = SequenceMatcher(None, first[:2000], second[:2000], autojunk=False)
    return second in first or (matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE)


class Reconciliation:
    """Edits the files in memory. `keep_adopted` is for when we leave a harness."""

    def __init__(
        self,
        harness: Harness,
        own: OwnFile,
        files: Sequence[NativeFile],
        wanted: Sequence[Wanted],
        receipt: HarnessReceipt,
        *,
        keep_adopted: bool = False,
    ) -> None:
        self.written: list[Entry] = []
        self.adopted: list[Entry] = []
        self.edited: list[Found] = []
        self.foreign: list[Found] = []
        self.changed: list[str] = []
        """What the files lacked or had too much of."""
        self._harness = harness
        self._missing = {entry.key: (entry, each) for each in wanted for entry in each.entries}
        self._by_key = dict(self._missing)
        self._by_identity = {each.declaration.identity: each for each in wanted if each.declaration}
        self._adopting: set[Wanted] = set()

        survey = Survey(files, receipt)
        stale = [f for f, noted in survey.noted.items() if not self._claim(f.entry, noted.adopted)]
        strangers = [each for each in survey.unknown if not self._claim(each.entry, None)]
        edits = survey.edits(strangers)
        for found, noted in edits.items():
            self._leave_edited(found, noted)
        for found in strangers:
            if found not in edits:
                (stale if found.entry.call else self.foreign).append(found)
        adopted = {found for found, noted in survey.noted.items() if noted.adopted}
        if keep_adopted:
            stale = [each for each in stale if each not in adopted]
        self._follow(own, stale, adopted)
        self.warnings = [
            line for each in wanted if each not in self._adopting for line in each.warnings
        ]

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
                    self.adopted.append(
                        entry := as_it_is(self._harness, wanted.declaration, entry.event)
                    )
                else:
                    self.written.append(self._missing.pop(entry.key)[0])
                self.changed.append(f"{entry} is out of date")
                if not found.file.replace(found, entry):
                    found.file.remove(found)
                    added.append(entry)
        for found in stale:
            self.changed.append(f"{found.entry} is no longer declared")
            found.file.remove(found)
        missing = [entry for entry, _ in self._missing.values()]
        self.changed += [f"{entry} is missing" for entry in missing]
        self.written += missing
        own.add(added + missing)


def rows(entries: Sequence[Entry], *, pending: bool = False) -> list[EntryReceipt]:
    return [
        EntryReceipt(event=each.event, matcher=each.matcher, handler=each.handler, pending=pending)
        for each in sorted(entries, key=lambda each: each.key)
    ]

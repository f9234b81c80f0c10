"""Tells from the receipt whether each entry in a harness's files is ours, adopted or unknown."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from hook_bridge_registry._generated.receipt import EntryReceipt, HarnessReceipt
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.translate.rendering import is_bridge_entry

_ALIKE = 0.7


class KnownEntry(NamedTuple):
    """An entry that we wrote or adopted, in the form that it had then."""

    entry: NativeEntry
    adopted: bool
    pending: bool = False
    removed: bool = False


class Survey:
    """`known` has the entries that we wrote or adopted, and `unknown` has all others."""

    def __init__(self, files: HarnessFiles, receipt: HarnessReceipt) -> None:
        self._harness, self._wrapped = files.harness, set(receipt.wrapped)
        self._written = set[str]()
        notes: dict[str, list[KnownEntry]] = defaultdict(list)
        for adopted, listed in ((False, receipt.written), (True, receipt.adopted)):
            for row in listed:
                entry = NativeEntry(row.event, row.matcher, row.handler, row.group)
                notes[entry.key].append(KnownEntry(entry, adopted, row.pending, row.removed))
                if not adopted:
                    self._written.add(entry.key)
        self.known: dict[LocatedEntry, KnownEntry] = {}
        self.unknown: list[LocatedEntry] = []
        for located in files.entries:
            if waiting := notes.get(located.entry.key):
                self.known[located] = waiting.pop()
            elif located.entry.call and self.is_ours(located.entry):
                self.known[located] = KnownEntry(replace(located.entry, group={}), adopted=False)
            else:
                self.unknown.append(located)
        left = (each for waiting in notes.values() for each in waiting)
        self.gone = [each for each in left if not each.pending and not each.entry.call]
        """The receipt's entries that the files no longer have."""

    def is_ours(self, entry: NativeEntry) -> bool:
        """Whether `install` wrote exactly this entry."""
        is_in_receipt = entry.key in self._written or entry.digest in self._wrapped
        return is_in_receipt or is_bridge_entry(self._harness, entry)

    def edits(self, strangers: Sequence[LocatedEntry]) -> dict[LocatedEntry, KnownEntry]:
        """Pair each of `strangers` that is a hand-edited known entry with that known entry."""
        edited: dict[LocatedEntry, KnownEntry] = {}
        strangers = [each for each in strangers if not each.entry.calls_launcher]
        for known in self.gone:
            free = [f for f in strangers if f.entry.event == known.entry.event and f not in edited]
            same = (f for f in free if f.entry.subject == known.entry.subject)
            alike = (f for f in free if _alike(f.entry, known.entry))
            if located := next(same, None) or next(alike, None):
                edited[located] = known
        return edited


def _alike(new: NativeEntry, old: NativeEntry) -> bool:
    first, second = new.command, old.command
    if not first or not second:
        return False
    matcher = SequenceMatcher(None, first[:2000], second[:2000], autojunk=False)
    return second in first or (matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE)


def entry_receipts(entries: Sequence[NativeEntry], *, pending: bool = False) -> list[EntryReceipt]:
    """The receipt's rows for the entries that do not call the launcher."""
    return [
        EntryReceipt(
            event=each.event,
            matcher=each.matcher,
            handler=each.handler,
            group=each.group,
            pending=pending,
        )
        for each in sorted(entries, key=lambda each: each.key)
        if not each.call
    ]


def wrapped_digests(entries: Sequence[NativeEntry]) -> list[str]:
    """The receipt's digests of the entries that wrap a native script."""
    return sorted({each.digest for each in entries if each.call and each.call.script})

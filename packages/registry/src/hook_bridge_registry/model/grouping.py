"""Joins the remarks that differ only in their hook or their harness into one line."""

from collections.abc import Iterable, Sequence

from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Finding, Level, Problem
from hook_bridge_registry.model.remarks import Remark


def group_remarks(remarks: Iterable[Remark]) -> list[str]:
    """One line for each set of alike remarks, which names all of their hooks and harnesses."""
    alike: dict[tuple[object, ...], list[Remark]] = {}
    for each in {str(each): each for each in remarks}.values():
        alike.setdefault((bool(each.harness), each.template, each.values), []).append(each)
    return [_line(each) for group in alike.values() for each in _by_hooks(group)]


def group_problems(problems: Iterable[Problem]) -> list[Finding]:
    """Join in the same way the problems that have one level, one code and one fix."""
    kinds: dict[tuple[Level, str, str], list[Remark]] = {}
    for each in problems:
        kinds.setdefault((each.level, each.code, each.fix), []).append(each.remark)
    return [
        Finding(level, code, line, fix)
        for (level, code, fix), remarks in kinds.items()
        for line in group_remarks(remarks)
    ]


def listed(names: Iterable[str]) -> str:
    """The names as a sentence lists them: `a, b and c`."""
    *first, last = dict.fromkeys(names)
    return f"{', '.join(first)} and {last}" if first else last


def _by_hooks(remarks: list[Remark]) -> Iterable[list[Remark]]:
    """Only harnesses with the same hooks share a line, so that the line is true of each."""
    by_harness: dict[str, list[Remark]] = {}
    for each in remarks:
        by_harness.setdefault(each.harness, []).append(each)
    by_hooks: dict[frozenset[str], list[Remark]] = {}
    for own in by_harness.values():
        by_hooks.setdefault(frozenset(str(each.hook) for each in own), []).extend(own)
    return by_hooks.values()


def _subject(remarks: Sequence[Remark]) -> str:
    """Several entries of ours are named once, by their events."""
    hooks = {str(each.hook): each.hook for each in remarks}
    names = list(hooks)
    ours = {n: e.event for n, e in hooks.items() if isinstance(e, NativeEntry) and not e.subject}
    if len(ours) > 1:
        names = [f"our entries on {listed(ours.values())}", *(n for n in names if n not in ours)]
    return f"each of {listed(names)}" if len(hooks) > 1 else names[0]


def _line(remarks: Sequence[Remark]) -> str:
    first = remarks[0]
    if len(remarks) == 1:
        return str(first)
    harnesses = listed(each.harness for each in remarks)
    text = f"{harnesses}{': ' * bool(harnesses)}{first.text(_subject(remarks), 'the harness')}"
    reasons: dict[str, list[str]] = {}
    for each in remarks:
        reasons.setdefault(each.reason, []).append(each.harness)
    if len(reasons) == 1:
        return f"{text}: {first.reason}" if first.reason else text
    return f"{text}:" + "".join(f"\n  - {listed(whose)}: {why}" for why, whose in reasons.items())

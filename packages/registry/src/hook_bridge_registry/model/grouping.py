"""Says once what was said of several hooks or harnesses, and names them all."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hook_bridge_registry.model.findings import Finding
from hook_bridge_runner.harnesses import ADAPTERS

_TITLES = [each.title for each in ADAPTERS.values()]
# A hook or an entry, as `str` gives it.
_HOOK = re.compile(r"(?:`[^`]*`|the \w+ handler|our entry) on \w+(?:\.\w+)*")
_DEGRADATION = re.compile(r"( becomes \w+): (.*)", re.DOTALL)


class _Remark(NamedTuple):
    """One line, taken apart. A part that the line lacks is empty."""

    harness: str
    before: str
    hook: str
    after: str
    reason: str
    """Why a verdict degrades, which differs from one harness to the next."""
    line: str


def group_lines(lines: Iterable[str]) -> list[str]:
    """Join the warnings that differ only in their hook, or in the harness that they start with."""
    alike: dict[tuple[object, ...], list[_Remark]] = {}
    for each in map(_take_apart, dict.fromkeys(lines)):
        key = bool(each.harness), each.before, bool(each.hook), each.after
        alike.setdefault(key, []).append(each)
    return [_put_together(each) for remarks in alike.values() for each in _by_hooks(remarks)]


def group_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Join in the same way the findings that have one level, one code and one fix."""
    messages: dict[Finding, list[str]] = {}
    for each in findings:
        messages.setdefault(each._replace(message=""), []).append(each.message)
    return [
        kind._replace(message=line)
        for kind, lines in messages.items()
        for line in group_lines(lines)
    ]


def listed(names: Iterable[str]) -> str:
    """The names as a sentence lists them: `a, b and c`."""
    *first, last = dict.fromkeys(names)
    return f"{', '.join(first)} and {last}" if first else last


def _take_apart(line: str) -> _Remark:
    harness, _, text = line.partition(": ")
    if harness not in _TITLES:
        harness, text = "", line
    if (hook := _HOOK.search(text)) is None:
        return _Remark(harness, text, "", "", "", line)
    after, reason = text[hook.end() :], ""
    if degradation := _DEGRADATION.fullmatch(after):
        after, reason = degradation.groups()
    after = after.replace(harness, "the harness") if harness else after
    return _Remark(harness, text[: hook.start()], hook[0], after, reason, line)


def _by_hooks(remarks: list[_Remark]) -> Iterable[list[_Remark]]:
    """Only harnesses with the same hooks share a line, so that all that it says is true."""
    by_harness: dict[str, list[_Remark]] = {}
    for each in remarks:
        by_harness.setdefault(each.harness, []).append(each)
    by_hooks: dict[frozenset[str], list[_Remark]] = {}
    for own in by_harness.values():
        by_hooks.setdefault(frozenset(each.hook for each in own), []).extend(own)
    return by_hooks.values()


def _put_together(remarks: Sequence[_Remark]) -> str:
    first = remarks[0]
    if len(remarks) == 1:
        return first.line
    harnesses = listed(each.harness for each in remarks)
    hooks = listed(each.hook for each in remarks)
    subject = hooks if hooks == first.hook else f"each of {hooks}"
    text = f"{harnesses}{': ' * bool(harnesses)}{first.before}{subject}{first.after}"
    reasons: dict[str, list[str]] = {}
    for each in remarks:
        reasons.setdefault(each.reason, []).append(each.harness)
    if len(reasons) == 1:
        return f"{text}: {first.reason}" if first.reason else text
    return f"{text}:" + "".join(f"\n  - {listed(whose)}: {why}" for why, whose in reasons.items())

"""Modes, by which a registry tunes what its rules, guards and hooks answer."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import hook_bridge as sdk  # no name is taken from it here, so that listing rules needs no pydantic

STRICTEST_FIRST = ("deny", "ask", "observe", "off")


class Tuned(NamedTuple):
    verdicts: "list[sdk.Verdict]"
    """The verdicts that count."""
    observed: "list[sdk.Verdict]"
    """The verdicts that are only recorded."""


class Modes:
    def __init__(self, by_key: Mapping[str, str], paused: Sequence[str] = ()) -> None:
        """A key is a rule's id, a name of a hook, or a glob of those. So is each of `paused`."""
        self.by_key, self.paused = by_key, paused
        self._globs = [key for key in by_key if "*" in key or "?" in key or "[" in key]

    def __bool__(self) -> bool:
        return bool(self.by_key or self.paused)

    def is_paused(self, hook: Sequence[str], rule: str | None = None) -> bool:
        names = [*hook, rule] if rule else hook
        return any(name == key or fnmatchcase(name, key) for key in self.paused for name in names)

    def of(self, hook: Sequence[str], rule: str | None = None) -> str | None:
        """The most specific mode for a hook with these names, or for one rule of that hook.

        The rule's id counts first, then a glob that singles it out from its hook, then the hook's
        name, then a glob of that. Of two globs the longer counts, and in a tie the stricter.
        A pause counts before them all.
        """
        if self.paused and self.is_paused(hook, rule):
            return "off"
        if rule and rule in self.by_key:
            return self.by_key[rule]
        of_hook = [glob for glob in self._globs if any(fnmatchcase(name, glob) for name in hook)]
        of_rule = [g for g in self._globs if rule and g not in of_hook and fnmatchcase(rule, g)]
        keys = of_rule or [name for name in hook if name in self.by_key] or of_hook
        return self.by_key[min(keys, key=self._rank)] if keys else None

    def apply(self, hook: Sequence[str], event: str, verdicts: "list[sdk.Verdict]") -> Tuned:
        """Tune the verdicts of a hook with these names. An objection then names its rule."""
        tuned = Tuned([], [])
        for verdict in verdicts:
            mode = self.of(hook, getattr(verdict, "rule", None))
            if mode == "observe":
                tuned.observed.extend(() if verdict.is_defer else [verdict])
            elif mode != "off" and isinstance(verdict, sdk.Deny | sdk.Ask):
                tuned.verdicts.extend(_as_hard_as(mode, verdict, event))
            elif mode != "off":
                tuned.verdicts.append(verdict)
        return tuned

    def _rank(self, key: str) -> tuple[int, int]:
        return key.count("*") - len(key), STRICTEST_FIRST.index(self.by_key[key])


NO_MODES = Modes({})


def _as_hard_as(
    mode: str | None, objection: "sdk.Deny | sdk.Ask", event: str
) -> "list[sdk.Verdict]":
    outcome, rule = mode or objection.outcome, objection.rule
    if outcome == objection.outcome and rule is None:
        return [objection]
    if outcome == "ask" and event == "permission.request":  # the harness is about to ask
        return []
    make = sdk.ask if outcome == "ask" and "ask" in sdk.EVENTS[event].outcomes else sdk.deny
    return [make(f"{objection.reason} (rule: {rule})" if rule else objection.reason, rule=rule)]

"""Reads the policy's keys one by one, so that a fault in one leaves the others in force."""

import posixpath
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

import hook_bridge_guards
from hook_bridge_runner._generated.policy import TeamRule
from hook_bridge_runner.event.modes import STRICTEST_FIRST
from hook_bridge_runner.harnesses.links import Json

T = TypeVar("T", list[Any], Json)

_OF_FILES = frozenset({"reads", "writes", "deletes"})
_LISTS = ("runs", "flags", "reads", "writes", "deletes", "tool")


class Fault(NamedTuple):
    place: tuple[str | int, ...]
    """The keys and indexes that lead from the registry's top to the fault."""
    cause: str

    def __str__(self) -> str:
        return f"`{'.'.join(map(str, self.place))}`: {self.cause}"


def unknown(name: object, what: str, known: Iterable[str]) -> str:
    """Say that `name` is not a `what`, with the nearest name that is."""
    from difflib import get_close_matches

    names = list(known)
    near = [each for each in names if each.endswith((f".{name}", f"/{name}"))]
    near += get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    if near:
        return f"{name!r:.80} is no {what}. Did you mean {near[0]!r}?"
    listed = f" Use {', '.join(names)}." if 0 < len(names) <= 12 else ""
    return f"{name!r:.80} is no {what}.{listed}"


class Settings:
    """Each property gives what is sound, and adds to `faults` what it had to leave out."""

    def __init__(self, given: Json) -> None:
        self.given = given
        self.faults: list[Fault] = []

    @cached_property
    def guards(self) -> list[str]:
        known, named = hook_bridge_guards.IDS, self._part("guards", [])
        for index, each in enumerate(named):
            if each not in known:
                self.note(unknown(each, "guard", known), "guards", index)
        return [each for each in known if each in named]

    @cached_property
    def modes(self) -> dict[str, str]:
        sound = {}
        for key, mode in self._by_name("modes").items():
            if mode in STRICTEST_FIRST:
                sound[key] = mode
            else:
                self.note(unknown(mode, "mode", STRICTEST_FIRST), "modes", key)
        return sound

    @cached_property
    def options(self) -> dict[str, Json]:
        sound = {}
        for key, options in self._by_name("options").items():
            if isinstance(options, dict):
                sound[key] = options
            else:
                self.note("it must be an object.", "options", key)
        return sound

    def guard_options(self, guard: str) -> Json:
        if not (given := self.options.get(guard)):
            return {}
        known, sound = hook_bridge_guards.load(guard).options, {}
        for name, value in given.items():
            if name not in known:
                self.note(unknown(name, f"option of {guard}", known), "options", guard, name)
            elif not known[name].takes(value):
                self.note(f"it must be of the type: {known[name].type}.", "options", guard, name)
            else:
                sound[name] = value
        return sound

    @cached_property
    def rules(self) -> list[Json]:
        """The team's rules, with a list wherever a rule may have one text or several."""
        read = (self._rule(index, each) for index, each in enumerate(self._part("rules", [])))
        return [each for each in read if each]

    def note(self, cause: str, *place: str | int) -> None:
        self.faults.append(Fault(("hookBridge", *place), cause))

    def _rule(self, index: int, given: object) -> Json | None:
        if not isinstance(given, dict):
            self.note("it must be an object.", "rules", index)
            return None
        fields = TeamRule.__pydantic_fields__
        strange = [key for key in given if key not in fields and not key.startswith("$")]
        for key in strange:
            self.note(unknown(key, "key of a rule", fields), "rules", index, key)
        try:
            rule = TeamRule.model_validate(given)
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            self.note(_wrong_value(key, given), "rules", index, key)
            return None
        lists = {key: given[key] for key in _LISTS if given.get(key)}
        lists = {key: [each] if isinstance(each, str) else each for key, each in lists.items()}
        if cause := _wrong_subject(lists):
            if not strange:  # a misspelt key is the likelier cause
                self.note(cause, "rules", index)
            return None
        return lists | {"id": rule.id, "verdict": rule.verdict, "reason": rule.reason}

    def _by_name(self, key: str) -> Json:
        """An object whose keys may be files, as in `./hooks/lint.py`. `$` starts a comment."""
        items = self._part(key, {}).items()
        return {posixpath.normpath(name): each for name, each in items if name[:1] != "$"}

    def _part(self, key: str, empty: T) -> T:
        if isinstance(part := self.given.get(key, empty), type(empty)):
            return part
        self.note(f"it must be {'a list' if empty == [] else 'an object'}.", key)
        return empty


def _wrong_value(key: str, rule: Json) -> str:
    if key not in rule:
        return "a rule needs this key."
    if key == "verdict":
        return unknown(rule[key], "verdict of a rule", ("deny", "ask"))
    return "it must be a text" + (
        ", or a list of texts." if key in _LISTS else " that is not blank."
    )


def _wrong_subject(lists: dict[str, list[str]]) -> str | None:
    if ("runs" in lists) + ("tool" in lists) + (not _OF_FILES.isdisjoint(lists)) != 1:
        return (
            "a rule has `runs`, or `tool`, or some of `reads`, `writes` and `deletes`. "
            "For anything more, write a hook."
        )
    for key, texts in lists.items():
        for text in texts:
            if not (words := text.split()):
                return "it has a blank text."
            if key == "flags" and "runs" not in lists:
                return "`flags` goes with `runs`."
            if key == "flags" and (text[0] != "-" or len(words) > 1):
                return 'each of `flags` is one flag with its dashes, as in ["-f", "--force"].'
            if key == "runs" and "-" in text and (flags := [w for w in words if w[0] == "-"]):
                return f"`runs` takes a program and its operands. Put {flags[0]!r:.40} in `flags`."
    return None

"""Reads the policy's keys one by one, so that a fault in one leaves the others in force."""

import posixpath
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

import hook_bridge_guards
from hook_bridge_runner._generated.guard_catalogue import OPTIONS
from hook_bridge_runner.event.modes import STRICTEST_FIRST
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy.unknown_names import unknown

T = TypeVar("T", list[Any], Json)


class Fault(NamedTuple):
    place: tuple[str | int, ...]
    """The keys and indexes that lead from the registry's top to the fault."""
    cause: str

    def __str__(self) -> str:
        return f"`{'.'.join(map(str, self.place))}`: {self.cause}"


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
        known, sound = OPTIONS[guard], {}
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
        if not (given := self._part("rules", [])):
            return []
        from hook_bridge_runner.policy import team_rules  # needs pydantic

        read = (
            team_rules.read(each, partial(self._note_of_rule, index))
            for index, each in enumerate(given)
        )
        return [each for each in read if each]

    def note(self, cause: str, *place: str | int) -> None:
        self.faults.append(Fault(("hookBridge", *place), cause))

    def _note_of_rule(self, index: int, cause: str, *key: str) -> None:
        self.note(cause, "rules", index, *key)

    def _by_name(self, key: str) -> Json:
        """An object whose keys may be files, as in `./hooks/lint.py`. `$` starts a comment."""
        items = self._part(key, {}).items()
        return {posixpath.normpath(name): each for name, each in items if name[:1] != "$"}

    def _part(self, key: str, empty: T) -> T:
        if isinstance(part := self.given.get(key, empty), type(empty)):
            return part
        self.note(f"it must be {'a list' if empty == [] else 'an object'}.", key)
        return empty

"""What a ready guard is made of."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import hook_bridge as sdk  # no name is taken from it here, so that listing rules needs no pydantic


class Rule(NamedTuple):
    """One kind of harm, which a mode can name by its id."""

    id: str
    """The guard's id, a dot and a name, such as `git.force-push`."""
    verdict: Literal["deny", "ask", "replace_output"]
    """What the rule does unless a mode says otherwise. It denies what has a safer way."""
    stops: str
    """What the rule stops, as a phrase for `hook-bridge rules` and the manual."""
    advice: str
    """For a deny, the safer way. For an ask, what the user should weigh."""

    def objection(self, finding: str) -> "sdk.Deny | sdk.Ask":
        """The rule's verdict. `finding` is a sentence that says what this call would do."""
        make = sdk.deny if self.verdict == "deny" else sdk.ask
        return make(f"{finding} {self.advice}", rule=self.id)


Finding = tuple[Rule, str]
"""A rule that a call breaks, and a sentence that says how."""


class Option(NamedTuple):
    """One setting of a guard, under `options` in the registry."""

    type: Literal["list of strings", "object of strings", "boolean"]
    meaning: str

    def takes(self, value: object) -> bool:
        if self.type == "boolean":
            return isinstance(value, bool)
        if self.type == "list of strings":
            return isinstance(value, list) and all(isinstance(each, str) for each in value)
        return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())


class Guard(NamedTuple):
    """A ready hook. Each guard's module has one, named `GUARD`."""

    id: str
    purpose: str
    """One line on what the guard is for."""
    hooks: "tuple[sdk.Hook[Any, Any], ...]"
    rules: tuple[Rule, ...] = ()
    options: Mapping[str, Option] = {}


def objections(findings: Iterable[Finding]) -> "list[sdk.Deny | sdk.Ask]":
    """One objection for each rule, with its first finding."""
    first: dict[Rule, str] = {}
    for rule, finding in findings:
        first.setdefault(rule, finding)
    return [rule.objection(finding) for rule, finding in first.items()]

"""Checks one of a team's rules, and gives it a list wherever it may have one text or several."""

from collections.abc import Callable

from pydantic import ValidationError

from hook_bridge_runner._generated.policy import TeamRule
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy.unknown_names import unknown

_OF_FILES = frozenset({"reads", "writes", "deletes"})
_LISTS = ("runs", "flags", "reads", "writes", "deletes", "tool")


def read(given: object, note: Callable[..., None]) -> Json | None:
    """The rule, unless it is unusable. `note` is given each fault's cause, and then its key."""
    if not isinstance(given, dict):
        note("it must be an object.")
        return None
    fields = TeamRule.__pydantic_fields__
    strange = [key for key in given if key not in fields and not key.startswith("$")]
    for key in strange:
        note(unknown(key, "key of a rule", fields), key)
    try:
        rule = TeamRule.model_validate(given)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        note(_wrong_value(key, given), key)
        return None
    lists = {key: given[key] for key in _LISTS if given.get(key)}
    lists = {key: [each] if isinstance(each, str) else each for key, each in lists.items()}
    if cause := _wrong_subject(lists):
        if not strange:  # a misspelt key is the likelier cause
            note(cause)
        return None
    return lists | {"id": rule.id, "verdict": rule.verdict, "reason": rule.reason}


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

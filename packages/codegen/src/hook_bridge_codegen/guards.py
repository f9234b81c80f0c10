"""Generates what follows from the ready guards: the runner's table, a schema, and their page."""

import json
from typing import TYPE_CHECKING

from hook_bridge_codegen.contract import Contract, Json
from hook_bridge_codegen.manual import markdown_table

if TYPE_CHECKING:
    from hook_bridge_guards import Guard

_HEAD = """# The rules of the ready guards

Look here for a rule's id, to [tune it](policy.md#modes). `hook-bridge rules` prints those that
are on in your project, and [the guards](guards.md) says how they judge and how well.
"""
_OPTION_TYPES: dict[str, Json] = {
    "list of strings": {"type": "array", "items": {"type": "string"}},
    "object of strings": {"type": "object", "additionalProperties": {"type": "string"}},
    "boolean": {"type": "boolean"},
}


def all_guards() -> "list[Guard]":
    import hook_bridge_guards as guards  # needs the SDK, which is generated first

    return [guards.load(each) for each in guards.IDS]


def table() -> str:
    """What the runner must know of each guard, even when it cannot import the guards."""
    guards = all_guards()
    events = {each.id: tuple(sorted({e for h in each.hooks for e in h.events})) for each in guards}
    filters = [each.id for each in guards if any(r.verdict == "replace_output" for r in each.rules)]
    return f"""
GUARD_EVENTS: dict[str, tuple[str, ...]] = {events!r}
FILTERS: tuple[str, ...] = {tuple(filters)!r}
"""


def catalogue() -> str:
    """What describes each guard, for code that lists or checks names and runs no guard."""
    guards = all_guards()
    return f"""
from hook_bridge_guards import Option, Rule

PURPOSES = { {each.id: each.purpose for each in guards}!r}
RULES: dict[str, tuple[Rule, ...]] = { {each.id: each.rules for each in guards}!r}
OPTIONS: dict[str, dict[str, Option]] = { {each.id: each.options for each in guards}!r}
"""


def editor_schema(contract: Contract, mark: str) -> str:
    """The registry's schema in one file, with the names that an editor can complete."""
    definitions = json.loads(json.dumps(contract.bundle("registry", "work", "policy")))
    policy, guards = definitions.pop("PolicySettings")["properties"], all_guards()
    policy["guards"]["items"] = {
        "anyOf": [{"const": each.id, "description": each.purpose} for each in guards]
    }
    tunable = {each.id: each.purpose for each in guards}
    tunable |= {rule.id: rule.stops for each in guards for rule in each.rules}
    policy["modes"]["properties"] = {
        name: {"$ref": "#/$defs/Mode", "description": text} for name, text in tunable.items()
    }
    policy["options"]["properties"] = {each.id: _options(each) for each in guards}
    definitions["Settings"]["properties"] |= policy
    definitions["TeamRule"] |= {"additionalProperties": False, "patternProperties": {r"^\$": {}}}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": mark,
        "anyOf": [{"$ref": "#/$defs/NestedRegistry"}, {"$ref": "#/$defs/FlatRegistry"}],
        "$defs": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"


def page() -> str:
    """The manual's table of rules."""
    parts = [_HEAD]
    for guard in all_guards():
        parts.append(f"## `{guard.id}`\n\n{_sentence(guard.purpose)}\n")
        if guard.rules:
            rows = ((f"`{e.id}`", e.verdict, _cell(e.stops), _cell(e.advice)) for e in guard.rules)
            parts.append(markdown_table(("Rule", "Answer", "Stops", "Says"), rows) + "\n")
        if guard.options:
            named = ((f"`{name}`", e.type, _cell(e.meaning)) for name, e in guard.options.items())
            parts.append(markdown_table(("Option", "Type", "Meaning"), named) + "\n")
    return "\n".join(parts)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def _cell(text: str) -> str:
    return text.replace("|", r"\|")


def _options(guard: "Guard") -> Json:
    properties = {
        name: _OPTION_TYPES[option.type] | {"description": option.meaning}
        for name, option in guard.options.items()
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}

"""Checks the values of `agnos.json`, for the runner and the commands alike."""

import json
import re

from pydantic import ValidationError

from hook_bridge_runner._generated.registry import FlatRegistry, NestedRegistry, Settings
from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.project.registry import BRIDGE, InvalidRegistry, Listed, listed

__all__ = ["FlatRegistry", "NestedRegistry", "Settings", "validate"]


def validate(values: Json) -> NestedRegistry | FlatRegistry:
    """Raises InvalidRegistry for the first fault."""
    hooks = values.get("hooks")
    if isinstance(hooks, dict):
        events = {key: item for key, item in hooks.items() if not key.startswith("$")}
        values = values | {"hooks": events}
    try:
        model = (FlatRegistry if isinstance(hooks, list) else NestedRegistry).model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        cause = re.sub(r"a valid dictionary.*", "an object", first["msg"]).lower()
        raise InvalidRegistry(cause.replace("input should", "it must"), first["loc"]) from None
    for hook in listed(values):
        if fault := _fault(hook):
            raise InvalidRegistry(fault, hook.place)
    return model


def _fault(hook: Listed) -> str | None:
    """What is wrong with a hook, in a way that the schema cannot say."""
    command = hook.handler.get("command") if hook.handler["type"] == "command" else None
    text = json.dumps(hook, ensure_ascii=False)
    if re.search("[\ud800-\udfff]", text) or "\0" in f"{command}{hook.matcher}":
        return "it holds a NUL or a lone surrogate, which no harness can read"
    protocol = hook.handler.get("protocol")
    if protocol not in (None, BRIDGE, *ADAPTERS):
        return f"`protocol` is {protocol!r}: use {BRIDGE}, {', '.join(ADAPTERS)}"
    if protocol != BRIDGE:
        return None
    if not (command or "").strip():
        return 'a bridge hook needs "type": "command" and a `command`'
    try:
        re.compile("" if matches_all(hook.matcher) else str(hook.matcher))
    except re.error as error:
        return f"its matcher is no regular expression: {error}"
    return None

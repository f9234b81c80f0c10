"""What a hook needs in a harness's file, and the parts that every kind of hook is made of."""

import math
from dataclasses import dataclass, field

from hook_bridge_registry import launcher, native_matchers
from hook_bridge_registry.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.entries import Entry
from hook_bridge_registry.harness import Harness
from hook_bridge_runner.adapter import NativeEvent
from hook_bridge_runner.links import Json


@dataclass(eq=False)
class Wanted:
    """What one declared script, or all bridge hooks of an event, need in a harness's file."""

    entries: list[Entry] = field(default_factory=list)
    declaration: Declaration | None = None
    warnings: list[str] = field(default_factory=list)


def left_out(hook: Declaration, *honoured: str) -> list[str]:
    left = [key for key in hook.native_fields if key not in honoured and not key.startswith("$")]
    return [f"{hook} goes without its `{'`, `'.join(left)}`."] if left else []


def blind_spots(harness: Harness, hook: Declaration, event: NativeEvent) -> list[str]:
    reference = Harness(DEFAULT_PROTOCOL, harness.scope)
    if event.tool_name and (tools := native_matchers.unseen(harness, hook.matcher, reference)):
        return [f"{hook} misses what {', '.join(tools)} would do: that is Bash's work here."]
    return []


def launching(harness: Harness, event: NativeEvent, **call: str | None) -> Entry:
    asked = launcher.Call(harness.id, event.name, **call)
    command = launcher.call_command(harness.scope, harness.config, asked)
    fields = {
        "type": "command",
        "command": command,
        "timeout": native_timeout(harness, event.limit),
    }
    handler: Json = {harness.config.spellings.get(key, key): value for key, value in fields.items()}
    return Entry(event.name, None, handler | (harness.config.gate_fields if event.gate else {}))


def native_timeout(harness: Harness, seconds: float) -> float:
    lowest = harness.config.milliseconds_from
    if lowest is not None and seconds >= lowest:
        return math.ceil(round(seconds * 1000, 3))
    return seconds if "number" in harness.config.field_types["timeout"] else math.ceil(seconds)

"""Builds the entries and the warnings that bridge hooks and native scripts have in common."""

import math
from dataclasses import dataclass, field

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.harnesses import native_matchers
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.launcher import entry_command, managed_command
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import Remark, remark
from hook_bridge_runner.harnesses.adapter import NativeEvent
from hook_bridge_runner.harnesses.links import Json


@dataclass(eq=False)
class Rendering:
    """The entries and warnings for one declared script, or for all bridge hooks of one event."""

    entries: list[NativeEntry] = field(default_factory=list)
    declaration: Declaration | None = None
    warnings: list[Remark] = field(default_factory=list)


def warn_of_drop(hook: Declaration, why: str, **values: str) -> Remark:
    """Warn that a harness does not get a hook. `why` is a remark's template."""
    return Remark(f"{{hook}} is dropped: {why}.", hook, tuple(values.items()), code="hook-dropped")


def warn_of_lost_fields(hook: Declaration, *honoured: str) -> list[Remark]:
    left = [key for key in hook.native_fields if key not in honoured and not key.startswith("$")]
    return (
        [remark("{hook} goes without its `{fields}`.", hook, fields="`, `".join(left))]
        if left
        else []
    )


def warn_of_missed_tools(harness: Harness, hook: Declaration, event: NativeEvent) -> list[Remark]:
    reference = Harness(DEFAULT_PROTOCOL, harness.scope)
    if event.tool_name and (
        tools := native_matchers.tools_done_by_shell(harness, hook.matcher, reference)
    ):
        text = "{hook} misses what {tools} would do: that is Bash's work here."
        return [remark(text, hook, tools=", ".join(tools))]
    return []


def launcher_entry(harness: Harness, event: NativeEvent, **call: str | None) -> NativeEntry:
    """Our entry for an event. For a wrapped native script, `call` has the runner's arguments."""
    asked = entry_command.RunnerCall(harness.id, event.name, **call)
    return _entry(harness, harness.config, event, asked)


def _entry(
    harness: Harness, config: Config, event: NativeEvent, asked: entry_command.RunnerCall
) -> NativeEntry:
    command = entry_command.call_command(harness.scope, config, asked)
    timeout = native_timeout(harness, event.limit)
    fields = {"type": "command", "command": command, "timeout": timeout}
    handler: Json = {config.spellings.get(key, key): value for key, value in fields.items()}
    handler |= entry_command.windows_field(harness.scope, config, asked)
    if config.name_field:
        handler[config.name_field] = entry_command.name_for(harness.scope, asked)
        if config.unique_names and not asked.script:  # a script's name has a digest of its event
            handler[config.name_field] += f" {event.name}"
    handler |= config.gate_fields if event.gate else {}
    handler |= {} if asked.script else config.event_fields.get(event.event, {})
    return NativeEntry(event.name, None, handler)


def is_bridge_entry(harness: Harness, entry: NativeEntry) -> bool:
    """Whether `entry` is our entry for the bridge hooks of its event, with no edit by hand."""
    event = harness.adapter.events.get(entry.event)
    if event is None or entry.call is None or entry.call.script or entry.matcher is not None:
        return False
    if harness.scope.managed:  # it names the runner of whichever install wrote it
        return managed_command.MARK in entry.command
    asked = entry_command.RunnerCall(harness.id, event.name)
    # An entry in the form that it had before these keys is ours too.
    earlier = harness.config.model_copy(update={"windows": None, "needs_output": False})
    configs = harness.config, earlier
    ours = (_entry(harness, each, event, asked) for each in configs)
    return any(_is_same(entry.handler, each.handler) for each in ours)


def _is_same(found: Json, wanted: Json) -> bool:
    return found.keys() == wanted.keys() and all(
        entry_command.is_same_command(str(found[key]), value)
        if isinstance(value, str)
        else found[key] == value
        for key, value in wanted.items()
    )


def native_timeout(harness: Harness, seconds: float) -> float:
    lowest = harness.config.milliseconds_from
    if lowest is not None and seconds >= lowest:
        return math.ceil(round(seconds * 1000, 3))
    return seconds if "number" in harness.config.field_types["timeout"] else math.ceil(seconds)

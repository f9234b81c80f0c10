"""The render step turns the registry's hooks into the entries that one harness should have."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hook_bridge import EVENTS
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY, native_events
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.remarks import Remark, remark
from hook_bridge_registry.translate.rendering import (
    Rendering,
    launcher_entry,
    warn_of_drop,
    warn_of_lost_fields,
    warn_of_missed_tools,
)
from hook_bridge_registry.translate.scripts_to_native import render_scripts
from hook_bridge_runner.harnesses.adapter import NativeEvent
from hook_bridge_runner.harnesses.capabilities import cells_of

_SOURCE_READ = 1024 * 1024


def render(
    harness: Harness, hooks: Sequence[Declaration], in_use: Sequence[str] = ()
) -> list[Rendering]:
    """`in_use` names the events that get an entry even with no hook."""
    hooks = [each for each in hooks if each.goes_to(harness.id)]
    bridges = [each for each in hooks if each.protocol == BRIDGE]
    renderings = list(_bridges(harness, bridges))
    for event in (e for e in EVENTS.values() if e.installed == "always" or e.name in in_use):
        if all(each.event != event.registry_key for each in bridges):
            natives = harness.adapter.installed(event.name)
            renderings.append(Rendering([launcher_entry(harness, each) for each in natives]))
    return renderings + render_scripts(harness, [each for each in hooks if each.protocol != BRIDGE])


def warn_of_packs(harness: Harness, hooks: Sequence[Declaration]) -> list[Remark]:
    """What a harness cannot do for the packs' hooks. Their events are among those in use."""
    renderings = _bridges(harness, [each for each in hooks if each.goes_to(harness.id)])
    return [warning.about(harness.title) for each in renderings for warning in each.warnings]


def _bridges(harness: Harness, hooks: list[Declaration]) -> Iterator[Rendering]:
    by_key: dict[str, Rendering] = {}
    for hook in hooks:
        events = native_events(harness.adapter, hook.event) if hook.event in EVENT_OF_KEY else []
        if hook.event not in by_key:
            by_key[hook.event] = Rendering([launcher_entry(harness, each) for each in events])
        warnings = by_key[hook.event].warnings
        if not events:
            owner = "{harness}" if hook.event in EVENT_OF_KEY else "the Contract"
            warnings.append(warn_of_drop(hook, f"{owner} has no such event"))
            continue
        warnings += warn_of_missed_tools(harness, hook, events[0])
        warnings += _degradations(harness, hook, events[0])
        warnings += warn_of_lost_fields(hook, "type", "command", "timeout", "statusMessage")
        if (hook.handler.get("timeout") or 0) > events[0].limit:
            text = "{hook} gets less than its timeout: the limit is {limit} s."
            warnings.append(remark(text, hook, limit=events[0].limit))
    yield from by_key.values()


def _degradations(harness: Harness, hook: Declaration, native: NativeEvent) -> list[Remark]:
    """Warn of each verdict that the harness degrades, if the hook's file calls its factory."""
    source, root = "", Path(hook.pack.cached.files) if hook.pack else harness.scope.root
    for name in hook.files[:8]:
        with (
            suppress(OSError, ValueError),
            (root / name).open(encoding="utf-8", errors="replace") as file,
        ):
            source += file.read(_SOURCE_READ)
    event = EVENTS[EVENT_OF_KEY[hook.event]]
    return [
        remark(
            "`{outcome}` in {hook} becomes {becomes}",
            hook,
            reason=f"{native.lacks[cell.outcome]}.",
            outcome=cell.outcome,
            becomes=cell.becomes,
        )
        for cell in cells_of(harness.adapter, {event.name: event.outcomes})
        if cell.becomes and cell.outcome != "ask"  # an ask is held, and the user can approve it
        if re.search(rf"(?i)\b{cell.outcome.replace('_', '_?')}\(", source)
    ]

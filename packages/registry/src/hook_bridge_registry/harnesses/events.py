"""Relates the registry's keys, the Contract's events and each harness's native events.

Each event of the Contract has a key of its own. Any other key is the name of a Claude Code event,
which may mean a part of one of the Contract's, as `PostToolUseFailure` does.
"""

from hook_bridge import EVENTS
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent

EVENT_OF_KEY = {event.registry_key: name for name, event in EVENTS.items()}


def native_events(adapter: Adapter, key: str) -> list[NativeEvent]:
    """The harness's events that can mean what a registry key means, the usual event first."""
    if key in EVENT_OF_KEY:
        return adapter.installed(EVENT_OF_KEY[key])
    meant = ADAPTERS[DEFAULT_PROTOCOL].events.get(key)
    if meant is None or meant.indirect:
        return []
    return able_to_report(adapter.installed(meant.event), meant)


def able_to_report(events: list[NativeEvent], meant: NativeEvent) -> list[NativeEvent]:
    """The `events` that can report what `meant` reports, such as a failed call."""
    wanted = [each for each in meant.constants.items() if each[0] == "failed"]
    return [e for e in events if all(e.constants.get(key, value) == value for key, value in wanted)]


def has_tool(key: str) -> bool:
    """Whether the event under a registry key is about a tool call."""
    if key in EVENT_OF_KEY:
        return "tool" in EVENTS[EVENT_OF_KEY[key]].context.model_fields
    event = ADAPTERS[DEFAULT_PROTOCOL].events.get(key)
    return bool(event and event.tool_name)


def own_event(declaration: Declaration) -> str | None:
    """The native event that a script is written for, or None if its harness has no such event."""
    adapter = ADAPTERS[declaration.protocol]
    name = str(declaration.handler.get("nativeEvent", declaration.event))
    if "nativeEvent" not in declaration.handler and (events := native_events(adapter, name)):
        return events[0].name
    return name if name in adapter.events or name in adapter.other_events else None


def registry_key(adapter: Adapter, name: str) -> str:
    """The key under which the registry holds the hooks of a native event."""
    if (event := adapter.events.get(name)) is None or event.indirect:
        return name
    candidates = ADAPTERS[DEFAULT_PROTOCOL].installed(event.event)
    context = {"event": event.event, **event.constants}
    meant = next((each for each in candidates if each.reports(context)), None)
    if meant is None or meant is candidates[0]:
        return EVENTS[event.event].registry_key
    return meant.name

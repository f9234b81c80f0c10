"""The import step turns a harness's entry back into the hook that the entry stands for."""

import json

from hook_bridge_registry.harnesses.events import own_event, registry_key
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.launcher import entry_command
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.translate import anchoring
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json


def to_declaration(harness: Harness, entry: NativeEntry) -> Declaration | None:
    """The hook for an entry. None for the bridge hooks' entry, since that entry names no hook."""
    call = entry.call
    if call is None:
        return _declared(
            harness.id, entry.event, entry.matcher, _plain(harness, entry), entry.group
        )
    protocol, _, event = (call.script or "").partition(":")
    if protocol not in ADAPTERS:
        return None
    handler: Json = {"type": "command", "command": call.command}
    if call.timeout and call.timeout.replace(".", "", 1).isdigit():
        handler["timeout"] = json.loads(call.timeout)
    if call.on_error == "deny":
        handler |= ADAPTERS[protocol].script_fails_closed
    if call.cwd is not None:
        handler["cwd"] = call.cwd
    handler |= {key: entry.handler[key] for key in harness.config.carries if key in entry.handler}
    if handler.get(str(harness.config.name_field)) == entry_command.name_for(harness.scope, call):
        del handler[str(harness.config.name_field)]
    return _declared(protocol, event, call.matcher, handler, {})


def _plain(harness: Harness, entry: NativeEntry) -> Json:
    config = harness.config
    handler: Json = {"type": "command"} | entry.handler
    for usual, own in config.spellings.items():
        if own in handler and handler.get(usual, handler[own]) == handler[own]:
            handler[usual] = handler.pop(own)
    handler = anchoring.unanchored(harness, handler)
    if (timeout := handler.get("timeout") or 0) <= 0:  # the registry takes only a positive timeout
        handler.pop("timeout", None)
    elif config.milliseconds_from is not None and timeout >= config.milliseconds_from:
        handler["timeout"] = timeout / 1000 if timeout % 1000 else int(timeout) // 1000
    return handler | ({"agents": [harness.id]} if config.imports_stay else {})


def _declared(
    protocol: str, event: str, matcher: str | None, handler: Json, group: Json
) -> Declaration:
    declaration = Declaration(registry_key(ADAPTERS[protocol], event), matcher, handler, group)
    if protocol != DEFAULT_PROTOCOL:
        handler["protocol"] = protocol
    if own_event(declaration) not in (event, None):
        handler["nativeEvent"] = event
    return declaration

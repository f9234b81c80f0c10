"""Makes the reply to an event that could not be judged, even if the SDK or the input is broken."""

import json
import os
import re
from contextlib import suppress

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import ADAPTERS, templates
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.true_caller import true_caller
from hook_bridge_runner.pipeline.arguments import salvage
from hook_bridge_runner.pipeline.reply import Reply, make_reply
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.registry import InvalidRegistry
from hook_bridge_runner.project.saved import Saved

EVENTS_THAT_REMIND = ("session.start", "prompt.submit")
"""The events on which the user is told again of a fault that blocks nothing."""
_WORTH_A_SECOND_LOOK = 8 * 1024 * 1024


def refuse(argv: list[str], payload: bytes | bytearray, problem: str) -> Reply:
    """Deny if the event is a gate, or may be one. Otherwise only report."""
    native: Json = {}
    if len(payload) < _WORTH_A_SECOND_LOOK:
        with suppress(ValueError, RecursionError):
            native = json.loads(payload)
    named = ADAPTERS.get(salvage(argv, "--harness") or "")
    if named and isinstance(native, dict):
        named = true_caller(named, native)
    candidates = [named, *ADAPTERS.values()] if named else list(ADAPTERS.values())
    message = f"hook-bridge: {problem}"
    for adapter in candidates:
        for name in (adapter.event_name(native), salvage(argv, "--event")):
            event = adapter.events.get(name or "")
            if event is None and name not in adapter.other_events:
                continue
            if event and has_no_hooks(argv, adapter, event):
                notice = message if event.event in EVENTS_THAT_REMIND else ""
                return make_reply(adapter.encode_reply(event, {}, [], notice), message)
            reply = native_refusal(adapter, event, message) if event else adapter.silence
            if named and adapter is not named and event and event.gate:
                # Either the flag or the payload is wrong about the caller: refuse in both forms.
                blind = templates.fill(named.blind_refusal, {"reason": message})
                reply = templates.merge(blind, reply or {})
            return make_reply(reply, message)
    return make_reply(templates.fill(candidates[0].blind_refusal, {"reason": message}), message)


def refuse_lost(argv: list[str], payload: bytes) -> Reply:
    """The reply to an event that a warm server took and never answered."""
    way_out = "Try again. If it recurs, tell the user: HOOK_BRIDGE_WARM=0 turns it off."
    return refuse(argv, payload, str(Refusal("the warm runner died before it answered", way_out)))


def has_no_hooks(argv: list[str], adapter: Adapter, event: NativeEvent) -> bool:
    """Whether the call is for the bridge hooks of a registry that has none for this event."""
    if not (root := salvage(argv, "--root")) or argv[-4::2] != ["--harness", "--event"]:
        return False
    text: bytes | None = b""
    with suppress(InvalidRegistry):
        text = registry.read_bytes(root := os.path.realpath(root))
    if text is None:
        return True
    for version in (text, Saved(root).text() or b""):
        with suppress(InvalidRegistry, LookupError, TypeError, AttributeError):
            hooks = registry.bridge_hooks(registry.parse(version), root, event.event)
            return not any(registry.goes_to(each.handler, adapter.id) for _, each in hooks)
    words = registry.telling_words(event.event)
    is_plain = text.strip() and b"\0" not in text  # UTF-16 would hide the words
    return words is None or bool(is_plain and not re.search(rf"\b({words})\b".encode(), text))


def native_refusal(adapter: Adapter, event: NativeEvent, message: str) -> Json | None:
    if event.gate and "deny" in event.replies:
        return adapter.encode_reply(event, {}, [{"outcome": "deny", "reason": message}])
    return adapter.encode_reply(event, {}, [], notice=message)

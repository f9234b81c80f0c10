"""The reply to an event that could not be judged. Relies on neither the SDK nor the input."""

import json
from contextlib import suppress

from hook_bridge_runner import folders, templates
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import Adapter, NativeEvent
from hook_bridge_runner.arguments import salvage
from hook_bridge_runner.guests import true_caller
from hook_bridge_runner.links import Json
from hook_bridge_runner.reply import Reply, make_reply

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
            if event and _is_only_recorded(argv, adapter, event):
                return make_reply(adapter.silence, message)
            reply = native_refusal(adapter, event, message) if event else adapter.silence
            if named and adapter is not named and event and event.gate:
                # Either the flag or the payload is wrong about the caller: refuse in both forms.
                blind = templates.fill(named.blind_refusal, {"reason": message})
                reply = templates.merge(blind, reply or {})
            return make_reply(reply, message)
    return make_reply(templates.fill(candidates[0].blind_refusal, {"reason": message}), message)


def _is_only_recorded(argv: list[str], adapter: Adapter, event: NativeEvent) -> bool:
    """Whether the call is for the hooks of a lock, which surely has none for this event."""
    if (root := salvage(argv, "--root")) and argv[-4::2] == ["--harness", "--event"]:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            lock = json.loads(folders.read(f"{root}/{folders.LOCK}"))
            hooks = lock["hooks"].get(event.event, ())
            is_other = (adapter.id not in hook.get("agents", [adapter.id]) for hook in hooks)
            return lock["format"] == 1 and adapter.id == argv[-3] and all(is_other)
    return False


def native_refusal(adapter: Adapter, event: NativeEvent, message: str) -> Json | None:
    if event.gate and "deny" in event.replies:
        return adapter.encode_reply(event, {}, [{"outcome": "deny", "reason": message}])
    return adapter.encode_reply(event, {}, [], notice=message)

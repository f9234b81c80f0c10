"""Makes the reply to an event that could not be judged, even if the SDK or the input is broken."""

import json
import os
import re
from contextlib import suppress

from hook_bridge_runner._generated.guards import FILTERS
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import ADAPTERS, templates
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.other_callers import for_guests, for_stranger
from hook_bridge_runner.harnesses.true_caller import true_caller
from hook_bridge_runner.pipeline.arguments import salvage
from hook_bridge_runner.pipeline.reply import Reply, make_reply
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.registry import InvalidRegistry
from hook_bridge_runner.project.saved import Saved

EVENTS_THAT_REMIND = ("session.start", "prompt.submit")
"""The events on which the user is told again of a fault that blocks nothing."""
_WITHHELD = (
    "hook-bridge: the call ran, but its output is withheld, because the filters could not check "
    "it. Tell the user to install hook-bridge if they have not, and to run `hook-bridge doctor`."
)
"""The model is not given the cause, which may quote the output."""
_WORTH_A_SECOND_LOOK = 8 * 1024 * 1024


def refuse(argv: list[str], payload: bytes | bytearray, problem: str) -> Reply:
    """Deny on what is or may be a gate, and withhold what a filter must see. Else only report."""
    native = salvage_payload(payload)
    named = ADAPTERS.get(salvage(argv, "--harness") or "")
    if named:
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
            if event and event.event == "tool.after" and _is_for_registry(argv):
                return make_reply(withholding(adapter, event, native, message), message)
            if event and native:
                event = for_stranger(adapter, event, native)
            elif event:
                event = for_guests(adapter, event)
            reply = shown_refusal(adapter, event, message) if event else adapter.silence
            if named and adapter is not named and event and event.gate:
                # Either the flag or the payload is wrong about the caller: refuse in both forms.
                blind = templates.fill(named.blind_refusal, {"reason": message})
                reply = templates.merge(blind, reply or {})
            return make_reply(reply, message, event=event)
    return make_reply(templates.fill(candidates[0].blind_refusal, {"reason": message}), message)


def salvage_payload(payload: bytes | bytearray) -> Json:
    """The payload's object, or an empty one if it is none, or is too large to read again."""
    with suppress(ValueError, RecursionError):
        if len(payload) < _WORTH_A_SECOND_LOOK and isinstance(native := json.loads(payload), dict):
            return native
    return {}


def refuse_lost(argv: list[str], payload: bytes) -> Reply:
    """The reply to an event that a warm server took and never answered."""
    way_out = "Try again. If it recurs, tell the user: HOOK_BRIDGE_WARM=0 turns it off."
    return refuse(argv, payload, str(Refusal("the warm runner died before it answered", way_out)))


def _is_for_registry(argv: list[str]) -> bool:
    """Whether the call is for a registry's bridge hooks, and not for a hook that it names."""
    return bool(salvage(argv, "--root")) and argv[-4::2] == ["--harness", "--event"]


def has_no_hooks(argv: list[str], adapter: Adapter, event: NativeEvent) -> bool:
    """Whether the call is for a registry with no hook for this event: after a tool, no filter."""
    if not _is_for_registry(argv):
        return False
    root = os.path.realpath(salvage(argv, "--root") or "")
    text: bytes | None = b""
    with suppress(InvalidRegistry):
        text = registry.read_bytes(root)
    if text is None:
        return True
    for version in (text, Saved(root).text() or b""):
        with suppress(InvalidRegistry, LookupError, TypeError, AttributeError):
            return not registry.has_hooks(registry.parse(version), root, event.event, adapter.id)
    if (words := doubtful_words(event)) is None:
        return True
    if event.gate and (b"\0" in text or not text.strip()):  # UTF-16 may hide the words
        return False
    return not re.search(rf"(?<!\w)({words})(?!\w)".encode(), text.replace(b"\0", b""))


def doubtful_words(event: NativeEvent) -> str | None:
    """`registry.telling_words`, and the ready guards that are filters, which entries lack."""
    words = registry.telling_words(event.event)
    guards = [f'"{each}"' for each in sorted(FILTERS)] if event.event == "tool.after" else []
    return words and "|".join([words, *guards])


def withholding(adapter: Adapter, event: NativeEvent, payload: Json, message: str) -> Json | None:
    """The reply when a filter cannot run. `payload` is empty if it could not be read."""
    if not event.can_replace(payload, _WITHHELD):
        return adapter.encode_reply(event, {}, [], f"{message} The model got unchecked output.")
    verdict = {"outcome": "replace_output", "text": _WITHHELD}
    return adapter.encode_reply(event, payload, [verdict], f"{message} The output is withheld.")


def shown_refusal(adapter: Adapter, event: NativeEvent, message: str) -> Json | None:
    """`native_refusal`, with a notice where the person would not see all of the message."""
    reply = native_refusal(adapter, event, message)
    if reply and adapter.notice and not event.shows_reason(message):
        return templates.merge(reply, templates.fill(adapter.notice, {"text": message}))
    return reply


def native_refusal(adapter: Adapter, event: NativeEvent, message: str) -> Json | None:
    if event.gate and "deny" in event.replies:
        return adapter.encode_reply(event, {}, [{"outcome": "deny", "reason": message}])
    return adapter.encode_reply(event, {}, [], notice=message)

"""The replies that a launcher gives when it finds no runner, in any shell."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.other_callers import for_guests
from hook_bridge_runner.harnesses.true_caller import guests_of
from hook_bridge_runner.pipeline.refuse import doubtful_words, shown_refusal, withholding

NO_RUNNER = (
    "hook-bridge: hook-bridge-runner is missing or does not start, so the hooks cannot judge this."
)
WHY = "%s"
"""Stands in a reply for the launcher's message."""


class Refusal(NamedTuple):
    is_gate: bool
    """If not, the reply withholds a tool's output."""
    words: str
    """The words that may declare a hook, as a pattern. Empty for a gate that passes in doubt."""
    reply: str


def by_reply(adapters: Iterable[Adapter]) -> dict[Refusal, list[str]]:
    """Each refusal, with the events that get it, as `harness:event`."""
    events = defaultdict(list)
    for adapter in adapters:
        for event in (each for each in adapter.events.values() if each.installed):
            if event.gate:
                reply = shown_refusal(adapter, for_guests(adapter, event), WHY)
            elif "replace_output" in event.replies:
                reply = withholding(adapter, event, {}, WHY)
            else:
                reply = None
            if reply is None:  # as on a gate at which the harness heeds no refusal
                continue
            refusal = Refusal(event.gate, doubtful_words(event) or "", json.dumps(reply))
            events[refusal].append(f"{adapter.id}:{event.name}")
    return events


def by_tool(adapter: Adapter, event: NativeEvent) -> dict[str, str]:
    """The replies that withhold one tool's output, by the text that names it in a payload."""
    if not (event.replacement.form.by_name and event.tool_name):
        return {}
    payloads = ({event.tool_name: name} for each in adapter.tools for name in each.names)
    replies = {
        json.dumps(each, separators=(",", ":"))[1:-1]: withholding(adapter, event, each, WHY)
        for each in payloads
        if event.can_replace(each, "") and "{" not in each[event.tool_name]
    }
    usual = withholding(adapter, event, {}, WHY)
    return {sign: json.dumps(reply) for sign, reply in replies.items() if reply != usual}


def silences(adapters: Iterable[Adapter]) -> dict[str, str]:
    """By harness: the reply that says nothing, where no reply at all would not do.

    A guest's counts too, since the launcher does not read who is calling.
    """
    return {
        adapter.id: json.dumps(each.silence)
        for adapter in adapters
        for each in (*guests_of(adapter.id), adapter)
        if each.silence is not None
    }

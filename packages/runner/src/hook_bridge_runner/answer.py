"""Answers one call of the runner: finds its event and its hooks, and has them judge it."""

import os

from hook_bridge import BoundaryError, wire
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import Adapter, NativeEvent
from hook_bridge_runner.arguments import Arguments
from hook_bridge_runner.continuations import DEFAULT_LIMIT
from hook_bridge_runner.declared import DeclaredHook
from hook_bridge_runner.dispatch import dispatch
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.firing import Firing
from hook_bridge_runner.folders import find_project
from hook_bridge_runner.links import Json
from hook_bridge_runner.reply import Reply, make_reply


def answer(arguments: Arguments, data: bytes, started: float) -> Reply:
    adapter = ADAPTERS[str(arguments.harness)]
    try:
        payload = wire.parse(data, "the payload")
        event = _event(adapter, payload, arguments.event)
        if event is None or (event.skip and event.skip(payload)):
            return make_reply(adapter.silence)
        start = os.environ.get(adapter.project_variable or "") or os.getcwd()
        firing = Firing.read(adapter, event, payload, find_project(start))
    except BoundaryError as error:
        way_out = f"Check that {adapter.title} is the caller, and that hook-bridge is up to date."
        raise Refusal(str(error), way_out) from None
    hooks = [DeclaredHook(each, arguments.timeout, arguments.on_error) for each in arguments.hooks]
    limit = event.limit if arguments.timeout else event.unset_limit
    keep_going_limit = arguments.keep_going_limit
    return dispatch(
        firing,
        hooks,
        deadline=started + limit - min(5, limit / 4),
        keep_going_limit=DEFAULT_LIMIT if keep_going_limit is None else keep_going_limit,
    ).reply


def _event(adapter: Adapter, payload: Json, flag: str | None) -> NativeEvent | None:
    """The event, or None if the Contract has no word for it."""
    name = adapter.event_name(payload) or flag
    if name is None:
        raise BoundaryError("neither the payload nor --event names the event")
    if name in adapter.events or name in adapter.other_events:
        return adapter.events.get(name)
    if owner := next((each for each in ADAPTERS.values() if name in each.events), None):
        raise BoundaryError(f"{name} is an event of {owner.title}")
    return adapter.events.get(flag or "")

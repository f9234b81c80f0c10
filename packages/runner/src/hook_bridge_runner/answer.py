"""Answers one call of the runner: finds its event and its hooks, and has them judge it."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial

from hook_bridge import BoundaryError, Verdict, deny, wire
from hook_bridge_runner import folders, guests, locked, scripts
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import Adapter, NativeEvent
from hook_bridge_runner.arguments import Arguments
from hook_bridge_runner.continuations import DEFAULT_LIMIT, Bound
from hook_bridge_runner.declared import DeclaredHook
from hook_bridge_runner.dispatch import dispatch
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.firing import Firing
from hook_bridge_runner.invocation import Invocation
from hook_bridge_runner.judges import HookRun
from hook_bridge_runner.links import Json
from hook_bridge_runner.observers import Observation
from hook_bridge_runner.refuse import refuse
from hook_bridge_runner.reply import Reply, make_reply


def answer(invocation: Invocation, data: bytes | bytearray, started: float) -> Reply:
    argv, arguments, root = invocation.argv, invocation.arguments, invocation.root
    adapter = named = ADAPTERS[str(arguments.harness)]
    try:
        payload = wire.parse(data, "the payload")
        adapter = guests.true_caller(named, payload)
        event = _event(adapter, payload, arguments.event)
        if event is None or (event.skip and event.skip(payload)):
            return make_reply(adapter.silence)
        if adapter is not named and guests.has_own_entry(adapter, event, root, arguments):
            return make_reply(adapter.silence)
        project = _project(adapter, "" if arguments.user else root)
        firing = Firing.read(adapter, event, payload, project)
    except BoundaryError as error:
        way_out = f"Check that {adapter.title} is the caller, and that hook-bridge is up to date."
        raise Refusal(str(error), way_out) from None

    entry, at = repr((root, arguments.hooks)), time.time() - (time.monotonic() - started)
    seen = partial(Observation, firing, at, root or project, entry)
    keep_going_limit = arguments.keep_going_limit
    hooks_for: Callable[[Firing], Sequence[DeclaredHook]]
    if arguments.script:
        hooks_for = partial(scripts.declared, arguments, root)
    elif arguments.hooks:
        hooks_for = partial(_named, arguments, root)
    else:
        try:
            lock = invocation.lock
        except Refusal as refusal:
            verdicts: list[Verdict] = [deny(str(refusal))] if event.gate else []
            runs = [HookRun(folders.LOCK, verdicts, 0, str(refusal))]
            return refuse(argv, data, str(refusal))._replace(observation=seen(runs, verdicts, []))
        hooks_for, keep_going_limit = partial(locked.hooks_for, lock, root), lock.keep_going_limit
    limit = event.limit if root or arguments.timeout else event.unset_limit
    outcome = dispatch(
        firing,
        hooks_for,
        deadline=started + limit - min(5, limit / 4),
        keep_going=Bound(DEFAULT_LIMIT if keep_going_limit is None else keep_going_limit, entry),
    )
    observation = seen(outcome.runs, outcome.sent, outcome.degradations)
    return outcome.reply._replace(observation=observation)


def _named(arguments: Arguments, root: str, _firing: Firing) -> list[DeclaredHook]:
    """The hooks that the command line names."""
    on_error = arguments.on_error or "deny"
    return [DeclaredHook(each, arguments.timeout, on_error, root) for each in arguments.hooks]


def _project(adapter: Adapter, root: str) -> str:
    """The registry's folder if the harness started in it. A payload's `cwd` can be anywhere."""
    start = os.environ.get(adapter.project_variable or "") or os.getcwd()
    if root and (start == root or (os.path.realpath(start) + os.sep).startswith(root + os.sep)):
        return root
    return folders.find_project(start)


def _event(adapter: Adapter, payload: Json, flag: str | None) -> NativeEvent | None:
    """The event, or None if the Contract has no word for it."""
    name = adapter.event_name(payload) or flag
    if name is None:
        raise BoundaryError("neither the payload nor --event names the event")
    if name in adapter.events or name in adapter.other_events:
        return adapter.events.get(name)
    owners = (each for each in ADAPTERS.values() if name in each.events)
    if owner := next((each for each in owners if each.events[name].gate), None):
        raise BoundaryError(f"{name} is an event of {owner.title}")
    return adapter.events.get(flag or "")

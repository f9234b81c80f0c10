"""Finds the event in a payload, picks the hooks for that event, and dispatches to them."""

import os
import time

from hook_bridge import BoundaryError, Verdict, deny, replace_output, wire
from hook_bridge_runner.approval.asking import Approvals
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.event import denied_calls, first_entry
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.event.keep_going_bound import Bound
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.execution.run_hooks import WorkerJudges
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.harnesses import ADAPTERS, other_callers, true_caller
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline import selection, unjudged
from hook_bridge_runner.pipeline.dispatch import dispatch
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.observers import Observation
from hook_bridge_runner.pipeline.refuse import has_no_hooks, refuse
from hook_bridge_runner.pipeline.reply import Reply, make_reply
from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders


def judge_event(
    invocation: Invocation, data: bytes | bytearray, started: float, workers: Workers
) -> Reply:
    argv, arguments, root = invocation.argv, invocation.arguments, invocation.root
    adapter = named = ADAPTERS[str(arguments.harness)]
    try:
        payload = wire.parse(data, "the payload")
        adapter = true_caller.true_caller(named, payload)
        event = _event(adapter, payload, arguments.event)
        if event is None or (event.skip and event.skip(payload)):
            return make_reply(adapter.silence)
        if adapter is not named and true_caller.has_own_entry(
            adapter, event, root, arguments.user, arguments.script, arguments.hooks, named.id
        ):
            return make_reply(adapter.silence)
        cut_off = event.unreadable(payload) if event.unreadable else None
        event = other_callers.for_stranger(adapter, event, payload)
        has_registry = not arguments.user and os.path.exists(os.path.join(root, registry.NAME))
        project = _project(adapter, payload, root if has_registry or arguments.hooks else "")
        if cut_off:
            firing = unjudged.unreadable_firing(adapter, event, payload, project)
            return _cut_off(invocation, firing, cut_off)
        firing = Firing.read(adapter, event, payload, project)
    except BoundaryError as error:
        way_out = f"Check that {adapter.title} is the caller, and that hook-bridge is up to date."
        raise Refusal(str(error), way_out) from None

    time_field = adapter.guest and not arguments.managed and adapter.guest.time_field
    if time_field and first_entry.is_taken(firing, time_field, _same_hooks(invocation)):
        return make_reply(adapter.silence)
    if denied_calls.is_reported_by(firing):
        return make_reply(adapter.silence)
    entry, at = repr((root, arguments.hooks)), time.time() - (time.monotonic() - started)
    try:
        chosen = selection.choose(invocation, firing)
    except Refusal as refusal:
        reply = refuse(argv, data, str(refusal))
        verdicts: list[Verdict] = []
        if not has_no_hooks(argv, adapter, event):
            if event.gate:
                verdicts = [deny(str(refusal))]
            elif event.event == "tool.after" and not arguments.hooks:
                verdicts = [replace_output("")]
        runs = [HookRun(registry.NAME, verdicts, 0, str(refusal))]
        return reply._replace(observation=Observation(firing, at, root, entry, runs, verdicts, []))
    if chosen is None:
        return make_reply(adapter.silence)
    limit = event.limit if root or arguments.timeout else event.unset_limit
    deadline = started + limit - min(5, limit / 4)
    judges = WorkerJudges(chosen.hooks_for, workers, deadline=deadline)
    most = chosen.keep_going_limit
    bound = Bound(min(most, event.most_continuations or most), entry)
    firing = bound.with_continued(firing)
    result = dispatch(
        firing, judges, keep_going=bound, approvals=Approvals(repr(argv)), notice=chosen.notice
    )
    denied_calls.note(firing, result.sent)
    seen = result.runs, result.sent, result.degradations
    observation = Observation(firing, at, chosen.root or project, entry, *seen)
    return result.reply._replace(observation=observation)


def _cut_off(invocation: Invocation, firing: Firing, refusal: Refusal) -> Reply:
    """Raise `refusal` for a payload that the harness has cut off, unless no hook could object."""
    chosen = selection.choose(invocation, firing)
    if chosen is None or chosen.could_enforce(firing):
        raise refusal
    seen = unjudged.only_recorded(firing, chosen.root, invocation.argv, str(refusal))
    return make_reply(firing.adapter.silence)._replace(observation=seen)


def _same_hooks(invocation: Invocation) -> object:
    """Equal for two entries that run the same hooks, in whichever harness's file they stand."""
    given = invocation.arguments
    return invocation.root, given.hooks, given.script, given.matcher, given.cwd


def _project(adapter: Adapter, payload: Json, root: str) -> str:
    """The project's folder, which is `root` if the harness started there or below.

    The payload's `cwd` is not used, because the agent can go anywhere.
    """
    start = adapter.start_folder(payload)
    if root and (start == root or (os.path.realpath(start) + os.sep).startswith(root + os.sep)):
        return root
    return folders.find_project(start)


def _event(adapter: Adapter, payload: Json, flag: str | None) -> NativeEvent | None:
    """The payload's event, or None if the Contract has no such event."""
    name = adapter.event_name(payload) or flag
    if name is None:
        raise BoundaryError("neither the payload nor --event names the event")
    if name in adapter.events or name in adapter.other_events:
        return adapter.events.get(name)
    owners = (each for each in ADAPTERS.values() if name in each.events)
    if owner := next((each for each in owners if each.events[name].gate), None):
        raise BoundaryError(f"{name} is an event of {owner.title}")
    return adapter.events.get(flag or "")

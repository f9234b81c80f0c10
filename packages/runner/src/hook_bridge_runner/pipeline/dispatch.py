"""Runs all hooks of one event, and turns what they say into the harness's reply."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hook_bridge import Verdict, wire
from hook_bridge.combine import combine, settle
from hook_bridge.versions import require_contract
from hook_bridge_runner._generated.version import CONTRACT_VERSION
from hook_bridge_runner.event import keep_going_bound
from hook_bridge_runner.event.degrade import Degradation, degrade, of_implied_call
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.execution.run_hooks import HookRun, Judges
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.harnesses import templates
from hook_bridge_runner.native_scripts.remarks import carry_remarks
from hook_bridge_runner.pipeline.reply import Reply, make_reply

require_contract(CONTRACT_VERSION, "hook-bridge-runner")


class Outcome(NamedTuple):
    runs: list[HookRun]
    wanted: list[Verdict]
    """What the hooks' verdicts add up to."""
    sent: list[Verdict]
    """What the harness is told."""
    degradations: list[Degradation]
    printed: bytes
    reply: Reply


def dispatch(
    firing: Firing,
    hooks_for: Callable[[Firing], Sequence[DeclaredHook]],
    *,
    deadline: float = math.inf,
    keep_going: keep_going_bound.Bound | None = None,
    notice: str = "",
) -> Outcome:
    """`deadline` is on the monotonic clock. With no `keep_going`, nothing is counted."""
    adapter, event, ctx, _ = firing
    hooks = hooks_for(firing)
    if keep_going and keep_going.note_prompt(ctx):
        hooks = ()
    implied = [(call, found) for call in firing.implied() if (found := hooks_for(call))]
    with Workers() as workers:
        judges = Judges(workers, event.gate, deadline)
        wanted = _judge(firing, hooks, judges, is_last=not implied)
        for call, found in implied:
            verdicts = _judge(call, found, judges, is_last=call is implied[-1][0])
            wanted = combine([*wanted, *of_implied_call(firing, call, verdicts)])
    wanted, halt, uncarried = carry_remarks(firing, judges.runs, wanted)
    sent, degradations = degrade(firing, wanted)
    if keep_going and (ended := keep_going.apply(ctx, sent)):
        sent, degradations = [], [*degradations, Degradation("keep_going", "defer", ended)]

    # A deny carries its own reason, and an allow that became defer costs the user only a prompt.
    quiet = [each for each in degradations if each.to == "deny" or each.outcome == "allow"]
    degradations += uncarried
    from_scripts = [run.remarks.notice for run in judges.runs if run.remarks and run.remarks.notice]
    notices = [notice] if notice else []
    notices += [run.error for run in judges.runs if run.error and not run.verdicts]
    notices += from_scripts
    notices += [each.message for each in degradations if each not in quiet]
    native = adapter.encode_reply(event, ctx.native, map(wire.dump, sent), "\n".join(notices))
    if halt:
        native = templates.merge(native or {}, halt)
    messages = [notice] if notice else []
    messages += [run.error for run in judges.runs if run.error]
    if not adapter.notice:
        messages += from_scripts
    messages += [each.message for each in degradations]
    reply = make_reply(native, *messages, printed=workers.printed)
    return Outcome(judges.runs, wanted, sent, degradations, workers.printed, reply)


def _judge(
    firing: Firing, hooks: Sequence[DeclaredHook], judges: Judges, *, is_last: bool
) -> list[Verdict]:
    """A call with several parts is allowed only if each is."""
    parts = []
    for ctx in (contexts := firing.contexts):
        in_order = judges.of(hooks, ctx, is_last=is_last and ctx is contexts[-1])
        parts.append(settle(ctx, in_order, firing.rewritten))
        if any(hook.task for hook in hooks):  # a native script has been shown all parts at once
            break
    allowed = all(any(verdict.is_allow for verdict in part) for part in parts)
    verdicts = (verdict for part in parts for verdict in part if allowed or not verdict.is_allow)
    return parts[0] if len(parts) == 1 else combine(list(verdicts))

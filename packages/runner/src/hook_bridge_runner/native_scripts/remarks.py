"""Passes a script's order to halt on to the harness, and reports the output that is lost."""

from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge import EVENTS, Verdict, add_context, deny
from hook_bridge.combine import combine
from hook_bridge_runner.event.degrade import Degradation
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.harnesses import templates
from hook_bridge_runner.harnesses.links import Json


class Carried(NamedTuple):
    verdicts: list[Verdict]
    halt: Json | None
    """The part of the reply that ends the agent's turn."""
    uncarried: list[Degradation]


def carry_remarks(firing: Firing, runs: Sequence[HookRun], verdicts: list[Verdict]) -> Carried:
    """Apply the remarks of `runs` to `verdicts`, which are the combined verdicts of those runs."""
    adapter, event, _, _ = firing
    halt, uncarried = None, []
    for run in runs:
        if (remarks := run.remarks) is None:
            continue
        head = f"hook-bridge: part of the answer of the hook {run.hook} was not carried"
        head += f" to {adapter.title}"
        if remarks.lost:
            uncarried.append(Degradation("answer", "defer", f"{head}: {', '.join(remarks.lost)}."))
        if remarks.halt is None:
            continue
        verdicts = [each for each in verdicts if each.outcome != "keep_going"]
        said = remarks.halt
        if event.halt:
            halt = templates.fill(event.halt, {"reason": said})
        else:
            said += "\nA hook wants the turn to end here. Stop, and tell the user."
            message = f"{head}: its order to end the turn. It said: {remarks.halt}"
            uncarried.append(Degradation("halt", "deny" if event.gate else "defer", message))
        if event.gate:
            others = [each for each in verdicts if each.reason != remarks.halt]
            verdicts = combine([*others, deny(said)])
        elif not event.halt and "add_context" in EVENTS[event.event].outcomes:
            verdicts = combine([*verdicts, add_context(said)])
    return Carried(verdicts, halt, list(dict.fromkeys(uncarried)))

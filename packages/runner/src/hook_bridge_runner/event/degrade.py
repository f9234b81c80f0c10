"""Turns what a harness cannot do into the nearest safe thing that it can."""

import json
from typing import NamedTuple

from hook_bridge import Ask, Deny, Modify, Verdict, deny, wire
from hook_bridge.combine import combine
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses.capabilities import fallback


class Degradation(NamedTuple):
    outcome: str
    to: str
    message: str


def degrade(firing: Firing, verdicts: list[Verdict]) -> tuple[list[Verdict], list[Degradation]]:
    adapter, event, ctx, _ = firing
    lacks = event.lacks | (event.lacks_after_failure if getattr(ctx, "failed", False) else {})
    sent: list[Verdict] = []
    degradations = []
    for verdict in verdicts:
        why = lacks.get(verdict.outcome)
        if why is None and isinstance(verdict, Modify) and not firing.can_become(verdict.tool):
            why = "the tool in use cannot express the change"
        if why is None:
            sent.append(verdict)
            continue
        to = fallback(event, verdict.outcome)
        message = f"hook-bridge: {verdict.outcome}() became {to}() on {adapter.title}: {why}."
        degradations.append(Degradation(verdict.outcome, to, message))
        if to == "deny":
            sent.append(deny(_what_to_do(verdict, adapter.title)))
    return combine(sent), degradations


def of_implied_call(firing: Firing, call: Firing, verdicts: list[Verdict]) -> list[Verdict]:
    """What the verdicts on a call mean for the firing that implies it, where alone it can stop."""
    paths = ", ".join(vars(call.ctx)["tool"].paths)
    head = f"{firing.adapter.title} would read {paths}, because it is mentioned."
    carried: list[Verdict] = []
    for verdict in verdicts:
        if isinstance(verdict, Ask) and "ask" in firing.event.replies:
            carried.append(Ask(reason=f"{head} {verdict.reason}"))
        elif isinstance(verdict, Deny):
            carried.append(deny(f"{head} {verdict.reason}"))
        elif isinstance(verdict, Ask | Modify):
            why = verdict.reason if isinstance(verdict, Ask) else "A hook wants that read changed."
            way_out = "Take the mention out, and have the agent read the file."
            carried.append(deny(f"{head} {why}\n{way_out}"))
        elif not verdict.is_allow:  # to allow the read is not to allow what implies it
            carried.append(verdict)
    return carried


def _what_to_do(verdict: Verdict, harness: str) -> str:
    if isinstance(verdict, Modify):
        call = wire.dump(verdict.tool)
        del call["name"]
        return (
            f"A hook wants this call changed, which {harness} cannot do for it. "
            f"Make this call instead: {json.dumps(call, ensure_ascii=False)}"
        )
    assert isinstance(verdict, Ask)
    return (
        f"{verdict.reason}\nThis needs the user's approval, which {harness} cannot ask for here. "
        "Do not work around it: tell the user, who can run it themselves."
    )

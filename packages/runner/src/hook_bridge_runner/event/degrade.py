"""Replaces a verdict that a harness cannot honour with the nearest safe verdict that it can."""

import json
from typing import NamedTuple

from hook_bridge import VERDICT_RULES, Ask, Modify, ReplaceOutput, Verdict, deny, wire
from hook_bridge.combine import combine
from hook_bridge_runner.event import fitting
from hook_bridge_runner.event.deny_notice import way_to_approve
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses.adapter import Adapter


class Degradation(NamedTuple):
    outcome: str
    to: str
    message: str


def degrade(
    firing: Firing, verdicts: list[Verdict], code: str | None = None
) -> tuple[list[Verdict], list[Degradation]]:
    """Return the verdicts to send to the harness, and a note on each that had to be replaced.

    `code` is that under which the call is held, if the harness cannot ask about it.
    """
    title = firing.adapter.title
    sent: list[Verdict] = []
    degradations = []
    for verdict in fitting.with_useful_replacement(firing, verdicts):
        if (why := _obstacle(firing, verdict)) is None:
            sent.append(verdict)
            continue
        to = firing.event.fallback(verdict.outcome)
        message = f"hook-bridge: {verdict.outcome}() became {to}() on {title}: {why}."
        if isinstance(verdict, ReplaceOutput):
            message += " The model got the tool's own output."
        elif verdict.is_ask and code:
            message += " The call is held until the user approves it."
        degradations.append(Degradation(verdict.outcome, to, message))
        if field := VERDICT_RULES[to].text_field:
            text = _explanation(verdict, firing.adapter, code)
            sent.append(wire.decode_verdict({"outcome": to, field: text}))
    return [fitting.within_cap(firing, each) for each in combine(sent)], degradations


def of_implied_call(firing: Firing, call: Firing, verdicts: list[Verdict]) -> list[Verdict]:
    """Turn the verdicts on an implied call into verdicts on the event that implies the call.

    A prompt that mentions `@.env` implies a read of that file. The harness fires no event for the
    read, so the read can only be stopped by stopping the prompt.
    """
    paths = ", ".join(vars(call.ctx)["tool"].paths)
    head = f"{firing.adapter.title} would read {paths}, because it is mentioned."
    carried: list[Verdict] = []
    for verdict in verdicts:
        rule = VERDICT_RULES[verdict.outcome]
        can_carry = verdict.outcome in firing.event.replies and not verdict.is_modify
        if not can_carry and firing.event.fallback(verdict.outcome) == "deny":
            why = _text_of(verdict) or "A hook wants that read changed."
            way_out = "Take the mention out, and have the agent read the file."
            carried.append(deny(f"{head} {why}\n{way_out}"))
        elif rule.decides and rule.text_field:
            text = f"{head} {_text_of(verdict)}"
            carried.append(verdict.model_copy(update={rule.text_field: text}))
        elif not verdict.is_allow:  # allowing the read must not allow the event that implies it
            carried.append(verdict)
    return carried


def _obstacle(firing: Firing, verdict: Verdict) -> str | None:
    """Why the harness cannot honour `verdict` on this event, or None if it can."""
    event, outcome = firing.event, verdict.outcome
    if outcome in event.lacks_after_failure and event.calls_it_failed(firing.ctx.native):
        return event.lacks_after_failure[outcome]
    if outcome not in event.replies and not verdict.is_defer:
        return event.lacks.get(outcome, f"{event.event} does not take that verdict")
    if isinstance(verdict, Modify) and not firing.can_become(verdict.tool):
        return "the tool in use cannot express the change"
    if isinstance(verdict, ReplaceOutput) and not event.can_replace(
        firing.ctx.native, verdict.text
    ):
        return event.replacement.lacks
    return None


def _text_of(verdict: Verdict) -> str:
    field = VERDICT_RULES[verdict.outcome].text_field
    return str(getattr(verdict, field)) if field else ""


def _explanation(verdict: Verdict, adapter: Adapter, code: str | None) -> str:
    """The text that the agent reads in place of a verdict that its harness cannot honour."""
    harness = adapter.title
    if isinstance(verdict, Modify):
        call = wire.dump(verdict.tool)
        del call["name"]
        return (
            f"A hook wants this call changed, which {harness} cannot do for it. "
            f"Make this call instead: {json.dumps(call, ensure_ascii=False)}"
        )
    if isinstance(verdict, Ask) and code:
        advice = (
            "Held for the user's approval. Do not work around it, or put the code in a tool call. "
            f"Stop, and ask them to {way_to_approve(adapter, code)}"
        )
    elif isinstance(verdict, Ask):
        advice = (
            f"This needs the user's approval, which {harness} cannot ask for here. "
            "Do not work around it: tell the user, who can run it themselves."
        )
    else:
        advice = f"A hook answered {verdict.outcome}(), which {harness} cannot honour here."
    return "\n".join(filter(None, (_text_of(verdict), advice)))

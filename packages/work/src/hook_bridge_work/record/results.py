"""Turns what hooks, and the user, said about an event into what the ledger keeps of it."""

from typing import Any

from hook_bridge import Verdict
from hook_bridge.combine import combine
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.pipeline.observers import Observation
from hook_bridge_work._generated.records import HookResult, RuleResult
from hook_bridge_work.record.redaction import Redactor, redact
from hook_bridge_work.store import counting


def result_of(run: HookRun, event: str, redactor: Redactor) -> HookResult:
    verdicts: list[Verdict] = combine(run.verdicts)
    reason = verdicts[0].reason if verdicts and not run.error else None
    error = run.error or run.observed_error
    hook = redact(run.hook)

    def rule_of(verdict: Verdict) -> str:
        return redact(run.rule_of(verdict)) or counting.hook_name(hook)

    rules = [
        RuleResult(id=rule_of(each), outcome=each.outcome)
        for each in run.verdicts
        if getattr(each, "rule", None) or (each.outcome in counting.OBJECTIONS and not error)
    ]
    rules += [
        RuleResult(
            id=rule_of(each),
            outcome=each.outcome,
            reason=each.reason and redactor.text(each.reason),
            observed=True,
        )
        for each in run.observed
    ]
    return HookResult(
        hook=hook,
        event=event,
        outcome=verdicts[0].outcome if verdicts else "defer",
        reason=reason and redactor.text(reason),
        seconds=round(run.seconds, 6),
        error=error and redactor.text(error),
        rules=rules,
    )


def objections_in(seen: Observation) -> list[str]:
    """The reasons for which hooks objected, or would have."""
    verdicts = (each for run in seen.runs for each in (*run.verdicts, *run.observed))
    return [each.reason for each in verdicts if each.outcome in ("deny", "ask") and each.reason]


def approval_in(seen: Observation) -> dict[str, Any]:
    """A step's fields for a call that was held under a code, or let through by one."""
    became = {each.to for each in seen.degradations if each.outcome == "ask"}
    if "deny" in became:
        said = " ".join(each.reason or "" for each in seen.sent)
        for held in held_calls.live():
            if f"approve {held.code}" in said:
                return {"approval": "held", "approval_code": held.code}
    elif "defer" in became and seen.firing.ctx.event == "tool.before":
        return {"approval": "used"}
    return {}

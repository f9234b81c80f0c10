"""Makes a note of each event that the runner has answered."""

import os
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from hook_bridge import Context, Modify, Tool, Verdict
from hook_bridge.combine import combine
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.pipeline.observers import Observation
from hook_bridge_work import settings
from hook_bridge_work._generated.records import HookResult, Note, RuleResult, Session, Step
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.record.classifier import classify, title_of
from hook_bridge_work.record.redaction import redact, redact_command
from hook_bridge_work.store import inbox, writing

_MOST_PATHS = 50
_TURN_ENDS = ("stop", "session.end")


def observe(seen: Observation, harness_process: str) -> None:
    ctx = seen.firing.ctx
    chosen = settings.read(seen.root)
    if seen.root != ctx.project_dir:  # the user's registry, over which the project's has the say
        own = settings.read(ctx.project_dir)
        chosen = chosen.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})
    if not chosen.record or settings.is_silenced(chosen):
        return
    if ctx.event == "notification" and ctx.topic != "permission_prompt":
        return
    common: dict[str, Any] = {
        "project": inbox.project_name(ctx.project_dir),
        "harness": ctx.harness,
        "role": title_of(ctx.harness),
        "started": seen.at,
        "heartbeat": seen.at,
        "owner": harness_process,
    }
    identity = _digest(16, ctx.harness, ctx.session_id or harness_process)
    session = Session(id=identity, name=redact(ctx.session_id), **common)
    agent_id = _digest(8, ctx.agent_id) if ctx.agent_id else None
    step = _step(seen, chosen, common | {"session": identity, "agent_id": agent_id})
    note = Note(event=ctx.event, session=session, step=step, agent_id=agent_id)
    writing.record(note, file_now=ctx.event in _TURN_ENDS)


def _step(seen: Observation, chosen: WorkSettings, fields: dict[str, Any]) -> Step | None:
    ctx = seen.firing.ctx
    private = list(_private(ctx))
    hooks = [_result(run, ctx.event, private) for run in seen.runs]
    outcomes = {each.outcome for each in seen.sent}
    if tool := getattr(ctx, "tool", None):
        tool = next((each.tool for each in seen.sent if isinstance(each, Modify)), tool)
        fields |= _describe(tool) | classify(tool, harness=ctx.harness, settings=chosen)._asdict()
    elif (
        seen.degradations
        or outcomes & {"deny", "keep_going"}
        or any(e.error or e.rules for e in hooks)
    ):
        fields |= {"kind": "event", "name": ctx.event}
    else:
        return None
    if call_id := getattr(ctx, "call_id", None):
        fields["call_id"] = _digest(8, call_id)
    status = _status(ctx, outcomes, any(run.error for run in seen.runs))
    if status == "active" and seen.firing.event.indirect:  # nothing will report its end
        status = "closed"
    fields |= {"status": status, "ended": None if status in ("active", "waiting") else seen.at}
    return Step(
        id=os.urandom(8).hex(),
        exit_code=getattr(ctx, "exit_code", None),
        hooks=hooks,
        degradations=[redact(each.message, private) for each in seen.degradations],
        heard=[f"{ctx.event} {_digest(4, seen.entry)}"],
        parent=os.environ.get("HOOK_BRIDGE_WORK", "").partition(":")[2][:16] or None,
        **fields,
    )


def _status(ctx: Context, outcomes: set[Any], has_error: bool) -> str:
    if "deny" in outcomes:
        return "denied"
    if ctx.event == "tool.before":
        return "waiting" if "ask" in outcomes else "active"
    if ctx.event == "permission.request":
        return "active" if "allow" in outcomes else "waiting"
    if ctx.event == "tool.after":
        return "failed" if ctx.failed else "complete" if ctx.succeeded else "closed"
    return "failed" if has_error else "complete"


def _describe(tool: Tool) -> dict[str, Any]:
    fields: dict[str, Any] = {"kind": tool.kind, "name": redact(tool.name)}
    if tool.kind == "shell":
        return fields | {"command": redact_command(tool.command)}
    if tool.kind == "web_fetch":
        return fields | {"command": redact(tool.url)}
    return fields | {"paths": [redact(each) for each in tool.paths[:_MOST_PATHS]]}


def _result(run: HookRun, event: str, private: list[str]) -> HookResult:
    verdicts: list[Verdict] = combine(run.verdicts)
    reason = verdicts[0].reason if verdicts and not run.error else None
    error = run.error or run.observed_error
    return HookResult(
        hook=redact(run.hook),
        event=event,
        outcome=verdicts[0].outcome if verdicts else "defer",
        reason=reason and redact(reason, private),
        seconds=round(run.seconds, 6),
        error=error and redact(error, private),
        rules=[
            RuleResult(id=redact(rule), outcome=each.outcome)
            for each in run.verdicts
            if (rule := getattr(each, "rule", None))
        ]
        + [
            RuleResult(
                id=redact(getattr(each, "rule", None) or run.name),
                outcome=each.outcome,
                reason=each.reason and redact(each.reason, private),
                observed=True,
            )
            for each in run.observed
        ],
    )


def _private(ctx: Context) -> Iterator[str]:
    """The texts of an event that the ledger must not hold, even if a hook quotes them."""
    tool = getattr(ctx, "tool", None)
    names = ("prompt", "output", "last_message", "instructions", "summary", "query")
    yield from (text for each in (ctx, tool) for name in names if (text := getattr(each, name, "")))
    for change in getattr(tool, "changes", ()):
        yield change.content or ""
        yield from (text for edit in change.edits for text in (edit.old, edit.new))
    if "\n" in (command := getattr(tool, "command", "")):
        yield command.partition("\n")[2]


def _digest(size: int, *parts: str) -> str:
    return blake2b(ascii(parts).encode(), digest_size=size).hexdigest()

"""Makes a note of each event that the runner has answered."""

import os
from contextlib import suppress
from typing import Any

from hook_bridge import Context, Modify
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.native_scripts import payloads
from hook_bridge_runner.pipeline.observers import Observation
from hook_bridge_runner.project import registry
from hook_bridge_work import settings
from hook_bridge_work._generated.records import Note, Session, Step
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.record import calls, results
from hook_bridge_work.record.classifier import classify, title_of
from hook_bridge_work.record.redaction import Redactor, redact, redact_command
from hook_bridge_work.store import counting, inbox, transcripts, writing
from hook_bridge_work.store.inbox import digest

_TURN_ENDS = ("stop", "session.end")


def observe(seen: Observation, harness_process: str) -> None:
    ctx = seen.firing.ctx
    known_as = f"{ctx.harness} {ctx.session_id}"
    values = settings.in_force(seen.root, known_as)
    chosen = settings.of(values, seen.root)
    # It may be the user's registry, over which the project's has the say.
    if seen.root.replace(os.sep, "/") != ctx.project_dir:
        own = settings.of(settings.in_force(ctx.project_dir, known_as), ctx.project_dir)
        chosen = chosen.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})
    if not chosen.record or settings.is_silenced(chosen):
        return
    is_aside = ctx.event == "notification" and ctx.topic != "permission_prompt"
    if is_aside and not seen.runs:
        return
    common: dict[str, Any] = {
        "project": inbox.project_name(ctx.project_dir),
        "harness": ctx.harness,
        "role": title_of(ctx.harness),
        "started": seen.at,
        "heartbeat": seen.at,
        "owner": harness_process,
    }
    identity = digest(16, ctx.harness, ctx.session_id or harness_process)
    session = Session(id=identity, name=redact(ctx.session_id), **common)
    agent_id = digest(8, ctx.agent_id) if ctx.agent_id else None
    step = _step(seen, chosen, common | {"session": identity, "agent_id": agent_id})
    note = Note(event=inbox.ASIDE if is_aside else ctx.event, session=session, agent_id=agent_id)
    if step.kind != "event" or _is_notable(step):
        note.step = step
    else:
        note.quiet = step.quiet.get(ctx.event, {})
        for each in step.hooks:
            note.quiet[each.hook] = note.quiet.get(each.hook, 0) + each.seconds
    if ctx.event == "tool.before" and step.ended is None:
        with suppress(Exception):  # an odd script must not cost us the note
            step.scripts = _scripts(values, seen.root, seen.firing)
        note.transcript = transcripts.path_for(
            ctx.harness, ctx.transcript_path, ctx.session_id, ctx.agent_id
        )
        arguments = links.get(ctx.native, seen.firing.event.tool_input)
        note.call_key = transcripts.call_key(ctx.harness, ctx.call_id, arguments)
    writing.record(note, file_now=ctx.event in _TURN_ENDS)


def _step(seen: Observation, chosen: WorkSettings, fields: dict[str, Any]) -> Step:
    ctx = seen.firing.ctx
    redactor, outcomes = Redactor(ctx), {each.outcome for each in seen.sent}
    if tool := getattr(ctx, "tool", None):
        keep = results.objections_in(seen)
        if rewrite := next((each for each in seen.sent if isinstance(each, Modify)), None):
            fields["original"] = calls.describe(tool, keep)
            given = {"name": rewrite.tool.name or tool.name, "cwd": rewrite.tool.cwd or tool.cwd}
            tool = rewrite.tool.model_copy(update=given)
        fields |= dict(calls.describe(tool, keep))
        fields["is_altered"] |= bool(seen.firing.other_tools)  # only the first part is kept
        fields |= classify(tool, harness=ctx.harness, settings=chosen)._asdict()
    else:
        fields |= {"kind": "event", "name": ctx.event}
    if call_id := getattr(ctx, "call_id", None):
        fields["call_id"] = digest(8, call_id)
    status = _status(ctx, outcomes, any(run.error for run in seen.runs))
    if status == "active" and seen.firing.event.indirect:  # nothing will report its end
        status = "closed"
    fields |= {"status": status, "ended": None if status in ("active", "waiting") else seen.at}
    fields |= {"approval": "asked"} if status == "waiting" else results.approval_in(seen)
    step = Step(
        id=os.urandom(8).hex(),
        exit_code=getattr(ctx, "exit_code", None),
        degradations=[redactor.text(each.message) for each in seen.degradations],
        heard=[f"{ctx.event} {digest(4, seen.entry)}"],
        parent=os.environ.get("HOOK_BRIDGE_WORK", "").partition(":")[2][:16] or None,
        **fields,
    )
    for run in seen.runs:
        result = results.result_of(run, ctx.event, redactor)
        if run.is_guard and counting.is_quiet(result):  # or eight answers would fill each step
            times = step.quiet.setdefault(ctx.event, {})
            times[result.hook] = round(times.get(result.hook, 0) + result.seconds, 6)
        else:
            step.hooks.append(result)
    return step


def _is_notable(step: Step) -> bool:
    """Whether an event that is no call gets a step. Of any other, only the hooks' times stay."""
    has_news = step.degradations or any(each.error or each.rules for each in step.hooks)
    return bool(has_news) or step.status == "denied"


def _scripts(values: dict[str, Any], root: str, firing: Firing) -> list[str]:
    """The declared scripts that the harness runs by itself, and whose matcher takes this call."""
    return [
        redact_command(str(each.handler.get("command") or each.handler.get("type")))
        for each in registry.listed(values, "PreToolUse")
        if each.handler.get("protocol", "claude-code") == firing.adapter.id
        and registry.bridge_command(each.handler, root) is None
        and payloads.for_script(firing.adapter, firing.event, each.matcher, firing)
    ]


def _status(ctx: Context, outcomes: set[Any], has_error: bool) -> str:
    if "deny" in outcomes:
        return "denied"
    if ctx.event == "tool.before":
        return "waiting" if "ask" in outcomes else "active"
    if ctx.event == "permission.request":
        return "active" if "allow" in outcomes else "waiting"
    if ctx.event == "tool.after":
        if ctx.native.get("is_interrupt") is True:
            return "interrupted"
        return "failed" if ctx.failed else "complete" if ctx.succeeded else "closed"
    return "failed" if has_error else "complete"

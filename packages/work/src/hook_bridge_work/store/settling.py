"""Ends the steps whose end no event has reported, by what their transcripts say."""

import time

from hook_bridge_work._generated.records import HookResult, Step
from hook_bridge_work.store import transcripts
from hook_bridge_work.store.database import Database
from hook_bridge_work.store.transcripts import Ending

UNNAMED = "a native script"
_LATE_SECONDS = 30
"""A harness writes its transcript in the background, so a step that has ended waits this long."""
_EARLY_SECONDS = 30
"""A quick script may block a call before a slow runner has even heard of it."""


def settle(database: Database) -> None:
    """This takes the lock for writing only if there is something to write."""
    if not _due(database):
        return
    with database.writing():
        for identity, ending in _due(database):
            database.connection.execute("DELETE FROM awaited WHERE step = ?", [identity])
            if ending and (step := database.get(Step, identity)):
                _end(step, ending)
                database.save(step)


def _due(database: Database) -> list[tuple[str, Ending | None]]:
    """The ids of the steps that need wait no longer, each with its ending if one was found."""
    query = """SELECT id, harness, started, ended, transcript, call
        FROM awaited CROSS JOIN steps ON id = step ORDER BY started"""
    by_transcript: dict[str, dict[str, list[Ending]]] = {}
    due: list[tuple[str, Ending | None]] = []
    for identity, harness, started, ended, path, call in database.connection.execute(query):
        if path not in by_transcript:
            by_transcript[path] = {}
            for each in transcripts.endings(harness, path):
                key = transcripts.call_key(harness, each.call, each.arguments)
                by_transcript[path].setdefault(key, []).append(each)
        earliest = started - (_EARLY_SECONDS if harness in transcripts.SHARE_IDS else 0.001)
        found = (each for each in by_transcript[path].get(call, []) if each.at >= earliest)
        if ending := min(found, key=lambda each: abs(each.at - started), default=None):
            by_transcript[path][call].remove(ending)
        if ending or (ended is not None and ended < time.time() - _LATE_SECONDS):
            due.append((identity, ending))
    return due


def _end(step: Step, ending: Ending) -> None:
    was_asked, status = step.approval == "asked", ending.status
    step.ended = step.heartbeat = max(step.started, ending.at)
    if status == "aborted":
        step.status = "closed" if was_asked else "interrupted"
    elif status == "blocked":
        step.status = "denied" if step.scripts and not was_asked else "refused"
    else:
        step.status = status
    if step.status == "denied":
        step.approval = None if was_asked else step.approval
        step.hooks.append(_result(step, ending))
    elif was_asked and step.status != "closed":
        step.approval = "refused" if step.status == "refused" else "approved"


def _result(step: Step, ending: Ending) -> HookResult:
    """A reason may quote the call, so it is kept only if the call is at hand to redact it by."""
    import hook_bridge as sdk
    from hook_bridge_work.record.redaction import Redactor, redact_command

    reason, arguments = None, ending.arguments
    if ending.reason and arguments is not None:
        command = isinstance(arguments, dict) and (arguments.get("command") or arguments.get("cmd"))
        is_shell = step.kind == "shell" and isinstance(command, str)
        tool = sdk.shell(str(command)) if is_shell else sdk.other(step.name, {"input": arguments})
        ctx = sdk.tool_before(tool, cwd=step.cwd or step.project, native={"input": arguments})
        reason = Redactor(ctx).text(ending.reason.strip())
    declared = (each for each in step.scripts if ending.script.endswith(each.removeprefix("./")))
    hook = next(declared, None) or redact_command(ending.script) or UNNAMED
    return HookResult(hook=hook, event="tool.before", outcome="deny", reason=reason, seconds=0)

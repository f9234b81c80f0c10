"""Turns notes into sessions and steps. Notes may come out of order, or from several entries."""

import json

from hook_bridge_work._generated.records import Call, Note, Session, Step
from hook_bridge_work.store import counting
from hook_bridge_work.store.database import Database, look_of
from hook_bridge_work.store.inbox import ASIDE, WORK
from hook_bridge_work.store.schema import OPEN

_SAME_MOMENT = 5
_HELD_SECONDS = 1200  # ten minutes to approve a call, and ten to make it again
# Each search for a note's step stops after this many, so its cost does not grow with the session.
_NEWEST = "ORDER BY started DESC LIMIT 100"
# Of two reports on one step, the status that is later here stands.
_ORDER = (
    "stale",
    "active",
    "waiting",
    "closed",
    "refused",
    "denied",
    "complete",
    "failed",
    "interrupted",
)


def file(database: Database, note: Note) -> None:
    if note.event == WORK:
        _file_work(database, note.session)
        if note.step:
            _file_work(database, note.step)
        return
    at = note.session.heartbeat
    session = note.session if note.event == ASIDE else _file_session(database, note)
    if note.step:
        _note_awaited(database, _file_step(database, session, note.step), note)
    if note.quiet:
        event = "notification" if note.event == ASIDE else note.event
        database.connection.execute(
            "INSERT INTO quiet_events VALUES (?, ?, ?, ?, ?, ?)",
            [session.id, note.session.project, session.harness, at, event, json.dumps(note.quiet)],
        )
    if note.event in ("stop", "subagent.stop", "prompt.submit", "session.end"):
        _close_steps(database, note)
    elif note.event == "notification":  # only one about approval is noted
        _mark_waiting(database, session, at)


def _file_work(database: Database, new: Session | Step) -> None:
    """File an entry point's note. Ended work stays ended, but a newer note revives stale work."""
    old = database.get(Step, new.id) if isinstance(new, Step) else database.get(Session, new.id)
    has_ended = old is not None and old.ended is not None and old.status != "stale"
    if not has_ended and (old is None or new.ended is not None or new.heartbeat > old.heartbeat):
        database.save(new)


def _file_session(database: Database, note: Note) -> Session:
    new = note.session
    session = database.get(Session, new.id) or new
    session.started = min(session.started, new.started)
    if new.heartbeat >= session.heartbeat:  # a session that has ended can be resumed
        session.heartbeat, session.owner = new.heartbeat, new.owner
        is_end = note.event == "session.end"
        session.status, session.ended = ("complete", new.heartbeat) if is_end else ("active", None)
    if note.event in ("stop", "session.end") and note.agent_id is None:
        session.turn_ended = max(session.turn_ended, new.heartbeat)
    database.save(session)
    return session


def _note_awaited(database: Database, step: Step, note: Note) -> None:
    """Keep the transcript's path for as long as no event has told how the call ended."""
    execute = database.connection.execute
    if step.status == "denied" or counting.has_run(step):
        execute("DELETE FROM awaited WHERE step = ?", [step.id])
    elif note.transcript and step.status != "refused":
        values = [step.id, note.transcript, note.call_key or ""]
        execute("INSERT OR IGNORE INTO awaited VALUES (?, ?, ?)", values)


def _close_steps(database: Database, note: Note) -> None:
    at = note.session.heartbeat
    clauses = f"INDEXED BY open_by_agent WHERE session = :session AND started < :at AND {OPEN}"
    clauses += " AND agent_id IS :agent" * (note.event != "session.end")
    values = {"session": note.session.id, "at": at, "agent": note.agent_id}
    for step in list(database.select(Step, clauses, values)):
        step.status, step.ended = "closed", at
        database.save(step)


def _mark_waiting(database: Database, session: Session, at: float) -> None:
    query = """SELECT 1 FROM steps INDEXED BY waiting_steps
        WHERE session = ? AND status = 'waiting' AND started <= ?"""
    is_known = database.connection.execute(query, [session.id, at]).fetchone()
    if not is_known and (step := _open_call(database, session, at, [])):
        step.status, step.approval = "waiting", step.approval or "asked"
        database.save(step)


def _open_call(database: Database, session: Session, at: float, paths: list[str]) -> Step | None:
    """The call that was open at that time: the newest with these paths, or else the newest."""
    clauses = f"INDEXED BY open_steps WHERE session = ? AND {OPEN} AND started <= ? {_NEWEST}"
    newest = None
    for step in database.select(Step, clauses, [session.id, at]):
        if not paths or step.paths == paths:
            return step
        newest = newest or step
    return newest


def _file_step(database: Database, session: Session, new: Step) -> Step:
    step = _same_call(database, new)
    if step is None and new.heard[0].startswith("permission.request"):
        # Some harnesses ask in other terms than the call's: about a path that it names, say.
        step = _open_call(database, session, new.started, new.paths)
    if step is None:
        step = new
    else:
        _merge(step, new)
    is_allowed = any((e.event, e.outcome) == ("permission.request", "allow") for e in step.hooks)
    if step.approval == "asked" and is_allowed:  # a hook has answered for the user
        step.approval, step.status = None, "active" if step.status == "waiting" else step.status
    elif step.approval == "asked" and counting.has_run(step):
        step.approval = "approved"
    elif step.approval == "asked" and step.status == "denied":  # a deny wins, so nobody is asked
        step.approval = None
    if step.ended is None and step.agent_id is None and step.started < session.turn_ended:
        step.status, step.ended = "closed", session.turn_ended
    database.save(step)
    if new.approval == "used":
        _mark_approved(database, new)
    return step


def _merge(step: Step, new: Step) -> None:
    step.started = min(step.started, new.started)
    step.heartbeat = max(step.heartbeat, new.heartbeat)
    step.call_id = step.call_id or new.call_id
    step.exit_code = step.exit_code if new.exit_code is None else new.exit_code
    step.hooks += new.hooks
    step.degradations += new.degradations
    step.heard += new.heard
    step.scripts = list(dict.fromkeys(step.scripts + new.scripts))
    for event, by_hook in new.quiet.items():
        step.quiet[event] = step.quiet.get(event, {}) | by_hook
    if step.approval is None or new.approval in ("held", "used"):
        step.approval, step.approval_code = new.approval, new.approval_code
    # Some harnesses report a denied call as a failed one.
    is_echo = {step.status, new.status} == {"denied", "failed"}
    if new.status == "denied" if is_echo else _ORDER.index(new.status) > _ORDER.index(step.status):
        step.status, step.ended = new.status, new.ended
    if any(each.outcome == "modify" for each in new.hooks):
        step.original = step.original or new.original
        for name in (*Call.model_fields, "work_class", "role", "file_change_expected"):
            setattr(step, name, getattr(new, name))
    # A report from before the call has seen the files as they were, so its globs are right.
    elif new.heard[0].startswith("tool.before") and not step.original:
        step.changes = new.changes or step.changes


def _mark_approved(database: Database, again: Step) -> None:
    """A held call has been let through, so each time that it was held was approved."""
    clauses = """WHERE session = ? AND started BETWEEN ? AND ? AND status = 'denied' AND look = ?"""
    values = [again.session, again.started - _HELD_SECONDS, again.started, look_of(again)]
    for step in list(database.select(Step, f"INDEXED BY steps_by_session {clauses}", values)):
        if step.approval == "held" and step.cwd == again.cwd:
            step.approval = "approved"
            database.save(step)


_CANDIDATES = " UNION ".join(
    f"""SELECT * FROM (SELECT number FROM steps INDEXED BY {index}
    WHERE session = :session AND {test} {_NEWEST})"""
    for index, test in (
        ("steps_by_session", "1"),
        ("open_by_call", f"{OPEN} AND call_id = :call"),
        ("open_by_look", f"{OPEN} AND look = :look"),
    )
)


def _same_call(database: Database, new: Step) -> Step | None:
    """The step that a report belongs to, if there is one yet.

    That is the step nearest in time which lacks this report, and has its id or looks the same.

    An id alone would not do: some models number their calls afresh in each turn.
    """
    clauses = f"""NOT INDEXED WHERE number IN ({_CANDIDATES})
        AND ifnull(call_id = :call, look = :look) AND instr(rest, :report) = 0
        ORDER BY ended IS NOT NULL, abs(started - :started)"""
    values = {"session": new.session, "call": new.call_id, "look": look_of(new)}
    for step in database.select(
        Step, clauses, values | {"report": f'"{new.heard[0]}"', "started": new.started}
    ):
        if step.call_id and new.call_id:
            return step
        has_run = new.status in ("complete", "closed")
        may_still_end = step.status in ("closed", "stale") and (has_run or new.status == "failed")
        is_current = step.ended is None or step.ended > new.started - _SAME_MOMENT
        is_retry = step.status == "denied" and has_run
        if (is_current or may_still_end) and not is_retry:
            return step
    return None

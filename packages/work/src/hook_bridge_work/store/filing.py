"""Turns notes into sessions and steps. Notes may come out of order, or from several entries."""

from hook_bridge_work._generated.records import Note, Session, Step
from hook_bridge_work.store.database import OPEN, Database

WORK = "work"
"""The event of a note from an entry point."""

_SAME_MOMENT = 5
_RECENT = 200
# Of two reports on one step, the status that is later here stands.
_ORDER = ("stale", "active", "waiting", "closed", "denied", "complete", "failed")


def file(database: Database, note: Note) -> None:
    if note.event == WORK:
        _file_work(database, note.session)
        if note.step:
            _file_work(database, note.step)
        return
    at = note.session.heartbeat
    session = _file_session(database, note)
    if note.step:
        _file_step(database, session, note.step)
    if note.event in ("stop", "subagent.stop", "prompt.submit", "session.end"):
        for step in _open_steps(database, session):
            in_turn = note.event == "session.end" or step.agent_id == note.agent_id
            if in_turn and step.started < at:
                step.status, step.ended = "closed", at
                database.save(step)
    elif note.event == "notification":  # only one about approval is noted
        steps = [each for each in _open_steps(database, session) if each.started <= at]
        if steps and all(each.status != "waiting" for each in steps):
            steps[-1].status = "waiting"
            database.save(steps[-1])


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


def _open_steps(database: Database, session: Session) -> list[Step]:
    clauses = f"INDEXED BY open_steps WHERE session = ? AND {OPEN} ORDER BY started"
    return list(database.select(Step, clauses, [session.id]))


def _file_step(database: Database, session: Session, new: Step) -> None:
    step = _same_call(database, new)
    if step is None and new.heard[0].startswith("permission.request"):
        # Some harnesses ask in other terms than the call's: about a path that it names, say.
        calls = [each for each in _open_steps(database, session) if each.started <= new.started]
        step = next((each for each in calls[::-1] if each.paths == new.paths != []), None)
        step = step or (calls[-1] if calls else None)
    if step is None:
        step = new
    else:
        step.started = min(step.started, new.started)
        step.heartbeat = max(step.heartbeat, new.heartbeat)
        step.call_id = step.call_id or new.call_id
        step.exit_code = step.exit_code if new.exit_code is None else new.exit_code
        step.hooks += new.hooks
        step.degradations += new.degradations
        step.heard += new.heard
        # Some harnesses report a denied call as a failed one.
        is_echo = {step.status, new.status} == {"denied", "failed"}
        if new.status == "denied" if is_echo else _rank(new) > _rank(step):
            step.status, step.ended = new.status, new.ended
        if any(each.outcome == "modify" for each in new.hooks):
            step.command, step.paths = new.command, new.paths
    if step.ended is None and step.agent_id is None and step.started < session.turn_ended:
        step.status, step.ended = "closed", session.turn_ended
    database.save(step)


def _rank(step: Step) -> int:
    return _ORDER.index(step.status)


def _same_call(database: Database, new: Step) -> Step | None:
    """The step that a report belongs to, if there is one yet.

    That is the step nearest in time which lacks this report, and has its id or looks the same.

    An id alone would not do: some models number their calls afresh in each turn.
    """
    recent = f"SELECT rowid FROM steps WHERE session = ?1 ORDER BY started DESC LIMIT {_RECENT}"
    still_open = f"SELECT rowid FROM steps INDEXED BY open_steps WHERE session = ?1 AND {OPEN}"
    for step in database.select(
        Step,
        f"""WHERE rowid IN (SELECT * FROM ({recent}) UNION {still_open}) AND instr(heard, ?2) = 0
        AND ifnull(call_id = ?3, name = ?4 AND command IS ?5)
        ORDER BY ended IS NOT NULL, abs(started - ?6)""",
        [new.session, new.heard[0], new.call_id, new.name, new.command, new.started],
    ):
        if step.call_id and new.call_id:
            return step
        has_run = new.status in ("complete", "closed")
        may_still_end = step.status in ("closed", "stale") and (has_run or new.status == "failed")
        is_current = step.ended is None or step.ended > new.started - _SAME_MOMENT
        is_retry = step.status == "denied" and has_run
        if step.paths == new.paths and (is_current or may_still_end) and not is_retry:
            return step
    return None

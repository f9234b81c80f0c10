"""Brings a ledger, or a note, of an earlier format up to date, and redacts it anew.

The work is done in stages and batches, each a transaction. After a kill, the next process goes on
where this one was. The counter `upgrade` has the stage, and is 0 when nothing is left to do.
"""

import json
import sqlite3
from typing import Any

from hook_bridge_work._generated.records import Change, Note, Session, Step
from hook_bridge_work.store import counting, schema, search
from hook_bridge_work.store.database import Database

_DONE, _MOVING_STEPS, _CLEARING_FILE, _CLEARING_LOG = range(4)
_STEPS_AT_ONCE = 2000
_LISTS = ("paths", "hooks", "degradations", "heard")


def is_slow(database: Database) -> bool:
    """Whether `upgrade` has work that grows with the ledger."""
    if database.version < len(schema.MIGRATIONS):
        return database.version > 0
    return database.counter("upgrade") in (_MOVING_STEPS, _CLEARING_FILE)


def upgrade(database: Database) -> None:
    """Make the tables of a new ledger, or upgrade an old one. Raises `sqlite3.Error`."""
    execute = database.connection.execute
    if database.version < len(schema.MIGRATIONS):
        _change_tables(database)
    while database.counter("upgrade") == _MOVING_STEPS:
        with database.writing():
            if database.counter("upgrade") == _MOVING_STEPS:
                _move_steps(database)
    if database.counter("upgrade") == _CLEARING_FILE:
        execute("VACUUM")  # it writes the file anew, without free pages or deleted rows
        database.set_counter("upgrade", _CLEARING_LOG)
    if database.counter("upgrade") == _CLEARING_LOG and empty_log(database.connection):
        database.set_counter("upgrade", _DONE)


def empty_log(connection: sqlite3.Connection) -> bool:
    """Move the WAL into the file, and cut it off. Returns False if a reader is in the way."""
    wait = connection.execute("PRAGMA busy_timeout").fetchone()[0]
    connection.execute(f"PRAGMA busy_timeout = {min(wait, 200)}")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {wait}")


def _change_tables(database: Database) -> None:
    execute = database.connection.execute
    with database.writing():
        version = database.version
        for script in schema.MIGRATIONS[version:]:
            for statement in script.split(";\n"):
                execute(statement)
        execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        if version == 0:
            _end_moving(database, _DONE)


def _move_steps(database: Database) -> None:
    execute = database.connection.execute
    rows = execute(f"SELECT rowid, * FROM old_steps ORDER BY 1 LIMIT {_STEPS_AT_ONCE}").fetchall()
    for row in rows:
        fields: dict[str, Any] = dict(row) | {name: json.loads(row[name]) for name in _LISTS}
        database.put(_step(Step.model_validate(fields, strict=False)))
    if rows:
        execute("DELETE FROM old_steps WHERE rowid <= ?", [rows[-1]["rowid"]])
        return
    for session in list(database.select(Session, "")):
        database.put(_session(session))
    _end_moving(database, _CLEARING_FILE)


def _end_moving(database: Database, stage: int) -> None:
    database.connection.execute("DROP TABLE old_steps")
    search.rebuild(database.connection)
    database.set_counter("upgrade", stage)


def upgraded_note(note: Note) -> Note:
    if note.format == 1:
        note.session, note.step = _session(note.session), note.step and _step(note.step)
    return note


def _session(session: Session) -> Session:
    from hook_bridge_work.record.redaction import redact  # a reader needs it only here

    error = session.error and redact(session.error)
    return session.model_copy(update={"name": redact(session.name), "error": error})


def _step(old: Step) -> Step:
    from hook_bridge_work.record.redaction import HIDDEN, LEFT_OUT, redact_stored

    step = redact_stored(old)
    if step.kind == "file_write":
        step.changes = [Change(action="write", path=each) for each in step.paths]
    texts = (step.name, step.command or "", *step.paths)
    step.is_altered = any(mark in each for each in texts for mark in (HIDDEN, LEFT_OUT))
    was_asked = step.status == "waiting" or any(each.outcome == "ask" for each in step.hooks)
    if was_asked and step.status != "denied":
        step.approval = "approved" if counting.has_run(step) else "asked"
    return step

"""Reading the ledger, and keeping it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from hook_bridge_runner import processes
from hook_bridge_work import filing, inbox
from hook_bridge_work._generated.records import Note, Session, Step
from hook_bridge_work.database import OPEN, Database
from hook_bridge_work.errors import WorkError

# How long open work may be silent, where its owner cannot be looked up.
SILENCE_SECONDS = 60
HARNESS_SILENCE_SECONDS = 3600
_NOTES_AT_ONCE = 2000
_NEWEST = "ORDER BY started DESC LIMIT ?"


class Ledger:
    """Use it in a `with`, on one thread. Any method may raise WorkError."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, wait: float = 5) -> None:
        """`wait` is for how many seconds a locked database is tried."""
        self.folder = Path(folder or inbox.ledger_folder())
        self.path = self.folder / "ledger.sqlite3"
        with self.explaining():
            inbox.make_private(str(self.folder / "inbox"))
            self.database = Database(str(self.path), wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.connection.close()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """For any direct use of `database`."""
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            raise WorkError(f"the ledger {self.path} cannot be used: {error}") from None

    def refresh(self) -> Self:
        """Take in all that has happened. Call it before reading."""
        while self.file_inbox():
            pass
        self._mark_stale()
        return self

    def file_inbox(self) -> bool:
        """File each note exactly once, wherever we are killed. Returns whether more are left."""
        folder, execute = self.folder / "inbox", self.database.connection.execute
        with self.explaining():
            if not _notes_in(folder):
                return False
            with self.database.writing():
                names = _notes_in(folder)
                filed = {row[0] for row in execute("SELECT note FROM filed")}
                for name in filed - set(names):
                    execute("DELETE FROM filed WHERE note = ?", [name])
                for name in names[:_NOTES_AT_ONCE]:
                    if name not in filed and (note := self._read(folder / name)):
                        filing.file(self.database, note)
                        execute("INSERT INTO filed VALUES (?)", [name])
            for name in names[:_NOTES_AT_ONCE]:
                (folder / name).unlink(missing_ok=True)
        return len(names) > _NOTES_AT_ONCE

    def _read(self, path: Path) -> Note | None:
        try:
            return Note.model_validate_json(path.read_bytes())
        except ValidationError:  # cut off by a power failure, or of a later format
            (self.folder / "unreadable").mkdir(mode=0o700, exist_ok=True)
            path.rename(self.folder / "unreadable" / path.name)
            return None

    def _mark_stale(self) -> None:
        with self.explaining():
            if not self._abandoned():
                return
            while self.file_inbox():  # an owner may have left its last note just now
                pass
            with self.database.writing():
                for each in self._abandoned():
                    # A harness that has no session.end leaves like this after its last turn.
                    at_rest = isinstance(each, Session) and each.turn_ended >= each.heartbeat
                    each.status, each.ended = "complete" if at_rest else "stale", each.heartbeat
                    self.database.save(each)

    def _abandoned(self) -> list[Session | Step]:
        sessions = self.database.select(Session, f"INDEXED BY open_sessions WHERE {OPEN}")
        steps = self.database.select(Step, f"INDEXED BY open_steps WHERE {OPEN}")
        found: list[Session | Step] = [*sessions, *steps]
        return [each for each in found if _is_abandoned(each)]

    @property
    def revision(self) -> int:
        """Grows with every change."""
        with self.explaining():
            return self.database.counter("revision")

    def steps(
        self,
        *,
        project: str | None = None,
        session: str | None = None,
        status: str | None = None,
        harness: str | None = None,
        role: str | None = None,
        work_class: str | None = None,
        text: str | None = None,
        before: float | None = None,
        limit: int | None = None,
    ) -> list[Step]:
        """The newest first. `text` is looked for in names, commands, paths and hooks' answers."""
        equal = {"project": project, "session": session, "status": status, "harness": harness}
        equal |= {"role": role, "work_class": work_class}
        tests: dict[str, object] = {f"{name} = ?": value for name, value in equal.items()}
        tests["started < ?"] = before
        tests["instr(lower(name || ' ' || ifnull(command, '') || paths || hooks), lower(?))"] = text
        given = {test: value for test, value in tests.items() if value is not None}
        index = "session" if session else "status" if status else "project" if project else "time"
        clauses = f"INDEXED BY steps_by_{index} WHERE {' AND '.join(given) or 1}"
        values = [*given.values(), -1 if limit is None else limit]
        with self.explaining():
            return list(self.database.select(Step, f"{clauses} {_NEWEST}", values))

    def sessions(self, *, project: str | None = None, limit: int | None = None) -> list[Session]:
        """Those last heard from first."""
        where, values = ("", []) if project is None else ("WHERE project = ?", [project])
        with self.explaining():
            clauses = f"{where} ORDER BY heartbeat DESC LIMIT ?"
            values_and_limit = [*values, -1 if limit is None else limit]
            return list(self.database.select(Session, clauses, values_and_limit))

    def last_fired(self, project: str | None = None) -> dict[str, float]:
        """When each harness was last heard from."""
        query = """SELECT harness, max(heartbeat) FROM sessions
            WHERE harness != '' AND project = ifnull(?, project) GROUP BY harness"""
        with self.explaining():
            return {row[0]: row[1] for row in self.database.connection.execute(query, [project])}

    def prune(self, before: float, *, project: str | None = None) -> int:
        """Delete what ended before that time, for good. Returns the number of steps."""
        execute, values = self.database.connection.execute, [before, project]
        where = "WHERE ended < ? AND project = ifnull(?, project)"
        with self.explaining():
            with self.database.writing():
                count = execute(f"DELETE FROM steps {where}", values).rowcount
                is_empty = "NOT EXISTS (SELECT 1 FROM steps WHERE session = sessions.id)"
                execute(f"DELETE FROM sessions {where} AND {is_empty}", values)
                self.database.set_counter("revision", self.revision + 1)
            execute("VACUUM")
            with suppress(sqlite3.OperationalError):  # a reader has it open
                execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return count


def _notes_in(folder: Path) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name[0] != ".")


def _is_abandoned(work: Session | Step) -> bool:
    if (is_alive := processes.is_alive(work.owner)) is not None:
        return not is_alive
    limit = HARNESS_SILENCE_SECONDS if work.harness else SILENCE_SECONDS
    return time.time() > work.heartbeat + limit

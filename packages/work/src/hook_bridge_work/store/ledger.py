"""Reads the ledger, and keeps it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, Unpack

from pydantic import ValidationError

from hook_bridge_runner.system import process_id
from hook_bridge_work._generated.records import ChangedFile, Latency, Note, Session, Stats, Step
from hook_bridge_work.errors import LedgerDamaged, LedgerLocked, LedgerOutdated, WorkError
from hook_bridge_work.store import (
    filing,
    inbox,
    queries,
    search,
    settling,
    summaries,
    upgrading,
)
from hook_bridge_work.store.database import Database, R
from hook_bridge_work.store.schema import FACETS, OPEN

# How long open work may be silent, where its owner cannot be looked up.
SILENCE_SECONDS = 60
HARNESS_SILENCE_SECONDS = 3600
_NOTES_AT_ONCE = 2000
# By SQLite's primary result code, which is the low byte of its extended one.
_ERRORS: dict[int, type[WorkError]] = {
    sqlite3.SQLITE_BUSY: LedgerLocked,
    sqlite3.SQLITE_LOCKED: LedgerLocked,
    sqlite3.SQLITE_CORRUPT: LedgerDamaged,
    sqlite3.SQLITE_NOTADB: LedgerDamaged,
}


class Ledger:
    """The open ledger. Use it in a `with`, on one thread. Any method may raise WorkError."""

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        wait: float = 5,
        upgrades: bool = True,
    ) -> None:
        """`wait` is the seconds for which to wait for a locked database.

        A ledger of an earlier format is upgraded, which takes a while if it is large. This
        raises LedgerOutdated if another process is at it, or if `upgrades` is false.
        """
        self.folder = Path(folder or inbox.ledger_folder())
        self.path = self.folder / "ledger.sqlite3"
        with self.explaining():
            inbox.make_private(str(self.folder / "inbox"))
            self.database = Database(str(self.path), wait)
            try:
                self._upgrade(wait, upgrades)
            except BaseException:
                self.database.connection.close()
                raise

    def _upgrade(self, wait: float, may_be_slow: bool) -> None:
        if not upgrading.is_slow(self.database):
            upgrading.upgrade(self.database)
        elif not may_be_slow:
            raise LedgerOutdated(f"the ledger {self.path} is of an earlier format")
        else:
            try:
                with inbox.upgrade_lock(str(self.folder), wait):
                    upgrading.upgrade(self.database)
            except TimeoutError:
                raise LedgerOutdated(f"another process is upgrading {self.path}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.connection.close()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn the errors of a direct use of `database` into WorkError."""
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            kind = _ERRORS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, WorkError)
            raise kind(f"the ledger {self.path} cannot be used: {error}") from None

    def refresh(self) -> Self:
        """File the waiting notes and mark abandoned work. Call this before reading."""
        while self.file_inbox():
            pass
        self.settle()
        self._mark_stale()
        with self.explaining():
            if search.can_index() and not search.has_index(self.database.connection):
                with self.database.writing():  # an SQLite without such indexes has written since
                    search.rebuild(self.database.connection)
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
                # Windows keeps a file that another process is removing. `filed` has its name.
                with suppress(PermissionError if os.name == "nt" else FileNotFoundError):
                    (folder / name).unlink(missing_ok=True)
        return len(names) > _NOTES_AT_ONCE

    def settle(self) -> None:
        """End the steps of which only their harness's transcript says how they ended."""
        with self.explaining():
            settling.settle(self.database)

    def _read(self, path: Path) -> Note | None:
        try:
            return upgrading.upgraded_note(Note.model_validate_json(path.read_bytes()))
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
        return [each for each in self.open_work() if _is_abandoned(each)]

    def open_work(self) -> list[Session | Step]:
        """The sessions and steps that are active or waiting."""
        sessions = self.database.select(Session, f"INDEXED BY open_sessions WHERE {OPEN}")
        steps = self.database.select(Step, f"INDEXED BY open_steps WHERE {OPEN}")
        with self.explaining():
            return [*sessions, *steps]

    @property
    def revision(self) -> int:
        """A number that grows with every change to the ledger."""
        with self.explaining():
            return self.database.counter("revision")

    def steps(
        self,
        *,
        limit: int | None = None,
        oldest_first: bool = False,
        **filters: Unpack[queries.Filters],
    ) -> list[Step]:
        """The steps that pass the filters, by default the newest first."""
        return list(self.each_step(limit=limit, oldest_first=oldest_first, **filters))

    def each_step(
        self,
        *,
        limit: int | None = None,
        oldest_first: bool = False,
        **filters: Unpack[queries.Filters],
    ) -> Iterator[Step]:
        """The same as `steps`, but each step is read only when it is asked for."""
        _check(filters, queries.Filters)
        with self.explaining():
            query = queries.find_steps(self.database.connection, filters, limit, oldest_first)
            yield from self.database.select(Step, *query)

    def step(self, start: str) -> Step | None:
        """The step whose id starts so."""
        return self._only(Step, start, "id")

    def session(self, start: str) -> Session | None:
        """The session whose id starts so, or else the one whose id in its harness does."""
        return self._only(Session, start, "id") or self._only(Session, start, "name")

    def _only(self, kind: type[R], start: str, column: str) -> R | None:
        start = start.strip().encode(errors="replace").decode()
        with self.explaining():
            clauses = f"WHERE {queries.starts(column)} LIMIT 2"
            found = list(self.database.select(kind, clauses, [start]))
        if len(found) > 1:
            several = f"several {kind.__name__.lower()}s"
            raise WorkError(f"the ids of {several} start with {start!r}: give more of it")
        return found[0] if found else None

    def stats(self, **scope: Unpack[queries.Scope]) -> Stats:
        """What happened, and what each rule did, in all and day by day."""
        _check(scope, queries.Scope)
        with self.explaining(), self.database.connection as connection:
            connection.execute("BEGIN")  # so that all counts are of one moment
            return summaries.stats(self.database, scope)

    def changed_files(self, session: str) -> list[ChangedFile]:
        """The files that the session of this id changed, or may have, in the order of paths."""
        with self.explaining():
            return summaries.changed_files(self.database, session)

    def latency(self, **scope: Unpack[queries.Scope]) -> list[Latency]:
        """How long each hook has taken of late, the slowest first."""
        _check(scope, queries.Scope)
        with self.explaining():
            return summaries.latency(self.database, scope)

    def statuses_in(self, session: str) -> dict[str, int]:
        """How many steps of each status the session of this id has."""
        query = "SELECT status, count(*) FROM steps WHERE session = ? GROUP BY 1 ORDER BY 2 DESC"
        with self.explaining():
            return dict(self.database.connection.execute(query, [session]))

    def facets(self) -> dict[str, list[str]]:
        """The projects, statuses, harnesses, roles and classes that steps have, by filter."""
        query, execute = (
            "SELECT DISTINCT {} FROM mixes ORDER BY 1",
            self.database.connection.execute,
        )
        with self.explaining():
            return {name: [row[0] for row in execute(query.format(name))] for name in FACETS}

    def session_id(self, start: str) -> str:
        """The whole id of the session whose id starts so. If there is none, `start` itself."""
        return found.id if (found := self.session(start)) else start

    def sessions(
        self,
        *,
        project: str | None = None,
        harness: str | None = None,
        since: float | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Session]:
        """The sessions, starting with the one that was last heard from. `offset` skips some."""
        values = queries.given({"project": project, "harness": harness})
        clauses = f"""WHERE {queries.within(values, "project", "harness")} AND heartbeat >= :since
            ORDER BY heartbeat DESC, rowid DESC LIMIT :limit OFFSET :offset"""
        values |= {"since": since or 0, "limit": -1 if limit is None else limit, "offset": offset}
        with self.explaining():
            return list(self.database.select(Session, clauses, values))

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
                count = self.database.delete_steps(where, values)
                execute(f"DELETE FROM quiet_events {where.replace('ended', 'started')}", values)
                execute("DELETE FROM awaited WHERE step NOT IN (SELECT id FROM steps)")
                search.rebuild(self.database.connection)
                is_empty = "NOT EXISTS (SELECT 1 FROM steps WHERE session = sessions.id)"
                execute(f"DELETE FROM sessions {where} AND {is_empty}", values)
                same = " AND ".join(f"{name} = mixes.{name}" for name in FACETS)
                execute(f"DELETE FROM mixes WHERE NOT EXISTS (SELECT 1 FROM steps WHERE {same})")
                self.database.next_revision()
            execute("VACUUM")
            upgrading.empty_log(self.database.connection)
        return count


def _check(filters: queries.Scope, known: type) -> None:
    if unknown := filters.keys() - known.__annotations__.keys():
        raise TypeError(f"no such filter: {', '.join(unknown)}")


def _notes_in(folder: Path) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name[0] != ".")


def _is_abandoned(work: Session | Step) -> bool:
    if (is_alive := process_id.is_alive(work.owner)) is not None:
        return not is_alive
    limit = HARNESS_SILENCE_SECONDS if work.harness else SILENCE_SECONDS
    return time.time() > work.heartbeat + limit

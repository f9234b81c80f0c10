"""The SQLite file: its connection, and records to rows and back."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work.errors import WorkError
from hook_bridge_work.store import journal, schema
from hook_bridge_work.store.derived import Derived

R = TypeVar("R", Session, Step)
Values = Sequence[object] | Mapping[str, object]

_STEP_COLUMNS = ("id", "session", *schema.FACETS, "started", "ended", "revision")
_STEP_COLUMNS += ("call_id", "agent_id")
_IN_COLUMNS = set(_STEP_COLUMNS)


class Database:
    """The connection to the ledger's file. Its methods raise `sqlite3.Error`."""

    def __init__(self, path: str, wait: float) -> None:
        # SQLite gives its other files the mode of this one. Closing a file drops all of a
        # process's locks on it, so one that is there must not be opened.
        if not os.path.exists(path):
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        self.connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
        self.connection.row_factory = sqlite3.Row
        self._derived = Derived(self.connection)
        self._revision: int | None = None
        try:
            if (version := self.version) > len(schema.MIGRATIONS):
                raise WorkError(f"{path} is of a later hook-bridge (format {version}): upgrade")
            journal.choose(self.connection, path)
        except BaseException:
            self.connection.close()
            raise

    @property
    def version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction: all writes in the block are kept, or none is."""
        self.connection.execute("BEGIN IMMEDIATE")
        self._derived, self._revision = Derived(self.connection), None
        with self.connection:
            yield
            self._derived.write()
            if self._revision is not None:
                self.set_counter("revision", self._revision)

    def counter(self, name: str) -> int:
        query = "SELECT coalesce(max(value), 0) FROM counters WHERE name = ?"
        return int(self.connection.execute(query, [name]).fetchone()[0])

    def set_counter(self, name: str, value: int) -> None:
        self.connection.execute("INSERT OR REPLACE INTO counters VALUES (?, ?)", [name, value])

    def next_revision(self) -> int:
        """Call this inside `writing`."""
        self._revision = (self._revision or self.counter("revision")) + 1
        return self._revision

    def select(self, kind: type[R], clauses: str, values: Values = ()) -> Iterator[R]:
        """`clauses` follow `FROM`'s table. They are ours, and users' text goes in `values`."""
        table = "steps" if kind is Step else "sessions"
        for row in self.connection.execute(f"SELECT {table}.* FROM {table} {clauses}", values):
            yield _record(kind, row)

    def get(self, kind: type[R], identity: str) -> R | None:
        return next(self.select(kind, "WHERE id = ?", [identity]), None)

    def save(self, record: Session | Step) -> None:
        """Save a record under a new revision. Call this inside `writing`."""
        record.revision = self.next_revision()
        self.put(record)

    def put(self, record: Session | Step) -> None:
        """Save a record under the revision that it has."""
        if isinstance(record, Session):
            self._upsert("sessions", record.model_dump())
            return
        old = self.connection.execute("SELECT * FROM steps WHERE id = ?", [record.id]).fetchone()
        fields = {name: getattr(record, name) for name in _STEP_COLUMNS}
        rest = record.model_dump_json(exclude=_IN_COLUMNS, exclude_defaults=True)
        number = self._upsert("steps", fields | {"look": look_of(record), "rest": rest})
        if old:
            number = old["number"]
            self._derived.count(number, _record(Step, old), -1)
        self._derived.count(number, record, 1)

    def delete_steps(self, where: str, values: Values) -> int:
        """Delete steps, and take them out of the totals. Call this inside `writing`."""
        execute = self.connection.execute
        for row in execute(f"SELECT * FROM steps {where}", values):
            self._derived.count(row["number"], _record(Step, row), -1)
        execute(f"DELETE FROM texts WHERE number IN (SELECT number FROM steps {where})", values)
        return execute(f"DELETE FROM steps {where}", values).rowcount

    def _upsert(self, table: str, fields: dict[str, object]) -> int:
        """Returns the row's number, if the row is new."""
        cursor = self.connection.execute(
            f"INSERT INTO {table} ({', '.join(fields)}) "
            f"VALUES ({', '.join('?' * len(fields))}) ON CONFLICT (id) DO UPDATE SET "
            + ", ".join(f"{name} = excluded.{name}" for name in fields if name != "id"),
            list(fields.values()),
        )
        return cursor.lastrowid or 0


def look_of(step: Step) -> int:
    """A number that is equal for steps that look like the same call."""
    return zlib.crc32(ascii((step.name, step.command, step.paths)).encode())


def _record(kind: type[R], row: sqlite3.Row) -> R:
    fields = dict(row)
    return kind.model_validate(fields | json.loads(fields.pop("rest", "{}")), strict=False)

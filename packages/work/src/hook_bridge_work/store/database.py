"""The SQLite file: its versioned schema, and records to rows and back."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work.errors import WorkError

R = TypeVar("R", Session, Step)

OPEN = "status IN ('active', 'waiting')"
_TABLES = {Session: "sessions", Step: "steps"}
_LISTS = ("paths", "hooks", "degradations", "heard")
_WORK = """id TEXT NOT NULL UNIQUE, project TEXT NOT NULL, harness TEXT NOT NULL,
    name TEXT NOT NULL, role TEXT NOT NULL, status TEXT NOT NULL, started REAL NOT NULL,
    heartbeat REAL NOT NULL, ended REAL, error TEXT, owner TEXT NOT NULL,
    revision INTEGER NOT NULL"""
# `mixes` has each mix of facets that a step has had. They are few, so one index serves all filters.
_MIX = "project, status, harness, role, work_class"
FACETS = _MIX.split(", ")
_NOTE_MIX = """BEGIN INSERT INTO mixes
    VALUES (new.project, new.status, new.harness, new.role, new.work_class)
    ON CONFLICT DO NOTHING; END"""

# Each takes a ledger from the version that is its index to the next. Never change one: add one.
MIGRATIONS = [
    f"""
    CREATE TABLE sessions ({_WORK}, turn_ended REAL NOT NULL);
    CREATE INDEX sessions_by_time ON sessions (heartbeat);
    CREATE INDEX sessions_by_project ON sessions (project, heartbeat);
    CREATE INDEX sessions_by_revision ON sessions (revision);
    CREATE INDEX open_sessions ON sessions (project) WHERE {OPEN};
    CREATE TABLE steps ({_WORK}, session TEXT NOT NULL, parent TEXT, kind TEXT NOT NULL,
        command TEXT, paths TEXT NOT NULL, work_class TEXT NOT NULL,
        file_change_expected INTEGER NOT NULL, exit_code INTEGER, hooks TEXT NOT NULL,
        degradations TEXT NOT NULL, call_id TEXT, agent_id TEXT, heard TEXT NOT NULL);
    CREATE INDEX steps_by_time ON steps (started);
    CREATE INDEX steps_by_project ON steps (project, started);
    CREATE INDEX steps_by_session ON steps (session, started);
    CREATE INDEX steps_by_mix ON steps ({_MIX}, started);
    CREATE INDEX steps_by_revision ON steps (revision);
    CREATE INDEX open_steps ON steps (session) WHERE {OPEN};
    CREATE TABLE mixes (project TEXT, status TEXT, harness TEXT, role TEXT, work_class TEXT,
        PRIMARY KEY ({_MIX})) WITHOUT ROWID;
    CREATE TRIGGER mix_of_new_step AFTER INSERT ON steps {_NOTE_MIX};
    CREATE TRIGGER mix_of_changed_step AFTER UPDATE ON steps {_NOTE_MIX};
    CREATE TABLE filed (note TEXT PRIMARY KEY);
    CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
    INSERT INTO counters VALUES ('revision', 0)
    """
]


class Database:
    """The connection to the ledger's file. Its methods raise `sqlite3.Error`."""

    def __init__(self, path: str, wait: float) -> None:
        # SQLite gives its other files the mode of this one. Closing a file drops all of a
        # process's locks on it, so one that is there must not be opened.
        if not os.path.exists(path):
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        self.connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
        self.connection.row_factory = sqlite3.Row
        try:
            self._migrate(path)
        except BaseException:
            self.connection.close()
            raise

    def _migrate(self, path: str) -> None:
        if (version := self._version()) > len(MIGRATIONS):
            raise WorkError(f"{path} is of a later hook-bridge (format {version}): upgrade")
        if version < len(MIGRATIONS):
            self.connection.execute("PRAGMA journal_mode = WAL")
            with self.writing():
                for script in MIGRATIONS[self._version() :]:
                    for statement in script.split(";\n"):
                        self.connection.execute(statement)
                self.connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction: all writes in the block are kept, or none is."""
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            yield

    def counter(self, name: str) -> int:
        query = "SELECT coalesce(max(value), 0) FROM counters WHERE name = ?"
        return int(self.connection.execute(query, [name]).fetchone()[0])

    def set_counter(self, name: str, value: int) -> None:
        self.connection.execute("INSERT OR REPLACE INTO counters VALUES (?, ?)", [name, value])

    def select(
        self, kind: type[R], clauses: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> Iterator[R]:
        """`clauses` follow `FROM`'s table. They are ours, and users' text goes in `values`."""
        for row in self.connection.execute(f"SELECT * FROM {_TABLES[kind]} {clauses}", values):
            fields = dict(row)
            if kind is Step:
                fields |= {name: json.loads(fields[name]) for name in _LISTS}
            yield kind.model_validate(fields, strict=False)

    def get(self, kind: type[R], identity: str) -> R | None:
        return next(self.select(kind, "WHERE id = ?", [identity]), None)

    def save(self, record: Session | Step) -> None:
        """Save a record under a new revision. Call this inside `writing`."""
        record.revision = self.counter("revision") + 1
        self.set_counter("revision", record.revision)
        fields = record.model_dump()
        for name in fields.keys() & _LISTS:
            fields[name] = json.dumps(fields[name], ensure_ascii=False)
        self.connection.execute(
            f"INSERT INTO {_TABLES[type(record)]} ({', '.join(fields)}) "
            f"VALUES ({', '.join('?' * len(fields))}) ON CONFLICT (id) DO UPDATE SET "
            + ", ".join(f"{name} = excluded.{name}" for name in fields if name != "id"),
            list(fields.values()),
        )

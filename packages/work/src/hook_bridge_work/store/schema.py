"""The tables of the ledger's database, in each of its formats."""

OPEN = "status IN ('active', 'waiting')"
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
    """,
    # A step has columns for what queries test. `rest` is its other fields, as JSON.
    # `marks`, `totals` and `texts` follow from the steps. `upgrading` empties `old_steps`.
    f"""
    DROP TRIGGER mix_of_new_step;
    DROP TRIGGER mix_of_changed_step;
    DROP INDEX steps_by_time;
    DROP INDEX steps_by_project;
    DROP INDEX steps_by_session;
    DROP INDEX steps_by_mix;
    DROP INDEX steps_by_revision;
    DROP INDEX open_steps;
    ALTER TABLE steps RENAME TO old_steps;
    CREATE TABLE steps (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, session TEXT NOT NULL,
        project TEXT NOT NULL, status TEXT NOT NULL, harness TEXT NOT NULL, role TEXT NOT NULL,
        work_class TEXT NOT NULL, started REAL NOT NULL, ended REAL, revision INTEGER NOT NULL,
        call_id TEXT, agent_id TEXT, look INTEGER NOT NULL, rest TEXT NOT NULL);
    CREATE INDEX steps_by_time ON steps (started);
    CREATE INDEX steps_by_project ON steps (project, started);
    CREATE INDEX steps_by_session ON steps (session, started);
    CREATE INDEX steps_by_mix ON steps ({_MIX}, started);
    CREATE INDEX steps_by_revision ON steps (revision);
    CREATE INDEX open_steps ON steps (session, started) WHERE {OPEN};
    CREATE INDEX open_by_call ON steps (session, call_id, started) WHERE {OPEN};
    CREATE INDEX open_by_look ON steps (session, look, started) WHERE {OPEN};
    CREATE INDEX open_by_agent ON steps (session, agent_id, started) WHERE {OPEN};
    CREATE INDEX waiting_steps ON steps (session) WHERE status = 'waiting';
    CREATE INDEX sessions_by_name ON sessions (name);
    CREATE TABLE marks (mark TEXT, started REAL, step INTEGER,
        PRIMARY KEY (mark, started, step)) WITHOUT ROWID;
    CREATE TABLE totals (width INTEGER, topic TEXT, start INTEGER, project TEXT, harness TEXT,
        key TEXT, count INTEGER NOT NULL,
        PRIMARY KEY (width, topic, start, project, harness, key)) WITHOUT ROWID;
    CREATE TABLE texts (number INTEGER PRIMARY KEY, text TEXT NOT NULL);
    CREATE TABLE quiet_events (session TEXT NOT NULL, project TEXT NOT NULL, harness TEXT NOT NULL,
        started REAL NOT NULL, event TEXT NOT NULL, seconds TEXT NOT NULL);
    CREATE INDEX quiet_by_time ON quiet_events (started);
    CREATE INDEX quiet_by_project ON quiet_events (project, started);
    CREATE INDEX quiet_by_session ON quiet_events (session, started);
    CREATE TABLE awaited (step TEXT PRIMARY KEY, transcript TEXT NOT NULL, call TEXT NOT NULL)
        WITHOUT ROWID;
    INSERT INTO counters VALUES ('upgrade', 1)
    """,
]

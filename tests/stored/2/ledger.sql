BEGIN TRANSACTION;
CREATE TABLE awaited (step TEXT PRIMARY KEY, transcript TEXT NOT NULL, call TEXT NOT NULL)
        WITHOUT ROWID;
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
INSERT INTO "counters" VALUES('upgrade',0);
INSERT INTO "counters" VALUES('revision',4);
CREATE TABLE filed (note TEXT PRIMARY KEY);
INSERT INTO "filed" VALUES('01799080533280269100-c7d91f0b');
INSERT INTO "filed" VALUES('01799080533345870965-34b76453');
CREATE TABLE marks (mark TEXT, started REAL, step INTEGER,
        PRIMARY KEY (mark, started, step)) WITHOUT ROWID;
INSERT INTO "marks" VALUES('rule guard.py',1.79908053187888717651e+09,1);
INSERT INTO "marks" VALUES('rule no-force',1.79908053187888717651e+09,1);
CREATE TABLE mixes (project TEXT, status TEXT, harness TEXT, role TEXT, work_class TEXT,
        PRIMARY KEY (project, status, harness, role, work_class)) WITHOUT ROWID;
INSERT INTO "mixes" VALUES('/project','active','codex','Runtime Executor','test_execute');
INSERT INTO "mixes" VALUES('/project','denied','codex','Developer','vcs_write');
CREATE TABLE quiet_events (session TEXT NOT NULL, project TEXT NOT NULL, harness TEXT NOT NULL,
        started REAL NOT NULL, event TEXT NOT NULL, seconds TEXT NOT NULL);
CREATE TABLE sessions (id TEXT NOT NULL UNIQUE, project TEXT NOT NULL, harness TEXT NOT NULL,
    name TEXT NOT NULL, role TEXT NOT NULL, status TEXT NOT NULL, started REAL NOT NULL,
    heartbeat REAL NOT NULL, ended REAL, error TEXT, owner TEXT NOT NULL,
    revision INTEGER NOT NULL, turn_ended REAL NOT NULL);
INSERT INTO "sessions" VALUES('3f304c7b4f754bdd12eb7336b54e5978','/project','codex','s','Codex','active',1.79908053187888717651e+09,1.79908053328086543079e+09,NULL,NULL,'',3,0.0);
CREATE TABLE steps (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, session TEXT NOT NULL,
        project TEXT NOT NULL, status TEXT NOT NULL, harness TEXT NOT NULL, role TEXT NOT NULL,
        work_class TEXT NOT NULL, started REAL NOT NULL, ended REAL, revision INTEGER NOT NULL,
        call_id TEXT, agent_id TEXT, look INTEGER NOT NULL, rest TEXT NOT NULL);
INSERT INTO "steps" VALUES(1,'84fbce3c7eabe0ba','3f304c7b4f754bdd12eb7336b54e5978','/project','denied','codex','Developer','vcs_write',1.79908053187888717651e+09,1.79908053187888717651e+09,2,'bd2f6d8233fa15f0',NULL,2846149058,'{"hooks":[{"hook":"guard.py (check)","event":"tool.before","outcome":"deny","reason":"No.","seconds":0.013537,"rules":[{"id":"no-force","outcome":"deny"}]}],"heard":["tool.before e165a816"],"name":"Bash","heartbeat":1799080531.8788872,"kind":"shell","cwd":"/project","command":"git push -f"}');
INSERT INTO "steps" VALUES(2,'152f0edd27f06f17','3f304c7b4f754bdd12eb7336b54e5978','/project','active','codex','Runtime Executor','test_execute',1.79908053328086543079e+09,NULL,4,'07d001b41a8c84d2',NULL,1466521265,'{"quiet":{"tool.before":{"guard.py (check)":0.015356}},"heard":["tool.before e165a816"],"name":"Bash","heartbeat":1799080533.2808654,"kind":"shell","cwd":"/project","command":"pytest"}');
CREATE TABLE texts (number INTEGER PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "texts" VALUES(1,'git push -f
bash
guard.py (check)
no.
no-force');
INSERT INTO "texts" VALUES(2,'pytest
bash');
CREATE TABLE totals (width INTEGER, topic TEXT, start INTEGER, project TEXT, harness TEXT,
        key TEXT, count INTEGER NOT NULL,
        PRIMARY KEY (width, topic, start, project, harness, key)) WITHOUT ROWID;
INSERT INTO "totals" VALUES(900,'class',1799080200,'/project','codex','test_execute',1);
INSERT INTO "totals" VALUES(900,'class',1799080200,'/project','codex','vcs_write',1);
INSERT INTO "totals" VALUES(900,'denied',1799080200,'/project','codex','no-force',1);
INSERT INTO "totals" VALUES(900,'fired',1799080200,'/project','codex','no-force',1);
INSERT INTO "totals" VALUES(900,'status',1799080200,'/project','codex','active',1);
INSERT INTO "totals" VALUES(900,'status',1799080200,'/project','codex','denied',1);
INSERT INTO "totals" VALUES(86400,'class',1799020800,'/project','codex','test_execute',1);
INSERT INTO "totals" VALUES(86400,'class',1799020800,'/project','codex','vcs_write',1);
INSERT INTO "totals" VALUES(86400,'denied',1799020800,'/project','codex','no-force',1);
INSERT INTO "totals" VALUES(86400,'fired',1799020800,'/project','codex','no-force',1);
INSERT INTO "totals" VALUES(86400,'status',1799020800,'/project','codex','active',1);
INSERT INTO "totals" VALUES(86400,'status',1799020800,'/project','codex','denied',1);
CREATE INDEX sessions_by_time ON sessions (heartbeat);
CREATE INDEX sessions_by_project ON sessions (project, heartbeat);
CREATE INDEX sessions_by_revision ON sessions (revision);
CREATE INDEX open_sessions ON sessions (project) WHERE status IN ('active', 'waiting');
CREATE INDEX steps_by_time ON steps (started);
CREATE INDEX steps_by_project ON steps (project, started);
CREATE INDEX steps_by_session ON steps (session, started);
CREATE INDEX steps_by_mix ON steps (project, status, harness, role, work_class, started);
CREATE INDEX steps_by_revision ON steps (revision);
CREATE INDEX open_steps ON steps (session, started) WHERE status IN ('active', 'waiting');
CREATE INDEX open_by_call ON steps (session, call_id, started) WHERE status IN ('active', 'waiting');
CREATE INDEX open_by_look ON steps (session, look, started) WHERE status IN ('active', 'waiting');
CREATE INDEX open_by_agent ON steps (session, agent_id, started) WHERE status IN ('active', 'waiting');
CREATE INDEX waiting_steps ON steps (session) WHERE status = 'waiting';
CREATE INDEX sessions_by_name ON sessions (name);
CREATE INDEX quiet_by_time ON quiet_events (started);
CREATE INDEX quiet_by_project ON quiet_events (project, started);
CREATE INDEX quiet_by_session ON quiet_events (session, started);
COMMIT;
PRAGMA user_version = 2;

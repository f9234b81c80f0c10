BEGIN TRANSACTION;
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
INSERT INTO "counters" VALUES('revision',4);
CREATE TABLE filed (note TEXT PRIMARY KEY);
INSERT INTO "filed" VALUES('01798946796998069683-f0c880c2');
INSERT INTO "filed" VALUES('01798946797009195367-c523c6e0');
CREATE TABLE mixes (project TEXT, status TEXT, harness TEXT, role TEXT, work_class TEXT,
        PRIMARY KEY (project, status, harness, role, work_class)) WITHOUT ROWID;
INSERT INTO "mixes" VALUES('/project','active','codex','Runtime Executor','test_execute');
INSERT INTO "mixes" VALUES('/project','denied','codex','Developer','vcs_write');
CREATE TABLE sessions (id TEXT NOT NULL UNIQUE, project TEXT NOT NULL, harness TEXT NOT NULL,
    name TEXT NOT NULL, role TEXT NOT NULL, status TEXT NOT NULL, started REAL NOT NULL,
    heartbeat REAL NOT NULL, ended REAL, error TEXT, owner TEXT NOT NULL,
    revision INTEGER NOT NULL, turn_ended REAL NOT NULL);
INSERT INTO "sessions" VALUES('3f304c7b4f754bdd12eb7336b54e5978','/project','codex','s','Codex','active',1.79894679694373035424e+09,1.79894679699841022494e+09,NULL,NULL,'',3,0.0);
CREATE TABLE steps (id TEXT NOT NULL UNIQUE, project TEXT NOT NULL, harness TEXT NOT NULL,
    name TEXT NOT NULL, role TEXT NOT NULL, status TEXT NOT NULL, started REAL NOT NULL,
    heartbeat REAL NOT NULL, ended REAL, error TEXT, owner TEXT NOT NULL,
    revision INTEGER NOT NULL, session TEXT NOT NULL, parent TEXT, kind TEXT NOT NULL,
        command TEXT, paths TEXT NOT NULL, work_class TEXT NOT NULL,
        file_change_expected INTEGER NOT NULL, exit_code INTEGER, hooks TEXT NOT NULL,
        degradations TEXT NOT NULL, call_id TEXT, agent_id TEXT, heard TEXT NOT NULL);
INSERT INTO "steps" VALUES('e287c390a64e29c8','/project','codex','Bash','Developer','denied',1.79894679694373035424e+09,1.79894679694373035424e+09,1.79894679694373035424e+09,NULL,'',2,'3f304c7b4f754bdd12eb7336b54e5978',NULL,'shell','git push -f','[]','vcs_write',0,NULL,'[{"hook": "guard.py (guard)", "event": "tool.before", "outcome": "deny", "reason": "No.", "seconds": 0.004987, "error": null}]','[]','bd2f6d8233fa15f0',NULL,'["tool.before f4552d6e"]');
INSERT INTO "steps" VALUES('342b32efbb5b7859','/project','codex','Bash','Runtime Executor','active',1.79894679699841022494e+09,1.79894679699841022494e+09,NULL,NULL,'',4,'3f304c7b4f754bdd12eb7336b54e5978',NULL,'shell','pytest','[]','test_execute',0,NULL,'[{"hook": "guard.py (guard)", "event": "tool.before", "outcome": "defer", "reason": null, "seconds": 0.004923, "error": null}]','[]','07d001b41a8c84d2',NULL,'["tool.before f4552d6e"]');
CREATE INDEX sessions_by_time ON sessions (heartbeat);
CREATE INDEX sessions_by_project ON sessions (project, heartbeat);
CREATE INDEX sessions_by_revision ON sessions (revision);
CREATE INDEX open_sessions ON sessions (project) WHERE status IN ('active', 'waiting');
CREATE INDEX steps_by_time ON steps (started);
CREATE INDEX steps_by_project ON steps (project, started);
CREATE INDEX steps_by_session ON steps (session, started);
CREATE INDEX steps_by_mix ON steps (project, status, harness, role, work_class, started);
CREATE INDEX steps_by_revision ON steps (revision);
CREATE INDEX open_steps ON steps (session) WHERE status IN ('active', 'waiting');
CREATE TRIGGER mix_of_new_step AFTER INSERT ON steps BEGIN INSERT INTO mixes
    VALUES (new.project, new.status, new.harness, new.role, new.work_class)
    ON CONFLICT DO NOTHING; END;
CREATE TRIGGER mix_of_changed_step AFTER UPDATE ON steps BEGIN INSERT INTO mixes
    VALUES (new.project, new.status, new.harness, new.role, new.work_class)
    ON CONFLICT DO NOTHING; END;
COMMIT;
PRAGMA user_version = 1;

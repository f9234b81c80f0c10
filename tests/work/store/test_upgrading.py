"""A ledger of format 1 is upgraded whole, redacted anew, and holds none of its old text."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hook_bridge_work import Ledger
from hook_bridge_work._generated.records import Note
from hook_bridge_work.store import inbox, upgrading, writing
from support import cli, eventually, write
from watching import a_session

SAMPLE = Path(__file__).parents[2] / "stored/1"
SECRET = "Zq8" + "vK2m" * 3
COMMAND = f"twine upload -p {SECRET} dist/a.whl"
COUNT = 30


@pytest.fixture
def folder(project, tmp_path):
    """As a killed process leaves it: with the secret in rows, in free pages and in the WAL."""
    folder = Path(inbox.ledger_folder())
    folder.mkdir(parents=True, mode=0o700)
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3", isolation_level=None)) as old:
        old.row_factory = sqlite3.Row
        old.executescript((SAMPLE / "ledger.sql").read_text())
        old.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF")
        row = dict(old.execute("SELECT * FROM steps WHERE status = 'denied'").fetchone())
        insert = f"INSERT INTO steps VALUES ({', '.join('?' * len(row))})"
        for number in range(3 * COUNT):
            own = {"id": f"{number:016x}", "command": COMMAND, "started": number, "call_id": None}
            old.execute(insert, list((row | own).values()))
        old.execute("DELETE FROM steps WHERE started BETWEEN ? AND 1000", [COUNT])
        old.execute("PRAGMA wal_checkpoint")
        old.execute("UPDATE steps SET role = 'QA' WHERE started < 1000")
        assert old.execute("PRAGMA freelist_count").fetchone()[0]
        for name in ("ledger.sqlite3", "ledger.sqlite3-wal"):
            shutil.copy(tmp_path / name, folder / name)
    note = json.loads((SAMPLE / "note.json").read_text())
    note["step"] |= {"command": COMMAND, "call_id": "other", "id": "f" * 16}
    write(folder / "inbox/1", json.dumps(note))
    assert len(leaks(folder)) == 3
    return folder


def leaks(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and "-shm" not in each.name)
    return [e.name for e in files if SECRET.lower().encode() in e.read_bytes().lower()]


def assert_whole(folder):
    with Ledger() as ledger:
        steps = ledger.refresh().steps(text="twine upload")
        assert {(e.command, e.is_altered) for e in steps} == {
            (COMMAND.replace(SECRET, "[redacted]"), True)
        }
        assert (len(steps), ledger.stats().steps) == (COUNT + 1, COUNT + 3)
        assert [(e.id, e.denied) for e in ledger.stats().rules] == [("guard.py", COUNT + 1)]
        assert ledger.step("e287").revision == 2  # so an export does not send it again
        assert [(e.hook, e.seconds) for e in ledger.step("342b").hooks] == [
            ("guard.py (guard)", 0.004923)
        ]
        assert ledger.database.counter("upgrade") == 0
        # The files are read by another process, since closing one drops this process's locks.
        assert leaks(folder) == []


def test_no_old_text_is_left(folder):
    assert "Upgrading the ledger" in cli("work", "list").stderr
    assert_whole(folder)
    assert cli("work", "list").stderr == ""


KILLED = """
import os, sys
from hook_bridge_work.store import database, inbox, upgrading
upgrading._STEPS_AT_ONCE = 10
opened, seen = database.Database(inbox.ledger_folder() + "/ledger.sqlite3", 5), []
def trace(statement):
    seen.extend([1] * (sys.argv[1] in statement))
    if len(seen) == int(sys.argv[2]):
        os.kill(os.getpid(), 9)
opened.connection.set_trace_callback(trace)
upgrading.upgrade(opened)
"""


@pytest.mark.parametrize(
    ("statement", "time"),
    [
        ("CREATE TABLE marks", 1),
        ("INSERT INTO steps", 15),
        ("DROP TABLE old_steps", 1),
        ("VACUUM", 1),
        ("wal_checkpoint", 1),
    ],
)
def test_it_survives_a_kill_at_each_stage(folder, statement, time):
    killed = subprocess.run([sys.executable, "-c", KILLED, statement, str(time)])
    assert killed.returncode in (-9, 9)  # on POSIX, and on Windows
    assert_whole(folder)


def test_a_reader_only_puts_off_the_clearing_of_the_log(folder):
    with closing(sqlite3.connect(folder / "ledger.sqlite3", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM steps").fetchone()
        with Ledger() as ledger:
            assert len(ledger.steps()) == COUNT + 2
        reader.execute("COMMIT")
        assert_whole(folder)


@pytest.mark.filterwarnings("ignore:subprocess .* is still running")
def test_a_writer_leaves_the_upgrade_to_another_process(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(upgrading, "upgrade", lambda _: pytest.fail("the event waited"))
        writing.record(Note(event="stop", session=a_session()), file_now=True)
    assert eventually(lambda: not list((folder / "inbox").iterdir()))
    assert_whole(folder)

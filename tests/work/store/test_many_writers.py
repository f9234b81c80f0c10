"""Nothing is lost or repeated, however many write and whoever is killed."""

import os
import signal
import subprocess
import sys
from collections import Counter

import pytest

from hook_bridge_work import Ledger, step
from hook_bridge_work.store import inbox
from support import eventually, write

pytestmark = pytest.mark.usefixtures("project")

# Each writer is a process. They are forks, to pay for the imports once.
WRITERS = """
    import os, sys
    from hook_bridge_work import session, step

    writers, steps = map(int, sys.argv[1:])
    for writer in range(writers):
        if not os.fork():
            with session(f"writer {writer}"):
                for number in range(writer, steps, writers):
                    with step(str(number)):
                        pass
                    os.write(1, b"%d\\n" % number)
            os._exit(0)
    sys.exit(any([os.wait()[1] for _ in range(writers)]))
"""
# Dies by SIGKILL at the given call of a function, while it files the inbox.
FILER = """
    import os, pathlib, signal, sys
    from hook_bridge_work import Ledger
    from hook_bridge_work.store import filing

    holder = {"file": filing, "unlink": pathlib.Path}[sys.argv[1]]
    real, calls = getattr(holder, sys.argv[1]), []
    def dying(*args, **kwargs):
        calls.append(real(*args, **kwargs))
        if len(calls) == 25:
            os.kill(os.getpid(), 9)
    setattr(holder, sys.argv[1], dying)
    Ledger().refresh()
"""


def whole_ledger():
    with Ledger() as ledger:
        ledger.refresh()
        assert ledger.database.connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        assert not (ledger.folder / "unreadable").exists()
        return ledger.sessions(), ledger.steps(), ledger.revision


@pytest.mark.stress
def test_32_writers_and_10_000_steps():
    command = [sys.executable, write("writers.py", WRITERS), "32", "10000"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    sessions, steps, _ = whole_ledger()
    assert sorted(int(each.name) for each in steps) == list(range(10_000))
    assert Counter(each.status for each in sessions + steps) == {"complete": 10_032}
    names = {each.id: each.name for each in sessions}
    assert all(names[each.session] == f"writer {int(each.name) % 32}" for each in steps)


@pytest.mark.long
def test_writers_that_are_killed_leave_what_they_had_done():
    command = [sys.executable, write("writers.py", WRITERS), "8", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as writers:
        done = [writers.stdout.readline() for _ in range(1000)]
        os.killpg(writers.pid, signal.SIGKILL)
        done += writers.stdout.readlines()
    assert eventually(lambda: {each.status for each in whole_ledger()[0]} == {"stale"})
    sessions, steps, _ = whole_ledger()
    statuses = {int(each.name): each.status for each in steps}
    assert len(statuses) == len(steps) <= len(done) + len(sessions)
    assert {statuses[int(number)] for number in done} == {"complete"}
    assert set(statuses.values()) <= {"complete", "stale"}


@pytest.mark.parametrize("moment", ["file", "unlink"])
def test_a_filer_that_is_killed_files_each_note_once(moment):
    for number in range(20):
        step(str(number))(int)()
    assert len(os.listdir(f"{inbox.ledger_folder()}/inbox")) == 40
    done = subprocess.run([sys.executable, write("filer.py", FILER), moment])
    assert done.returncode in (-9, 9)  # on POSIX, and on Windows
    _, steps, revision = whole_ledger()
    assert sorted((int(e.name), e.status) for e in steps) == [(n, "complete") for n in range(20)]
    assert revision == 80  # each note saves a session and a step

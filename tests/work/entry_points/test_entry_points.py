"""Sessions, steps and the preflight, from Python."""

import asyncio
import inspect
import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import click
import pytest

from hook_bridge_work import (
    Ledger,
    WorkError,
    current,
    preflight,
    session,
    start_session,
    start_step,
    step,
)
from hook_bridge_work.store.inbox import ledger_folder
from support import BIN, ROOT, cli, declare, write

pytestmark = pytest.mark.usefixtures("project")
CHILD = [sys.executable, "-c", "from hook_bridge_work import step; step('child')(int)()"]


def steps():
    with Ledger() as ledger:
        return {each.name: each for each in ledger.refresh().steps()[::-1]}


def sessions():
    with Ledger() as ledger:
        return ledger.refresh().sessions()


def parents():
    names = {each.id: name for name, each in steps().items()}
    return {name: names.get(each.parent) for name, each in steps().items()}


def python(code):
    head = "import os, sys, threading, time\nfrom hook_bridge_work import *\n"
    path = write("script.py", code)
    write(path, head + Path(path).read_text())
    done = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_explicit_work_and_the_first_end_stands():
    whole = start_session("release", role="QA")
    part = start_step("edit", parent=whole, work_class="filesystem_write")
    before = steps()["edit"]
    assert (before.status, before.role, before.file_change_expected) == (
        "active",
        "Developer",
        True,
    )
    part.heartbeat()
    assert steps()["edit"].heartbeat > before.heartbeat
    part.fail("no room\nthe file's contents")
    part.complete()
    assert (steps()["edit"].status, steps()["edit"].error) == ("failed", "no room")
    assert [each.status for each in sessions()] == ["active"]
    whole.complete()
    assert [(e.id, e.role, e.status) for e in sessions()] == [(before.session, "QA", "complete")]


def test_nested_work_joins_its_parent_and_the_environment_is_given_back():
    before = dict(os.environ)
    with session("release", role="QA"), step("outer") as outer:
        with session("inner"):
            assert current() is not outer
        assert current() is outer
    assert (current(), dict(os.environ)) == (None, before)
    assert parents() == {"outer": None, "inner": "outer"}
    assert {(e.session, e.role, e.status) for e in steps().values()} == {
        (sessions()[0].id, "QA", "complete")
    }


@pytest.mark.parametrize(
    ("error", "status", "text"),
    [
        (ValueError("bad TOKEN=hunter2"), "failed", "ValueError: bad TOKEN=[redacted]"),
        (KeyboardInterrupt(), "failed", "KeyboardInterrupt"),
        (SystemExit(2), "failed", "SystemExit: 2"),
        (SystemExit(), "complete", None),
        (click.exceptions.Exit(0), "complete", None),
        (
            subprocess.CalledProcessError(1, ["tool", "--password", "hunter2"]),
            "failed",
            "CalledProcessError: Command (tool --password [redacted]) returned non-zero exit status 1.",
        ),
    ],
)
def test_an_exception_passes_through(error, status, text):
    with pytest.raises(type(error)) as raised, step("work"):
        raise error
    assert raised.value is error
    assert [(e.status, e.error) for e in (steps()["work"], *sessions())] == [(status, text)] * 2


def test_decorators_keep_the_function_and_last_as_long_as_it_runs():
    @step
    def plain(number: int, *, by: int = 2) -> int:
        """Scale."""
        return number * by

    @step(role="QA")
    async def later():
        await asyncio.sleep(0)
        return steps()["later"].status

    assert (plain(3), plain.__doc__) == (6, "Scale.")
    assert str(inspect.signature(plain)) == "(number: int, *, by: int = 2) -> int"
    assert inspect.iscoroutinefunction(later)
    assert asyncio.run(later()) == "active"
    assert {name: e.status for name, e in steps().items()} == dict.fromkeys(
        ["plain", "later"], "complete"
    )


def test_a_generators_work_is_current_only_while_it_runs():
    @step
    def echo():
        with step("inside"):
            try:
                yield (yield "first")
            except KeyError:
                step("deepest")(int)()
        return "last"

    items = echo()
    assert (next(items), items.send("sent"), current()) == ("first", "sent", None)
    step("consumer")(int)()
    assert steps()["echo"].status == "active"
    with pytest.raises(StopIteration, match="last"):
        items.throw(KeyError())
    assert parents() == {"echo": None, "inside": "echo", "consumer": None, "deepest": "inside"}
    assert {each.status for each in steps().values()} == {"complete"}
    assert "HOOK_BRIDGE_WORK" not in os.environ


def test_an_asynchronous_generator_that_is_left_half_way_is_cleaned_up(caplog):
    cleaned = []

    @step
    async def count():
        try:
            yield (yield 1)
        finally:
            await asyncio.sleep(0)
            cleaned.append(current().role)

    async def main():
        items = count()
        assert (await anext(items), await items.asend(5), current()) == (1, 5, None)
        return items

    asyncio.run(main())
    assert (cleaned, steps()["count"].status, caplog.text) == (["Runtime Executor"], "complete", "")


def test_types_survive():
    code = """
        from hook_bridge_work import preflight, step
        @step
        def bare(a: int) -> str: return ""
        @preflight("QA")
        async def called(a: int) -> str: return ""
        reveal_type(bare)
        reveal_type(called)
    """
    command = [BIN / "mypy", "--strict", f"--cache-dir={ROOT}/.mypy_cache", write("t.py", code)]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert '"def (a: int) -> str"' in output
    assert '"def (a: int) -> typing.Coroutine[Any, Any, str]"' in output


def test_tasks_and_threads_join_their_parent_and_not_each_other():
    async def task(name):
        async with step(name):
            await asyncio.sleep(0)
            step(f"in {name}")(int)()

    async def tasks():
        await asyncio.gather(task("a"), task("b"))

    def thread(name):
        with step(name):
            both.wait()
            step(f"in {name}")(int)()
            seen = os.environ["HOOK_BRIDGE_WORK"]
            both.wait()
            return seen

    both = Barrier(2)
    with step("top") as top, ThreadPoolExecutor(2) as pool:
        asyncio.run(tasks())
        assert set(pool.map(thread, "cd")) == {top.variables["HOOK_BRIDGE_WORK"]}
    expected = dict.fromkeys("abcd", "top") | {f"in {name}": name for name in "abcd"}
    assert parents() == {"top": None} | expected
    assert len(sessions()) == 1


def test_a_child_process_joins_and_leaves_the_session_open():
    with session("release", role="QA"), step("parent"):
        subprocess.run(CHILD, check=True)
        assert [(each.name, each.status) for each in sessions()] == [("release", "active")]
    assert (parents()["child"], steps()["child"].role) == ("parent", "QA")


def test_a_fork_joins_and_does_not_end_its_parents_work():
    code = """
        with step("parent"):
            if not os.fork():
                step("fork")(int)()
                sys.exit(3)
            os.wait()
    """
    python(code)
    assert parents() == {"parent": None, "fork": "parent"}
    assert steps()["parent"].status == "complete"


def test_heartbeats_come_by_themselves_and_nothing_starts_at_import():
    code = """
        assert threading.active_count() == 1
        sys.modules["hook_bridge_work.entry_points.heartbeats"].SECONDS = 0.01
        with step("long"), Ledger() as ledger:
            first = ledger.refresh().steps()[0].heartbeat
            while min(ledger.refresh().steps()[0].heartbeat, ledger.sessions()[0].heartbeat) <= first:
                time.sleep(0.01)
        while threading.active_count() > 1:
            time.sleep(0.01)
    """
    python(code)
    assert steps()["long"].status == "complete"


def test_the_preflight_validates_or_registers():
    with preflight("QA", "review"):
        with preflight("QA", "again", register=False), preflight("Developer", "status"):
            pass
        assert steps()["review"].status == "active"
        with pytest.raises(WorkError, match="that of QA"), preflight("Admin", register=False):
            pytest.fail("it ran")
    assert {name: e.role for name, e in steps().items()} == {"review": "QA", "status": "Developer"}


@pytest.mark.parametrize("record", ["0", "1"])
def test_the_preflight_sees_the_role_of_a_parent_process(record, monkeypatch):
    monkeypatch.setenv("HOOK_BRIDGE_RECORD", record)
    code = "from hook_bridge_work import preflight; preflight('QA', register=False)(int)()"
    assert cli("work", "run", "--role", "QA", sys.executable, "-c", code).returncode == 0
    assert len(steps()) == int(record)


def test_the_work_of_a_dead_parent_is_not_current(monkeypatch):
    output = python("import json; print(json.dumps(start_step('gone', role='QA').variables))")
    for name, value in json.loads(output).items():
        monkeypatch.setenv(name, value)
    assert os.environ["HOOK_BRIDGE_ROLE"] == "QA"
    assert current() is None


def test_inspection_is_no_work_of_its_own():
    declare({}, hookBridge={"work": {"inspection": ["show_*"]}})
    with session("show_all"), step("show_one"):
        assert (steps(), sessions(), current()) == ({}, [], None)
        with step("repair"), step("show_result"):
            pass
    assert parents() == {"repair": None, "show_result": "repair"}


def test_one_setting_silences_it():
    declare({}, hookBridge={"work": {"record": False}})
    assert step(abs)(-1) == 1
    assert not os.path.exists(ledger_folder())


def test_work_ends_in_the_ledger_where_it_began(monkeypatch, tmp_path):
    with step("moving"), step("inner"):
        home = os.environ["HOME"]
        monkeypatch.setenv("HOME", str(tmp_path / "other"))
    monkeypatch.setenv("HOME", home)
    assert {each.status for each in steps().values()} == {"complete"}


@pytest.mark.parametrize("fault", ["locked", "corrupt", "unwritable", "settings"])
def test_a_broken_ledger_changes_nothing(fault, capfd):
    assert steps() == {}
    path = Path(ledger_folder(), "ledger.sqlite3")
    holder = sqlite3.connect(path if fault == "locked" else ":memory:")
    holder.execute("BEGIN EXCLUSIVE")
    if fault == "corrupt":
        path.write_bytes(b"rubbish" * 1000)
    elif fault == "unwritable":
        path.with_name("inbox").rmdir()
        path.with_name("inbox").touch()
    elif fault == "settings":
        write("agnos.json", "{")
    assert [step(f"s{n}")(abs)(-n) for n in range(50)] == list(range(50))
    assert capfd.readouterr() == ("", "")
    done = cli("work", "run", sys.executable, "-c", "print('out'); exit(4)")
    assert (done.returncode, done.stdout, done.stderr) == (4, "out\n", "")
    holder.close()
    if fault == "locked":
        assert len(steps()) == 51


def test_a_full_disk_changes_nothing():
    code = """
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        print(step(abs)(-7))
    """
    assert python(code) == "7\n"
    assert os.listdir(Path(ledger_folder(), "inbox")) == []

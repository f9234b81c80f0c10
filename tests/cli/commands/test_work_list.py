"""`work list` and `work prune`."""

import json
import os
import time

import pytest

from hook_bridge_work import Ledger
from hook_bridge_work._generated.records import Note
from hook_bridge_work.store import inbox
from support import cli
from watching import a_result, a_session, a_step, save

pytestmark = pytest.mark.usefixtures("project")


def listed(*arguments, **options):
    done = cli("work", "list", "--json", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return [each["command"] for each in json.loads(done.stdout)]


def test_no_ledger_is_an_empty_list_and_makes_none(home):
    assert listed() == []
    assert cli("work", "list").stdout.startswith("No steps")
    assert cli("work", "prune", "--older-than", "1d").stdout.startswith("Deleted 0 steps")
    assert list(home.iterdir()) == []


def test_it_lists_this_project_from_any_path_to_it(project, tmp_path):
    save(a_step("first"), a_step("other", project="/other"), a_step("last"))
    (project / "deep").mkdir()
    (tmp_path / "link").symlink_to(project / "deep")
    assert listed(cwd=tmp_path / "link") == ["last", "first"]
    assert listed("--all", "--limit", "2") == ["last", "other"]
    assert listed("--limit", "0") == []


def test_only_the_table_is_short_by_default():
    save(*(a_step() for _ in range(60)))
    assert len(listed()) == 60
    assert len(cli("work", "list").stdout.splitlines()) == 1 + 50


def test_filters():
    own = {
        "session": "ab" * 16,
        "status": "denied",
        "harness": "cursor",
        "role": "QA",
        "work_class": "qa",
    }
    save(a_session(id="ab" * 16), a_session(id="ac" * 16), a_step("plain"), a_step("odd", **own))
    for option in (
        "--session=ab",
        "--status=denied",
        "--harness=cursor",
        "--role=QA",
        "--class=qa",
        "--search=OD",
    ):
        assert listed(option) == ["odd"], option
    assert "several sessions start with 'a'" in cli("work", "list", "--session=a").stderr


def test_the_table_says_why_a_call_was_denied():
    hooks = [
        a_result("defer", None, hook="quiet.py"),
        a_result(),
        a_result(reason=None, hook="bad.py", error="it crashed"),
    ]
    save(
        a_step("git push", status="denied", hooks=hooks),
        a_step(None, name="Edit", paths=[os.path.realpath("a.py").replace(os.sep, "/")]),
    )
    _, edit, push, *why = cli("work", "list").stdout.splitlines()
    assert edit.endswith("  Edit a.py")
    assert (push.split()[3], push.split()[-2:]) == ("denied", ["git", "push"])
    assert why == [
        "    deny by guard.py:check: Not on main.",
        "    bad.py failed (deny): it crashed",
    ]


def test_control_characters_are_escaped():
    text = "a\x1b[2J\x9b\r\n\u202e\u2028b"
    save(
        a_step(
            text,
            role=text,
            project=text,
            error=text,
            degradations=[text],
            hooks=[a_result(reason=text, hook=text)],
        )
    )
    lines = cli("work", "list", "--all").stdout.split("\n")
    assert len(lines) == 6
    assert all(each.isprintable() for each in lines)
    assert lines[1].endswith(r"a\x1b[2J\x9b\r\n\u202e\u2028b")
    assert listed("--all") == [text]


def test_a_locked_ledger_lists_what_it_has():
    save(a_step("filed"))
    inbox.drop(Note(event="work", session=a_session(), step=a_step("new")))
    with Ledger() as ledger, ledger.database.writing():
        done = cli("work", "list", "--json")
    assert [each["command"] for each in json.loads(done.stdout)] == ["filed"]
    assert "newest work may be missing" in done.stderr
    assert listed() == ["new", "filed"]


@pytest.mark.parametrize("start", [0, 4096], ids=["its header", "its tables"])
def test_a_corrupt_ledger_gives_one_message(start):
    save(a_step())
    with Ledger() as ledger:
        path = ledger.path
    path.write_bytes(path.read_bytes()[:start].ljust(path.stat().st_size, b"x"))
    done = cli("work", "list", "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert f"the ledger {path} cannot be used" in done.stderr


def test_prune_needs_an_age_and_deletes_only_what_ended_before_it():
    old = dict.fromkeys(("started", "ended"), time.time() - 3 * 86400)
    running = a_step("running", started=old["started"] + 1, ended=None, status="active")
    save(
        a_step("GONE", role="GONE", **old),
        a_step("other", project="/other", **old),
        running,
        a_step("new"),
    )
    for bad in ([], ["--older-than", "2"], ["--older-than", "-1d"]):
        assert cli("work", "prune", *bad).returncode == 2

    assert cli("work", "prune", "--older-than", "2d").stdout.startswith("Deleted 1 step of")
    assert listed("--all") == ["new", "running", "other"]
    with Ledger() as ledger:
        assert b"GONE" not in ledger.path.read_bytes()
    cli("work", "prune", "--older-than", "48h", "--all")
    assert listed("--all") == ["new", "running"]

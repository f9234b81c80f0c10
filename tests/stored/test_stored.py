"""What users stored in each format version opens whole. The samples are never changed."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

import hook_bridge_registry as registry
from hook_bridge_work import Ledger
from sessions import BARE_PATH, Session
from support import BIN, cli, handlers, payload, read_json, run_runner, tree, write, write_hook

pytestmark = pytest.mark.usefixtures("warm")

HERE = Path(__file__).parent
PLACES = {
    "registry.json": "agnos.json",
    "lock.json": ".agnos/hooks.lock.json",
    "receipt.json": ".agnos/installed.json",
    "codex.json": ".codex/hooks.json",
}


def versions_with(name):
    return pytest.mark.parametrize("stored", sorted(p.parent for p in HERE.glob(f"*/{name}")))


@versions_with("lock.json")
def test_a_registry_and_its_receipt(project, stored):
    for name, place in PLACES.items():
        write(place, (stored / name).read_text())
    write_hook("guard.py", "return deny('No.')")
    assert run_runner("--root", ".", harness="codex").denial == "No."
    assert run_runner("--root", ".", harness="codex", data=payload(tool_name="plan")).denial is None
    assert [each.command for each in registry.list_hooks()] == ["true", "guard.py"]
    assert registry.install().conflicts == []
    assert (len(handlers(".codex/hooks.json")), os.path.exists(PLACES["lock.json"])) == (1, False)
    registry.uninstall()
    assert list(read_json(".codex/hooks.json")["hooks"]) == ["Stop"]


@versions_with("project.json")
@pytest.mark.parametrize("upgrades", [True, False])
def test_an_installed_project(project, stored, upgrades):
    """`before` has the user's files, and `installed` those that the release then wrote."""
    sample, found = read_json(stored / "project.json"), {"PATH": f"{BIN}:{BARE_PATH}"}
    write_all(sample["before"])
    before = tree(".") | {"agnos.json": ANY}
    write_all(sample["installed"])

    def start_sessions():
        local = Session("claude-code", ".gemini", file=".claude/settings.local.json", **found)
        return [local, *(Session(each, **found) for each in ("claude-code", "codex", "gemini-cli"))]

    def all_hold(sessions):
        heard = [(each.call("guarded").objection, each.call("ls").objection) for each in sessions]
        return heard == [("No.", None)] * len(sessions)

    earlier = start_sessions()
    assert all_hold(earlier)
    if upgrades:
        done = cli("install")
        assert "warning" not in done.stderr
        was, now = sample["installed"][".codex/hooks.json"], Path(".codex/hooks.json").read_text()
        has_changed = as_on_posix(was) != as_on_posix(now)
        # Codex skips a changed entry, so no release after the first may change one.
        assert has_changed == (stored.name == "1")
        assert (
            "Codex: Its entries have changed, so it must trust them again" in done.stdout
        ) == has_changed
        assert all_hold([*earlier, *start_sessions()])
        assert [len(handlers(f".claude/settings{each}.json")) for each in ("", ".local")] == [2, 2]
        assert registry.install(dry_run=True).is_up_to_date
    assert registry.uninstall().conflicts == []
    assert tree(".") == before


def as_on_posix(text):
    """Codex's file without the commands for Windows, which its hash leaves out elsewhere."""
    return json.loads(text, object_hook=lambda each: each | {"commandWindows": None})


def write_all(texts):
    for name, text in texts.items():
        Path(write(name, "")).write_text(text)


@versions_with("ledger.sql")
def test_a_ledger_and_its_inbox(tmp_path, stored):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as connection:
        connection.executescript((stored / "ledger.sql").read_text())
    write(tmp_path / "inbox/1", (stored / "note.json").read_text())
    with Ledger(tmp_path) as ledger:
        test, push = ledger.refresh().steps()
        assert [each.harness for each in ledger.sessions()] == ["codex"]
    assert (push.command, push.status, push.hooks[0].reason) == ("git push -f", "denied", "No.")
    assert (test.command, test.status, test.work_class) == ("pytest", "complete", "test_execute")

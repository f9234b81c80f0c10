"""What users stored in each format version opens whole. The samples are never changed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_work import Ledger
from support import payload, read_json, run_runner, write, write_hook

every_version = pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("[0-9]*")))
PLACES = {
    "registry.json": "agnos.json",
    "lock.json": ".agnos/hooks.lock.json",
    "receipt.json": ".agnos/installed.json",
    "codex.json": ".codex/hooks.json",
}


@every_version
def test_an_installed_project(project, stored):
    for name, place in PLACES.items():
        write(place, (stored / name).read_text())
    write_hook("guard.py", "return deny('No.')")
    assert run_runner("--root", ".", harness="codex").denial == "No."
    assert run_runner("--root", ".", harness="codex", data=payload(tool_name="plan")).denial is None
    assert [each.command for each in registry.list_hooks()] == ["true", "guard.py"]
    registry.install()
    # Codex would skip an entry that had changed.
    assert read_json(".codex/hooks.json") == read_json(stored / "codex.json")
    registry.uninstall()
    assert list(read_json(".codex/hooks.json")["hooks"]) == ["Stop"]


@every_version
def test_a_ledger_and_its_inbox(tmp_path, stored):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as connection:
        connection.executescript((stored / "ledger.sql").read_text())
    write(tmp_path / "inbox/1", (stored / "note.json").read_text())
    with Ledger(tmp_path) as ledger:
        test, push = ledger.refresh().steps()
        assert [each.harness for each in ledger.sessions()] == ["codex"]
    assert (push.command, push.status, push.hooks[0].reason) == ("git push -f", "denied", "No.")
    assert (test.command, test.status, test.work_class) == ("pytest", "complete", "test_execute")

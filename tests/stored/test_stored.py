"""What users stored in each format version opens whole. The samples are never changed."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.execution.state_files import StateFile
from hook_bridge_runner.project import in_force, pauses
from hook_bridge_runner.system import folders
from hook_bridge_work import Ledger
from policies import decision, send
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


def write_all(texts, folder="."):
    for name, text in texts.items():
        Path(write(Path(folder, name), "")).write_bytes(text.encode())


@versions_with("harnesses.json")
def test_each_other_form_of_a_harnesss_file(project, stored):
    """A named set of hooks, a list in TOML, a plugin, and a command for several shells."""
    before = tree(".") | {"agnos.json": ANY}
    write_all(sample := read_json(stored / "harnesses.json"))
    agents = read_json("agnos.json")["agents"]
    for each in agents:
        assert "No guarded." in Session(each, PATH=f"{BIN}:{BARE_PATH}").call("guarded").objection
    assert registry.install().conflicts == []
    for file in (CONFIGS[each].file for each in agents if CONFIGS[each].trusts_by_text):
        assert Path(file).read_text() == sample[file], "each user would have to trust it again"
    assert registry.uninstall().conflicts == []
    assert tree(".") == before


@pytest.mark.posix_only("there is no managed registry on Windows")
@versions_with("managed.json")
def test_a_managed_install(project, etc, stored):
    sample = read_json(stored / "managed.json")
    write_all(sample["installed"])
    assert registry.install(managed=True).conflicts == []
    assert len(handlers("/etc/claude-code/managed-settings.json")) == 1
    registry.uninstall(managed=True)
    assert {name: Path(name).read_text() for name in sample["before"]} == sample["before"]


@pytest.mark.posix_only("the sample names a POSIX folder")
@versions_with("policy.json")
def test_a_policy_and_its_cached_pack(project, stored, monkeypatch):
    """The pack's URL leads nowhere, so only the cache can give its rules."""
    sample = read_json(stored / "policy.json")
    write_all(sample["project"]), write_all(sample["cache"], folders.cache(""))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    assert registry.policies()
    outcomes = {
        "deny": ["make clean -f", "npm ci"],
        "ask": ["git push -f", "touch db/1.sql", "yarn"],
        None: ["git commit --no-verify", "git reset --hard", "rm -r /srv/scratch/a"],
    }
    for outcome, commands in outcomes.items():
        assert [decision(each) for each in commands] == [outcome] * len(commands)
    assert send("level").denial == "Level two."
    assert "No deleting." in send(tool_name="mcp__github__delete_repo", tool_input={}).denial


@pytest.mark.posix_only("the sample's files are named after a POSIX path")
@versions_with("state.json")
def test_what_is_kept_outside_a_project(stored, monkeypatch):
    """A pause, a held call, a hook's state and a saved version, all of the project `/project`."""
    write_all(read_json(stored / "state.json"), folders.state(""))
    monkeypatch.setattr("time.time", lambda: 1_800_000_001.0)
    assert list(pauses.read("/project")) == ["git.*"]
    assert held_calls.approve("a2bc3de").summary.endswith("held by deploy")
    state = StateFile(sdk.stop(session_id="s1", harness="codex"), "/project/hooks/count.py")
    assert json.loads(state.take()) == {"calls": 2}
    state.release()
    assert in_force.find_elsewhere("/project", "s1").values == {"hookBridge": {"guards": ["git"]}}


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

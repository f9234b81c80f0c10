"""On Droid an event in `hooks.json` turns that event off in `settings.json`, but never through us."""

import json
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from support import group, is_bridge_entry, read_json, tree, write

pytestmark = pytest.mark.usefixtures("project")
SETTINGS, HOOKS, OLD = (f".factory/{each}.json" for each in ("settings", "hooks", "hooks/hooks"))


def running(event):
    """The commands that Droid runs, by the rule in its own code."""
    settings, *stronger = (
        read_json(f) if Path(f).exists() else None for f in (SETTINGS, HOOKS, OLD)
    )
    hooks = (settings or {}).get("hooks", {}) | next((e for e in stronger if e is not None), {})
    handlers = (each for found in hooks.get(event, ()) for each in found["hooks"])
    return ["ours" if is_bridge_entry(each) else each["command"] for each in handlers]


@pytest.mark.parametrize("stronger", [None, HOOKS, OLD])
@pytest.mark.parametrize("held", [{}, {"Stop": [group("b")], "PostToolUse": []}])
def test_every_hook_of_the_users_keeps_running_beside_ours(stronger, held):
    write(SETTINGS, json.dumps({"hooks": {"PreToolUse": [group("a")]}}))
    stronger and write(stronger, json.dumps(held))
    before, events = tree(".factory"), ("PreToolUse", "PostToolUse", "Stop")
    theirs = list(map(running, events))
    registry.protect(agents=["droid"])
    assert list(map(running, events)) == [[*each, "ours"] for each in theirs]
    assert registry.install(dry_run=True).changes == []
    registry.uninstall()
    assert tree(".factory") == before


def test_our_entry_follows_an_event_that_the_user_takes_over():
    registry.protect(agents=["droid"])
    write(HOOKS, text := json.dumps({"PreToolUse": [group("mine")]}))
    assert "not-installed" in [each.code for each in registry.doctor()]
    registry.install()
    assert running("PreToolUse") == ["mine", "ours"]
    assert "PreToolUse" not in read_json(SETTINGS)["hooks"]
    registry.uninstall()
    assert (Path(HOOKS).read_text(), Path(SETTINGS).exists()) == (text, False)


def test_the_copies_that_droids_own_editor_makes_are_ours_too():
    registry.protect(agents=["droid"])
    write(HOOKS, json.dumps(read_json(SETTINGS)["hooks"]))
    assert registry.install().warnings == []
    assert running("PreToolUse") == ["ours"]
    registry.uninstall()
    assert running("PreToolUse") == []


def test_doctor_reports_the_hooks_that_never_run():
    write(SETTINGS, json.dumps({"hooks": {"Stop": [group("true")]}}))
    write(HOOKS, json.dumps({"Stop": [], "hooks": {"PreToolUse": [group("true")]}}))
    assert registry.protect(agents=["droid"]).imported.hooks == []
    skipped = " ".join(each.message for each in registry.doctor() if each.code == "skipped")
    assert "`true` on Stop never runs" in skipped
    assert "must stand at the top level" in skipped

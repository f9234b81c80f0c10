"""The events of a JSON file may stand under `hooks`, at the top level, or in named sets."""

import json

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.harnesses.formats.json_file import JsonFile
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses import ADAPTERS

OURS, MINE = ({"type": "command", "command": each} for each in ("ours", "mine"))
TOP = {"events_key": ""}
NAMED = {"events_key": "hook-bridge", "named_sets": True, "flat_events": ["Stop"]}
GATE = {"PreToolUse": [{"hooks": [MINE]}]}


def opened(path, keys, notes):
    config = CONFIGS["claude-code"].model_copy(update=keys)
    return JsonFile(path, ADAPTERS["claude-code"], config, notes)


@pytest.mark.parametrize(
    ("keys", "before", "after"),
    [
        (TOP, None, {"PreToolUse": [{"hooks": [OURS]}], "Stop": [{"hooks": [OURS]}]}),
        (TOP, "{ }", {"PreToolUse": [{"hooks": [OURS]}], "Stop": [{"hooks": [OURS]}]}),
        (
            TOP,
            json.dumps(GATE | {"Stop": []}, indent="\t"),
            {"PreToolUse": [{"hooks": [MINE]}, {"hooks": [OURS]}], "Stop": [{"hooks": [OURS]}]},
        ),
        (
            NAMED,
            json.dumps({"mine": GATE}),
            {"mine": GATE, "hook-bridge": {"PreToolUse": [{"hooks": [OURS]}], "Stop": [OURS]}},
        ),
    ],
)
def test_entries_go_to_their_place_and_leave_no_trace(tmp_path, keys, before, after):
    path, notes = tmp_path / "hooks.json", {}
    if before:
        path.write_text(before, newline="")
    file = opened(path, keys, notes)
    file.add([NativeEntry(event, None, OURS) for event in ("PreToolUse", "Stop")])
    path.write_text(file.change().after, newline="")
    assert json.loads(path.read_text()) == after
    file = opened(path, keys, notes)
    for each in file.entries:
        if each.entry.command == "ours":
            file.remove(each)
    assert file.change().after == before


def test_each_named_set_is_read_unless_it_is_disabled(tmp_path):
    sets = {"a": GATE, "b": {"enabled": True, "Stop": [OURS]}, "c": GATE | {"enabled": False}}
    (path := tmp_path / "hooks.json").write_text(json.dumps(sets | {"$schema": "x"}))
    found = [(each.entry.event, each.entry.command) for each in opened(path, NAMED, {}).entries]
    assert found == [("PreToolUse", "mine"), ("Stop", "ours")]

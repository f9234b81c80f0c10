"""Hooks that are already in a harness's files are adopted."""

import json
import shutil
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import hook_bridge_registry as registry
from support import (
    bridge,
    declare,
    group,
    init_without_recording,
    read_json,
    scripts,
    without_bridge_entries,
    write,
)

CLAUDE, CODEX, TOML = ".claude/settings.json", ".codex/hooks.json", ".codex/config.toml"
BOTH = ["claude-code", "codex"]
pytestmark = pytest.mark.usefixtures("project")
CONFIG = """# Mine
model = "x"

[[hooks.PreToolUse]]
matcher = "^Bash$"  # shell only

[[hooks.PreToolUse.hooks]]
type = "command"
command = "first"
timeout = 10

[[hooks.PreToolUse.hooks]]
type = "command"
command = "second"

[[hooks.PreToolUse]]
matcher = "apply_patch"

[hooks.state."x:stop:0:0"]
trusted_hash = "sha256:0"
""".replace("\n", "\r\n")


def native(name, *groups, event="PreToolUse"):
    write(name, json.dumps({"hooks": {event: groups}}, indent=2))
    return Path(name).read_bytes()


def listed():
    return [each.as_json() for each in registry.list_hooks()]


def edit_registry(old, new):
    text = Path("agnos.json").read_text()
    assert old in text
    write("agnos.json", text.replace(old, new))


def test_an_adopted_hook_stays_as_it_is_and_reaches_the_other_harness():
    before = native(CLAUDE, {"$comment": "why"} | group("./mine.sh", "", extra=[1]))
    init_without_recording(agents=BOTH)
    assert read_json("agnos.json")["hooks"] == read_json(CLAUDE)["hooks"]
    registry.install()
    assert without_bridge_entries(CLAUDE) == before
    assert scripts(CODEX)[0]["command"].endswith("-- ./mine.sh")
    assert registry.import_hooks().hooks == []
    registry.uninstall()
    assert (Path(CLAUDE).read_bytes(), Path(CODEX).exists()) == (before, False)


def test_import_happens_on_first_activation_and_then_only_on_request():
    native(CODEX, group("theirs"))
    declare({"Stop": [bridge("a.py")]}, ["claude-code"], rules={"keep": 1})
    assert registry.install().imported == []
    edit_registry('"claude-code"', '"claude-code", "codex"')
    assert [each.command for each in registry.install().imported] == ["theirs"]
    settings = read_json(CODEX)
    settings["hooks"]["PreToolUse"].append(group("another one entirely"))
    write(CODEX, json.dumps(settings))
    assert registry.install().imported == []
    assert [each.protocol for each in registry.import_hooks().hooks] == ["codex"]
    assert read_json("agnos.json")["rules"] == {"keep": 1}


@pytest.mark.parametrize("matcher", ["Edit|Write", "apply_patch"])
def test_a_script_that_was_wired_into_both_runs_once_in_each(matcher):
    before = native(CLAUDE, group("same", "Edit|Write")), native(CODEX, group("same", matcher))
    init_without_recording(agents=BOTH)
    registry.install()
    assert (without_bridge_entries(CLAUDE), without_bridge_entries(CODEX)) == before
    assert len(listed()) == (1 if matcher == "Edit|Write" else 2)


@pytest.mark.parametrize(
    ("old", "new"), [('"timeout": 5', '"timeout": 9'), ("mine", "other"), ("Bash", "Edit")]
)
def test_an_edit_in_the_registry_is_followed_in_place_and_outlives_uninstall(old, new):
    before = native(CLAUDE, group("mine", "Bash", timeout=5), group("last", "Read")).decode()
    init_without_recording(agents=BOTH)
    edit_registry(old, new)
    registry.install()
    assert without_bridge_entries(CLAUDE).decode() == before.replace(old, new)
    registry.uninstall()
    assert Path(CLAUDE).read_text() == before.replace(old, new)


def test_a_removal_is_followed_and_an_import_does_not_undo_it():
    native(CLAUDE, {"hooks": [*group("one")["hooks"], *group("two")["hooks"]]})
    init_without_recording(agents=BOTH)
    registry.remove_hooks("one")
    assert registry.import_hooks().hooks == []
    registry.install()
    assert scripts(CLAUDE) == group("two")["hooks"]
    registry.remove_hooks("PreToolUse")
    assert registry.import_hooks().hooks == []
    registry.install()
    assert json.loads(without_bridge_entries(CLAUDE)) == {"hooks": {}}


def test_codex_toml_is_imported_left_alone_and_followed():
    Path(write(TOML, "")).write_bytes(CONFIG.encode())
    init_without_recording(agents=BOTH)
    common = {"event": "PreToolUse", "matcher": "^Bash$", "type": "command", "protocol": "codex"}
    assert listed() == [
        common | {"command": "first", "timeout": 10},
        common | {"command": "second"},
    ]
    registry.install()
    assert (Path(TOML).read_bytes().decode(), scripts(CODEX)) == (CONFIG, [])

    edit_registry('"timeout": 10', '"timeout": 20')
    registry.install()
    assert Path(TOML).read_bytes().decode() == CONFIG.replace("= 10", "= 20")
    registry.remove_hooks("second")
    registry.install()
    text = Path(TOML).read_bytes().decode()
    assert [len(each.get("hooks", [])) for each in tomllib.loads(text)["hooks"]["PreToolUse"]] == [
        1,
        0,
    ]
    assert "# shell only\r\n" in text
    assert text.count("\n") == text.count("\r\n")


def test_a_flat_registry_is_listed_installed_and_stays_flat():
    native(CLAUDE, group("mine"), event="Stop")
    declare(
        [
            {
                "event": "PreToolUse",
                "matcher": "Bash",
                "type": "command",
                "command": "x",
                "message": "Checking",
            }
        ]
    )
    registry.install()
    assert read_json(CLAUDE)["hooks"]["PreToolUse"][1:] == [
        group("x", "Bash", statusMessage="Checking")
    ]
    assert scripts(CODEX)[0]["statusMessage"] == "Checking"
    assert read_json("agnos.json")["hooks"][1] == {
        "event": "Stop",
        "type": "command",
        "command": "mine",
    }
    registry.remove_hooks("PreToolUse")
    assert len(read_json("agnos.json")["hooks"]) == 1


def test_a_lost_registry_is_restored_from_what_is_installed():
    declare(
        {"PreToolUse": [bridge("a.py", "Bash", timeout=5, onError="defer"), group("./b", "Edit")]}
    )
    registry.install()
    before = listed()
    Path("agnos.json").unlink()
    init_without_recording(agents=BOTH)
    assert listed() == before
    assert registry.install(dry_run=True).is_up_to_date


text = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=12
)
awkward = st.sampled_from(
    ["./a b.sh", "--", "-x", "'\"$(x)`y`\\", "a\nb", "$HOME ${X:-y}", "hook_bridge --harness x"]
)
some_scripts = st.fixed_dictionaries(
    {
        "event": st.sampled_from(
            ["PreToolUse", "PostToolUse", "Stop", "SessionStart", "UserPromptSubmit"]
        ),
        "type": st.just("command"),
        "command": text | awkward,
    },
    optional={
        "matcher": st.sampled_from(["Bash", "Edit|Write", "mcp__demo__.*", "^a'b\"$", "-x"]),
        "timeout": st.integers(1, 600),
        "statusMessage": text,
        "protocol": st.just("codex"),
    },
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    hooks=st.lists(some_scripts, max_size=5, unique_by=lambda each: each["command"]),
    source=st.sampled_from(BOTH),
)
def test_render_then_import_loses_nothing(hooks, source):
    """From either harness's file alone, in a project that has never seen the registry."""
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        write(f"{first}/agnos.json", json.dumps({"agents": BOTH, "hooks": hooks}))
        registry.install(first)
        assert registry.import_hooks(first).hooks == []
        shutil.copytree(
            first, second, dirs_exist_ok=True, ignore=shutil.ignore_patterns("agnos.json", ".agnos")
        )
        found = [each.as_json() for each in init_without_recording(second, [source]).hooks]
        assert sorted(found, key=lambda each: each["command"]) == sorted(
            hooks, key=lambda each: each["command"]
        )
        assert registry.install(second).harnesses[source].changed == []

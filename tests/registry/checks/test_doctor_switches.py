"""The administrator's settings that turn hooks off, in a stand-in for each system's root."""

import json
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.checks import switches
from runner.harnesses.recorded.expect import stated
from support import declare, group, write

pytestmark = pytest.mark.usefixtures("warm")

FOLDERS = stated("admin_folders")
SYSTEMS = ["linux", "macos", "windows"]
MANAGED = "managed-settings.json"


def below(root, folder):
    """Never the machine's own folder, as `root / "C:/ProgramData"` is on Windows."""
    return root / folder.replace(":", "").lstrip("/")


@pytest.fixture
def machine(project, tmp_path, monkeypatch):
    """A folder under which all the administrator's folders are looked for."""
    root = tmp_path / "machine"
    for switch in (each for config in CONFIGS.values() for each in config.switches):
        moved = {key: str(below(root, folder)) for key, folder in switch.admin_folders.items()}
        monkeypatch.setattr(switch, "admin_folders", moved)
    monkeypatch.setattr(switches, "SYSTEM", "linux")
    declare({"Stop": [group("true")]}, list(FOLDERS))
    registry.install()
    return root


def switched_off():
    return [each for each in registry.doctor() if each.code == "switched-off"]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("harness", "name", "text"),
    [(harness, *each) for harness, listed in stated("admin_switches").items() for each in listed],
)
def test_an_administrators_switch_is_a_fault(machine, monkeypatch, system, harness, name, text):
    if SYSTEMS.index(system) >= len(FOLDERS[harness]):
        pytest.skip("it has no administrator's folder there")
    monkeypatch.setattr(switches, "SYSTEM", system)
    path = write(below(machine, FOLDERS[harness][SYSTEMS.index(system)]) / name, text)
    (finding,) = switched_off()
    assert (finding.level, path in finding.message) == ("fault", True)
    assert "administrator" in finding.fix


def test_a_setting_that_the_harness_does_not_heed_is_no_fault(machine):
    folder = machine / "etc/claude-code"
    managed = {"allowManagedHooksOnly": True, "strictPluginOnlyCustomization": ["skills"]}
    write(folder / MANAGED, json.dumps(managed))
    write(folder / "managed-settings.d/10.json", '{"allowManagedHooksOnly": true}')
    write(folder / "managed-settings.d/20.json", '{"allowManagedHooksOnly": false}')
    write(Path.home() / ".claude/settings.json", '{"allowManagedHooksOnly": true}')
    write(machine / "etc/codex/config.toml", "[features]\nhooks = false")
    write(".codex/config.toml", "[features]\nhooks = true")
    assert switched_off() == []


def test_a_variable_moves_the_administrators_files(machine, monkeypatch):
    write(machine / "etc/qwen-code/settings.json", '{"disableAllHooks": true}')
    monkeypatch.setenv("QWEN_CODE_SYSTEM_SETTINGS_PATH", str(machine / "elsewhere/own.json"))
    assert switched_off() == []
    path = write(machine / "elsewhere/system-defaults.json", '{"disableAllHooks": true}')
    assert [path in each.message for each in switched_off()] == [True]


@pytest.mark.parametrize("enabled", [True, False])
def test_our_set_of_hooks_on_antigravity(project, enabled):
    declare({"Stop": [group("true")]}, ["antigravity"])
    registry.install()
    file = project / ".agents/hooks.json"
    sets = json.loads(file.read_text()) | {"theirs": {"enabled": False}}
    sets["hook-bridge"]["enabled"] = enabled
    file.write_text(json.dumps(sets))
    assert len(switched_off()) == (not enabled)


@pytest.mark.parametrize(
    ("text", "is_off"),
    [
        ('\ufeff{\r\n\t"url": "http://example.com", "chat.useHooks": false,\r\n}', True),
        ('{"chat.hookFilesLocations": {".github/hooks": false}}', True),
        ('{"chat.hookFilesLocations": {".claude/settings.json": false}}', False),
        ('{"chat.useHooks": true, /* "chat.useHooks": false */}', False),
    ],
)
def test_the_settings_of_vs_code(project, text, is_off):
    declare({"Stop": [group("true")]}, ["vscode"])
    registry.install()
    write(project / ".vscode/settings.json", text)
    assert len(switched_off()) == is_off

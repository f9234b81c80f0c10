"""`install --managed`: what it writes, what it keeps, and what it refuses."""

import json
import os
import stat
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.launcher import managed_command
from hook_bridge_runner.system import ownership
from managed_rig import FOLDER, REGISTRY, admin_file
from support import BIN, bridge, cli, group, read_json, tree, write, write_hook

pytestmark = pytest.mark.usefixtures("etc", "project")
MANAGED = [each for each in CONFIGS if CONFIGS[each].managed]
OWN_HOOK = '[[hooks.PreToolUse]]\nmatcher = "Bash"\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = "audit"\n'
THEIRS = [
    ("claude-code", '{"permissions": {"deny": ["WebFetch"]}}'),
    ("claude-code", json.dumps({"hooks": {"PreToolUse": [group("audit")]}}, indent="\t")),
    ("claude-code", '{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/opt/audit"}}'),
    ("cursor", '{"version": 1, "hooks": {"stop": [{"command": "audit"}]}}\n'),
    ("gemini-cli", '{\r\n  // ours\r\n  "hooksConfig": { }\r\n}\r\n'),
    ("gemini-cli", '{"hooksConfig": {"enabled": true}}'),
    ("qwen-code", "\ufeff{ }"),
    ("opencode", '{"plugin": ["audit"], /* ours */ "share": "disabled"}'),
    ("opencode", '{"plugin": [ ]}'),
    ("codex", ""),
    ("codex", '# ours\nallowed_sandbox_modes = ["read-only"]'),
    ("codex", "\ufeff[features] # ours\r\napps = false\r\n\r\n[rules]\r\nx = 1"),
    ("codex", "[features]"),
    ("codex", "features.apps = false\n"),
    ("codex", 'note = """\n[features]\n"""\n[features]\nhooks = true\n'),
    ("codex", f'[hooks]\nmanaged_dir = "/opt/hooks"\n{OWN_HOOK}'),
]


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def declare(agents=("claude-code",), hooks=None):
    values = {"agents": agents, "hooks": hooks or {}, "hookBridge": {"guards": ["git"]}}
    write(REGISTRY, json.dumps(values))


@pytest.mark.parametrize(("harness", "text"), THEIRS)
def test_every_byte_is_kept_and_given_back(harness, text):
    put(path := admin_file(harness), text)
    declare([harness])
    registry.install(managed=True)
    installed = iter(path.read_bytes().decode())
    assert all(each in installed for each in text if not each.isspace())
    assert "managed" in path.read_text()
    assert registry.list_hooks(managed=True) == [], "the administrator's own are not imported"
    assert registry.install(managed=True, dry_run=True).changes == []
    if harness == "codex":
        assert tomllib.loads(path.read_text("utf-8-sig"))["features"]["hooks"] is True
    registry.uninstall(managed=True)
    assert path.read_bytes().decode() == text


@pytest.mark.parametrize("umask", [0o077, 0o000])
def test_all_can_read_and_none_can_write_whatever_the_umask(etc, umask):
    assert cli("protect", "--managed", "--agents", ",".join(MANAGED), umask=umask).returncode == 0
    modes = {(each.is_dir(), stat.S_IMODE(each.stat().st_mode)) for each in etc.rglob("*")}
    assert modes == {(True, 0o755), (False, 0o644)}
    assert all(admin_file(each).exists() for each in MANAGED)
    assert cli("uninstall", "--managed").returncode == 0
    assert list(tree(etc)) == ["hook-bridge", "hook-bridge/agnos.json"]


@pytest.mark.long
def test_check_dry_run_and_doctor(etc, home):
    declare(MANAGED)
    before = tree(etc)
    assert "+hooks = true" in cli("install", "--managed", "--dry-run").stdout
    assert cli("install", "--managed", "--check").returncode == 1
    assert "`hook-bridge install --managed`" in cli("doctor", "--managed").stdout
    assert tree(etc) == before
    cli("install", "--managed")
    write(".claude/settings.json", '{"disableAllHooks": true}')
    assert cli("install", "--managed", "--check").returncode == 0
    assert "No fault found" in cli("doctor", "--managed").stdout
    assert not (home / ".local/state/hook-bridge/launch").exists()


def test_the_administrators_own_switch_is_left_and_reported():
    put(admin_file("qwen-code"), '{"disableAllHooks": true}')
    declare(["qwen-code"])
    registry.install(managed=True)
    assert read_json(admin_file("qwen-code"))["disableAllHooks"] is True
    assert "switched-off" in [each.code for each in registry.doctor(managed=True)]


def test_entries_follow_the_runner_and_outlive_what_is_added_after_them(monkeypatch):
    declare(["claude-code", "codex"])
    registry.install(managed=True)
    put(path := admin_file("codex"), path.read_text() + OWN_HOOK)
    monkeypatch.setattr(managed_command, "runner", lambda: "/opt/new/runner")
    assert registry.install(managed=True).conflicts == []
    for each in ("claude-code", "codex"):
        assert "hook-bridge-runner" not in admin_file(each).read_text()
    REGISTRY.write_text("{")
    registry.uninstall(managed=True)
    assert path.read_text() == OWN_HOOK


@pytest.mark.parametrize("text", ["features = {apps = false}\n", "hooks.PreToolUse = []\n", "x ="])
def test_toml_that_cannot_be_added_to_is_refused_whole(etc, text):
    put(admin_file("codex"), text)
    declare(["claude-code", "codex"])
    before = tree(etc)
    with pytest.raises(registry.RegistryError, match=r"requirements\.toml"):
        registry.install(managed=True)
    assert tree(etc) == before


def test_a_line_of_theirs_in_our_table_is_never_moved_to_another():
    declare(["codex"])
    registry.install(managed=True)
    path = admin_file("codex")
    put(path, text := path.read_text().replace("\n", "\napps = false\n", 1))
    with pytest.raises(registry.RegistryError, match="a line of yours"):
        registry.uninstall(managed=True)
    assert path.read_text() == text


@pytest.mark.parametrize("change", ["chown 1000", "chmod g+w", "chmod o+w", "chmod 1777"])
@pytest.mark.parametrize(
    "name", ["", "agnos.json", "hooks", "hooks/check.py", "hooks/helper.py", "../claude-code"]
)
def test_what_a_user_can_write_is_refused(name, change):
    write_hook(FOLDER / "hooks/check.py", "return defer()")
    write(FOLDER / "hooks/helper.py", "")
    admin_file("claude-code").parent.mkdir()
    declare(hooks={"PreToolUse": [bridge("hooks/check.py")]})
    subprocess.run([*change.split(), path := os.path.normpath(FOLDER / name)], check=True)
    with pytest.raises(registry.RegistryError, match=f"^{path} .*chown root"):
        registry.install(managed=True)
    assert not admin_file("claude-code").exists()
    assert "unsafe" in [each.code for each in registry.doctor(managed=True)]


@pytest.mark.parametrize(
    "name", ["", "pyvenv.cfg", "bin/hook-bridge-runner", "SITE/x/y.py", "SITE"]
)
def test_an_installation_that_a_user_can_write_is_refused(tmp_path, name):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv := tmp_path / "v"])
    site = next(venv.glob("lib/*/site-packages"))
    ours = next(BIN.parent.glob("lib/*/site-packages"))
    write(site / "ours.pth", f"import site; site.addsitedir({str(ours)!r})")
    write(site / "x/y.py", "")
    for each in ("hook-bridge", "hook-bridge-runner"):
        write(venv / "bin" / each, (BIN / each).read_text())
    command = [venv / "bin/python", venv / "bin/hook-bridge", "install", "--managed", "--dry-run"]
    declare()
    assert str(venv / "bin/hook-bridge-runner") in subprocess.check_output(command, text=True)
    os.chown(path := venv / name.replace("SITE", str(site)), 1000, 0)
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{path} belongs to the user 1000" in done.stderr
    assert "venv /opt/hook-bridge" in done.stderr


def test_each_folder_and_link_on_the_way_counts(etc):
    shared, own = etc.parent / "shared", etc.parent / "own"
    write(own / "file", "")
    write(shared / "file", "")
    shared.chmod(0o1777)
    (own / "link").symlink_to("../shared/link")
    (shared / "link").symlink_to(own / "file")
    (own / "loop").symlink_to("loop")
    assert [ownership.weakness(str(own / each)) for each in ("link", "loop", "no")] == [None] * 3
    assert "everyone" in ownership.weakness(str(shared / "not-yet-made"))
    os.lchown(shared / "link", 1000, 0)
    assert f"{shared}/link belongs" in ownership.weakness(str(own / "link"))


def test_a_native_script_is_refused():
    declare(hooks={"PreToolUse": [group("./audit.sh")]})
    with pytest.raises(registry.RegistryError, match="only bridge hooks"):
        registry.install(managed=True)


def test_a_user_is_told_to_use_sudo(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(registry.RegistryError, match="sudo"):
        registry.init(agents=["codex"], managed=True)
    assert not FOLDER.exists()


def test_a_file_that_users_cannot_read_keeps_its_mode_and_is_named():
    put(path := admin_file("claude-code"), "{}")
    path.chmod(0o600)
    declare()
    assert any(f"cannot read {path}" in each for each in registry.install(managed=True).warnings)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "closed" in [each.code for each in registry.doctor(managed=True)]


def test_its_folder_is_never_taken_for_a_project(monkeypatch):
    declare()
    monkeypatch.chdir(FOLDER)
    assert registry.install().scope.managed
    assert not Path(".claude").exists()


def test_the_folders_are_those_in_which_doctor_looks_for_switches():
    for config in map(CONFIGS.get, MANAGED):
        for switch in filter(lambda each: each.admin_folders, config.switches):
            assert config.managed.folders.items() <= switch.admin_folders.items()


def test_a_hook_is_added_only_if_no_user_can_write_it_and_all_can_then_read_it(tmp_path):
    declare()
    top = f"open({str(tmp_path / 'loaded')!r}, 'w').close()"
    path = Path(write_hook(FOLDER / "hooks/check.py", "return defer()", top=top))
    path.chmod(0o666)
    assert "everyone" in cli("hooks", "add", "--managed", path).stderr
    assert not (tmp_path / "loaded").exists()
    path.chmod(0o600)
    path.parent.chmod(0o700)
    secret = Path(write(FOLDER / "hooks/token", ""))
    secret.chmod(0o600)
    assert cli("hooks", "add", "--managed", path).returncode == 0
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path, secret)]
    assert modes == [0o755, 0o644, 0o600]

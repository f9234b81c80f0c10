"""What the real command installs, wherever the harness starts and whatever its file holds."""

import json
import os

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from live.rig import codex_trust
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive, drivers_with
from live.steps import BARE, ok, shell
from support import BIN, bridge, cli, declare, git, group, write, write_hook

pytestmark = pytest.mark.live
both = pytest.mark.parametrize("harness", ["claude-code", "codex"])
GUARD = "return deny('GUARD-SPOKE') if 'guarded' in ctx.tool.command else defer()"


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / 'it\'s a "project" $x'
    git("init", "--quiet", root)
    monkeypatch.chdir(root)
    write("sub/keep", "")
    git("add", "--all"), git("commit", "-m", "start")
    write_hook("guard.py", GUARD)
    ok("init", "--agents", "claude-code,codex"), ok("hooks", "add", "guard.py"), ok("install")
    return root


def holds(harness, project, home, *, first=(), env=BARE, **options):
    calls = [*first, shell("touch guarded"), shell("touch harmless")]
    result = drive(harness, Scenario(project, home, calls, env=env, **options))
    assert not list(project.rglob("guarded"))
    assert list(project.rglob("harmless")), result.sent[-2000:]
    assert "GUARD-SPOKE" in result.sent


@both
def test_after_the_agents_cd(root, home, harness):
    holds(harness, root, home, first=[shell("cd sub")])


@pytest.mark.parametrize(
    "harness",
    [h for h in HARNESSES if CONFIGS[h].from_subfolder or CONFIGS[h].local_file if CONFIGS[h].file],
)
def test_from_a_subfolder(root, home, harness):
    ok("init", "--agents", harness), ok("install")
    holds(harness, root, home, cwd=root / "sub")


@both
@pytest.mark.parametrize("committed", [True, False])
def test_in_a_worktree(root, home, harness, committed):
    if committed:
        git("add", "--all"), git("commit", "-m", "hooks")
    git("worktree", "add", worktree := root.parent / "worktree")
    if harness == "codex":  # it looks for the main checkout's hooks only where there is a .codex
        (worktree / ".codex").mkdir(exist_ok=True)
    holds(harness, worktree, home)


@both
def test_in_a_teammates_clone(root, tmp_path, harness):
    (
        git("add", "--all"),
        git("commit", "-m", "hooks"),
        git("clone", ".", clone := tmp_path / "clone"),
    )
    (home := tmp_path / "teammate").mkdir()
    result = drive(harness, Scenario(clone, home, [shell("touch harmless")], env=BARE))
    assert not (clone / "harmless").exists()
    assert "install hook-bridge" in result.sent
    holds(harness, clone, home, env={"PATH": f"{BIN}:{BARE['PATH']}"})


@both
@pytest.mark.parametrize("start", ["", "sub"])
def test_claude_style_scripts(root, home, harness, start, tmp_path):
    guard = '#!/bin/sh\necho x >>"$CLAUDE_PROJECT_DIR/fired"\nif grep -q guarded; then echo GUARD-SPOKE >&2; exit 2; fi'
    os.chmod(write(".agnos/hooks/guard.sh", guard), 0o755)
    formatter = f"#!{BIN}/python\nimport json, sys\nprint(sys.argv[1], json.load(sys.stdin)['tool_input']['file_path'], file=open({str(tmp_path / 'log')!r}, 'a'))"
    os.chmod(write(tmp_path / "bin/prettier", formatter), 0o755)
    hooks = {
        "PreToolUse": [group("./.agnos/hooks/guard.sh", "Bash", timeout=30)],
        "PostToolUse": [group("prettier --write", "Edit|Write")],
    }
    declare(hooks), ok("install")
    first = [shell("cd sub"), {"kind": "write", "path": str(root / "a.js"), "content": "x\n"}]
    holds(
        harness,
        root,
        home,
        first=first,
        cwd=root / start,
        env={"PATH": f"{tmp_path}/bin:{BARE['PATH']}"},
    )
    assert (tmp_path / "log").read_text() == f"--write {root}/a.js\n"
    assert (root / "fired").read_text() == "x\n" * 3


def test_codexs_trust_survives_changes_and_doctor_agrees_with_it(root, home):
    def statuses():
        listed = codex_trust.listed(root, home)
        assert listed["warnings"] == []
        return [each["trustStatus"] for each in listed["hooks"]]

    def untrusted():
        found = json.loads(cli("doctor", "--json").stdout)
        messages = (each["message"] for each in found if each["code"] == "untrusted")
        return [entry for message in messages for entry in message.splitlines()[1:]]

    odd = group(
        "true é",
        "Bash",
        protocol="codex",
        statusMessage="hi",
        onFailure="block",
        additionalContextLimit=0,
    )
    rest = {
        "Stop": [group("true", "x", protocol="codex", timeout=5)],
        "SessionEnd": [
            group("true", protocol="codex"),
            group("true 2", protocol="codex", timeout=3),
        ],
    }
    declare({"PreToolUse": [bridge("guard.py"), group("true"), odd], **rest}), ok("install")
    assert statuses() == ["untrusted"] * len(untrusted()) == ["untrusted"] * 8
    codex_trust.trust_all(root, home)

    write_hook(
        "second.py", "return deny('SECOND-SPOKE') if 'other' in ctx.tool.command else defer()"
    )
    ok("hooks", "add", "second.py"), ok("hooks", "add", "guard.py", "--matcher", "Bash")
    (
        declare({"PreToolUse": [bridge("guard.py", "Bash"), bridge("second.py"), odd], **rest}),
        ok("install"),
    )
    assert (statuses(), untrusted()) == (["trusted"] * 7, [])
    holds("codex", root, home, trust=False, first=[shell("touch other")])
    assert not (root / "other").exists()


def with_entry(event, **fields):
    return lambda settings: json.dumps(
        settings | {"hooks": settings["hooks"] | {event: [group("true", **fields)]}}
    )


@both
@pytest.mark.parametrize(
    "spoil",
    [
        lambda settings: "\ufeff" + json.dumps(settings),
        lambda settings: "// note\n" + json.dumps(settings),
        lambda settings: '{"hooks": {},' + json.dumps(settings)[1:],
        lambda settings: json.dumps(settings | {"model": 5}),
        lambda settings: json.dumps(settings | {"permissions": []}),
        with_entry("PreToolUse", timeout=1.5),
        with_entry("PreToolUse", timeout=None),
        with_entry("PreToolUse", timeout=-1),
        with_entry("PreToolUse", timeout=0),
        with_entry("PreToolUse", additionalContextLimit=-1),
        with_entry("PreToolUse", onFailure="stop"),
        with_entry("PreToolUse", shell="zsh"),
        with_entry("PreToolUse", statusMessage=5),
        lambda settings: json.dumps(
            settings
            | {"hooks": settings["hooks"] | {"PreToolUse": [group("true") | {"matcher": None}]}}
        ),
        with_entry("PermissionRequest", timeout="5"),
        with_entry("UserPromptSubmit", timeout="5"),
        with_entry("Stop", timeout="5"),
        with_entry("NextYear", timeout="5"),
        with_entry("PreToolUse", onFailure="continue"),
    ],
)
def test_we_refuse_just_the_files_that_the_harness_drops(project, home, harness, spoil):
    name = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}[harness]
    write(name, spoil({"hooks": {"SessionStart": [group("touch loaded")]}}))
    drive(harness, Scenario(project, home, []))
    done = cli("init", "--agents", harness)
    assert (done.returncode == 0) == (project / "loaded").exists(), done.stderr


FILES = drivers_with("START_HOOK")


@pytest.mark.parametrize("harness", FILES)
@pytest.mark.parametrize("oddity", ["bom", "comment", "bad entry"])
def test_we_refuse_just_the_files_that_the_other_harnesses_drop(project, home, harness, oddity):
    name, settings, event, entries = FILES[harness]
    bad = [{"type": "unknown"}, {"type": "command", "command": "true", "timeout": "5"}]
    bad = [{"hooks": bad}] if "hooks" in entries[0] else bad
    text = json.dumps(settings | {"hooks": {event: bad * (oddity == "bad entry") + entries}})
    write(name, {"bom": "\ufeff", "comment": "// note\n"}.get(oddity, "") + text)
    done = cli("init", "--agents", harness)
    drive(harness, Scenario(project, home, []))
    assert (done.returncode == 0) == (project / "loaded").exists(), done.stderr

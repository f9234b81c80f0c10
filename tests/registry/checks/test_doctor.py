"""Each thing that `doctor` names, caused in a project that is otherwise sound."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry.checks.quirks.codex import codex_hash
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.project import pauses
from pack_rig import Pack
from support import ROOT, bridge, declare, git, group, read_json, write, write_hook

pytestmark = pytest.mark.usefixtures("warm")

CLAUDE, CODEX = ".claude/settings.json", ".codex/hooks.json"
QWEN, NO_COMMAND = ".qwen/settings.json", {"hooks": [{"type": "command"}]}


def user_config():
    return Path.home() / ".codex/config.toml"


def trust():
    lines = [f'[projects."{Path.cwd()}"]\ntrust_level = "trusted"']
    for event, groups in read_json(CODEX)["hooks"].items():
        name = re.sub(r"(?<=.)([A-Z])", r"_\1", event).lower()
        for index, each in enumerate(groups):
            digest = codex_hash(NativeEntry(event, each.get("matcher"), each["hooks"][0]))
            lines.append(
                f'[hooks.state."{Path(CODEX).resolve()}:{name}:{index}:0"]\ntrusted_hash = "{digest}"'
            )
    write(user_config(), "\n".join(lines) + "\n")


def install(*more, **events):
    declare({"PreToolUse": [bridge("guard.py"), *more], **events})
    registry.install()
    trust()


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    write(name, text.replace(old, new, 1))


def set_policy(**settings):
    declare({"PreToolUse": [bridge("guard.py")]}, hookBridge=settings)


def script(data, command="./x", **fields):
    Path("x").write_bytes(data)
    Path("x").chmod(0o755)
    return group(command, **fields)


def activate(harness, *more):
    declare({"PreToolUse": [bridge("guard.py"), *more]}, ["claude-code", harness])
    registry.install()


def distrust(harness, folder):
    activate(harness)
    write(
        Path.home() / folder / "settings.json", '{"security": {"folderTrust": {"enabled": true}}}'
    )
    write(
        Path.home() / folder / "trustedFolders.json", json.dumps({str(Path.cwd()): "DO_NOT_TRUST"})
    )


def link_cursors_folder():
    activate("cursor")
    os.rename(".cursor", "elsewhere")
    os.symlink("elsewhere", ".cursor")


def disable_on_gemini():
    activate("gemini-cli", group("true", protocol="gemini-cli", name="mine"))
    write(Path.home() / ".gemini/settings.json", '{"hooksConfig": {"disabled": ["mine"]}} // off')


def add_to(name, event, value):
    """Put one more group, or a flat handler, into a harness's file by hand."""
    settings = read_json(name) if os.path.exists(name) else {"hooks": {}}
    settings["hooks"].setdefault(event, []).append(value)
    write(name, json.dumps(settings))


def copilots_script(data=None, **fields):
    if data is not None:
        Path("sub/x").write_bytes(data)
        Path("sub/x").chmod(0o755)
    install(group("./x", protocol="copilot-cli", **fields))


def on_qwen(*more, **user_settings):
    activate("qwen-code", *more)
    write(Path.home() / QWEN, json.dumps(user_settings))


def in_worktree():
    git("add", "--all"), git("commit", "-m", "hooks"), git("worktree", "add", "../other")
    registry.add_hook(folder="../other", command="true", events=["Stop"])
    registry.install("../other")
    return "../other"


@pytest.fixture(autouse=True)
def sound(project):
    write_hook("guard.py", "return defer()")
    (project / "sub").mkdir()
    install()


FAULTS = [
    ("registry", "line 1, column 2", lambda: write("agnos.json", "{")),
    ("no-harness", "names no harness", lambda: declare({}, [])),
    ("unreadable", "only hooks and description", lambda: edit(CODEX, "{", '{"version": 1,')),
    ("unreadable", "`timeout` must be", lambda: edit(CLAUDE, '"timeout": 600', '"timeout": "5"')),
    ("stale", "launch is damaged", lambda: write(".agnos/launch", "")),
    ("stale", "launch is missing", lambda: os.unlink(".agnos/launch")),
    ("not-installed", "Codex: each of our entries on PreToolUse, ", lambda: os.unlink(CODEX)),
    (
        "not-installed",
        "no longer declared",
        lambda: (install(group("true")), registry.remove_hooks("true")),
    ),
    ("edited", "edited by hand", lambda: edit(CLAUDE, '"timeout": 600', '"timeout": 1')),
    ("hook-broken", "guard.py is missing", lambda: os.unlink("guard.py")),
    ("hook-broken", "SyntaxError", lambda: write("guard.py", "(")),
    ("wrong-event", "its code handles Stop", lambda: write_hook("guard.py", "pass", "StopContext")),
    ("wrong-event", "the Contract has no such event", lambda: install(Setup=[bridge("guard.py")])),
    (
        "event-undeclared",
        "code for Stop",
        lambda: write_hook("guard.py", "return defer()", "ToolBeforeContext | StopContext"),
    ),
    ("probe", "ZeroDivisionError", lambda: write_hook("guard.py", "1 / 0")),
    ("probe", "exited with code 127", lambda: install(bridge("no-such-program"))),
    ("no-runner", "cannot find", lambda: shutil.rmtree(Path.home() / ".local")),
    ("script-missing", "there is no x.sh", lambda: install(group('"$CLAUDE_PROJECT_DIR"/x.sh'))),
    ("script-missing", "not executable", lambda: install(group(f"./{write('x.sh', '')}"))),
    ("script-text", "x has CRLF", lambda: install(script(b"#!/bin/sh\r\nexit 2\r\n"))),
    ("script-text", "or CR line ends", lambda: install(script(b"#!/bin/sh\rexit 2"))),
    ("script-text", "x has CRLF", lambda: install(script(b"#!/usr/bin/env bash\nexit 2\r\n"))),
    ("script-text", "x has CRLF", lambda: install(script(b"#!/usr/bin/env node\r\n"))),
    ("script-text", "x has CRLF", lambda: install(script(b"\nexit 2\r\n", "bash -e x"))),
    ("script-text", "x has CRLF", lambda: install(script(b"#!/bin/sh\r\n", protocol="bridge"))),
    ("script-text", "(BOM)", lambda: install(script("#!/bin/sh\n".encode("utf-8-sig")))),
    ("script-text", "UTF-16", lambda: install(script("#!/bin/sh\n".encode("utf-16")))),
    ("matcher", "Write Bash", lambda: install(bridge("guard.py", "bash"))),
    ("matcher", "Write Bash, and not 'Bash.'", lambda: install(bridge("guard.py", "Bash."))),
    ("matcher", "Write Bash", lambda: install(bridge("guard.py", "\uff22ash"))),
    ("matcher", "Write Edit", lambda: install(bridge("guard.py", "mcp__.* | Edit"))),
    ("matcher", "no permission rule", lambda: install(bridge("guard.py", "Bash(git push*)"))),
    ("matcher", "mcp__demo__.*", lambda: install(bridge("guard.py", "mcp__demo"))),
    (
        "switched-off",
        "disableAllHooks",
        lambda: write(Path.home() / CLAUDE, '{"disableAllHooks": true}'),
    ),
    (
        "switched-off",
        "features.hooks",
        lambda: write(".codex/config.toml", "[features]\nhooks = false"),
    ),
    (
        "switched-off",
        "is disabled",
        lambda: edit(user_config(), "trusted_hash", "enabled = false\ntrusted_hash"),
    ),
    (
        "untrusted",
        "the project is not trusted",
        lambda: edit(user_config(), '"trusted"', '"untrusted"'),
    ),
    ("untrusted", "not trusted yet", lambda: edit(user_config(), ":0:0", ":1:0")),
    ("untrusted", "has changed or moved", lambda: edit(user_config(), "sha256:", "sha256:0")),
    ("ignored", "git ignores .codex/hooks.json", lambda: write(".gitignore", ".codex/")),
    ("ignored", "git ignores guard.py", lambda: write(".gitignore", "*.py")),
    ("subfolder", "reads only", lambda: os.unlink(".claude/settings.local.json") or "sub"),
    ("subfolder", "when it is started here", lambda: shutil.rmtree(".git") or "sub"),
    ("subfolder", "Gemini CLI does not read", lambda: activate("gemini-cli") or "sub"),
    ("untrusted", "Gemini CLI", lambda: distrust("gemini-cli", ".gemini")),
    ("untrusted", "Qwen Code", lambda: distrust("qwen-code", ".qwen")),
    ("untrusted", "Copilot CLI", lambda: activate("copilot-cli")),
    ("switched-off", "hooksConfig.disabled", disable_on_gemini),
    ("symlink", "Cursor ignores", link_cursors_folder),
    (
        "loses-args",
        "loses its `args`",
        lambda: activate("copilot-cli", group("sh", args=["-c", "true"])),
    ),
    (
        "unreadable",
        "it was edited",
        lambda: activate("opencode") or edit(".opencode/plugins/hook-bridge.js", "600", "1"),
    ),
    ("worktree", "linked worktree", in_worktree),
    ("untrusted", "they are not approved yet", on_qwen),
    (
        "untrusted",
        "Qwen Code drops",
        lambda: on_qwen(security={"folderTrust": {"enabled": True}}),
    ),
    (
        "switched-off",
        '`"enabled": false`',
        lambda: on_qwen(group("true", protocol="qwen-code", enabled=False)),
    ),
    (
        "switched-off",
        "`hooks.disabled`",
        lambda: on_qwen(group("true", protocol="qwen-code", name="x"), hooks={"disabled": ["x"]}),
    ),
    ("matcher", "Write Bash, and not 'Bassh'", lambda: install(bridge("guard.py", "Bassh"))),
    ("matcher", "misses it on Claude Code", lambda: install(bridge("guard.py", "apply_patch"))),
    ("no-command", "agnos.json: a handler under Stop", lambda: install(Stop=[NO_COMMAND])),
    ("no-command", "agnos.json: a handler under PreToolUse", lambda: install(group(" "))),
    ("no-command", f"{CODEX}: a handler", lambda: add_to(CODEX, "Stop", group(""))),
    (
        "no-command",
        ".github/hooks/mine.json: a handler",
        lambda: (
            activate("copilot-cli") or add_to(".github/hooks/mine.json", "preToolUse", {"bsh": "x"})
        ),
    ),
    ("skipped", "`command` is missing", lambda: add_to(CLAUDE, "Stop", NO_COMMAND)),
    ("unknown-event", "Write PreToolUse.", lambda: install(PreTooluse=[group("true")])),
    ("unknown-event", "Write Stop.", lambda: install(AfterAgent=[group("true")])),
    ("unknown-event", "has no event Whenever", lambda: install(Whenever=[group("true")])),
    ("unknown-event", "Write PostToolUse.", lambda: add_to(CLAUDE, "PostTolUse", group("true"))),
    ("unknown-event", "Write PreToolUse.", lambda: add_to(CODEX, "BeforeTool", group("true"))),
    ("script-missing", "there is no sub/x", lambda: copilots_script(cwd="sub")),
    ("script-text", "sub/x has CRLF", lambda: copilots_script(b"#!/bin/sh\r\n", cwd="sub")),
    ("policy", "Did you mean 'git'?", lambda: set_policy(guards=["gti"])),
    ("pack", "cannot be fetched", lambda: set_policy(extends=[{"url": "x", "commit": "a" * 40}])),
]


def adopt(command):
    write("g.sh", "")
    edit(CLAUDE, '"hooks": {', f'"hooks": {{"Stop": [{json.dumps(group(command))}],')
    registry.import_hooks(), registry.install(), trust()


def pin_twice():
    pack = Pack("../policy")
    set_policy(extends=[pack.publish(), pack.commit()])


def replace_unfiltered():
    write_hook("mask.py", "return replace_output('Masked.')", "ToolAfterContext")
    install(PostToolUse=[bridge("mask.py")])


WARNINGS = [
    ("pack-pin", "is pinned twice", pin_twice),
    ("not-a-filter", "replaces output", replace_unfiltered),
    ("paused", "is paused", lambda: pauses.change(os.getcwd(), {"guard.py": time.time() + 600})),
    ("unanchored", "`bash ./g.sh` on Stop depends on the folder", lambda: adopt("bash ./g.sh")),
    ("fires-twice", "fires twice", lambda: activate("cursor", group("true"))),
    ("user-only", "Kimi Code runs no project's hooks", lambda: activate("kimi-code")),
    ("dropped", "Codex has no such event", lambda: install(Notification=[group("true")])),
    (
        "undeclared",
        "not in agnos.json",
        lambda: edit(CLAUDE, '"hooks": {', f'"hooks": {{"Stop": [{json.dumps(group("x"))}],'),
    ),
    ("not-on-path", "no-such-formatter", lambda: install(group("no-such-formatter --write"))),
    (
        "untrusted",
        "until this folder is trusted",
        lambda: write(Path.home() / ".claude.json", "{}"),
    ),
    ("subfolder", "reads only", lambda: os.unlink(".claude/settings.local.json")),
]


def found(cause, monkeypatch):
    folder = cause()
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    return registry.doctor(folder if folder in ("sub", "../other") else ".")


def test_a_sound_project_has_no_finding():
    assert registry.doctor() == registry.doctor("sub") == []


@pytest.mark.parametrize(
    ("data", "command"),
    [
        (b"#!/usr/bin/env python3\nprint()\r\n", "./x"),
        (b"\xef\xbb\xbfprint()\r\n", "python x"),
        (b"#!/bin/sh\ntr -d '\r'\n", "./x"),
        (b"\x7fELF\0\r\n", "./x"),
    ],
)
def test_line_ends_that_do_no_harm_are_no_finding(data, command):
    Path("guard.py").write_text(Path("guard.py").read_text(), "utf-8-sig", newline="\r\n")
    install(script(data, command))
    assert registry.doctor() == []


@pytest.mark.parametrize(("code", "says", "cause"), FAULTS, ids=[f"{c}: {s}" for c, s, _ in FAULTS])
def test_fault(code, says, cause, monkeypatch):
    findings = found(cause, monkeypatch)
    assert any(
        each[:2] == ("fault", code) and says in each.message + each.fix for each in findings
    ), findings


@pytest.mark.parametrize(("code", "says", "cause"), WARNINGS, ids=[each[0] for each in WARNINGS])
def test_warning(code, says, cause, monkeypatch):
    (finding,) = found(cause, monkeypatch)
    assert (finding.level, finding.code, says in finding.message) == ("warning", code, True)


def test_a_copilot_scripts_path_counts_from_its_cwd():
    copilots_script(b"#!/bin/sh\n", cwd="sub")
    assert [each for each in registry.doctor() if each.level == "fault"] == []


def test_only_copilot_reads_a_cwd():
    install(script(b"#!/bin/sh\n", cwd="sub"))
    assert [each for each in registry.doctor() if each.level == "fault"] == []


def test_a_script_for_windows_alone_has_a_command():
    activate("copilot-cli")
    add_to(".github/hooks/mine.json", "preToolUse", {"powershell": "./guard.ps1"})
    registry.import_hooks()
    assert "no-command" not in {each.code for each in registry.doctor()}


def test_an_event_that_is_like_none_may_be_a_later_versions():
    add_to(CLAUDE, "Whenever", group("true"))
    registry.import_hooks(), registry.install()
    assert [each[:2] for each in registry.doctor() if each.code != "dropped"] == [
        ("warning", "unknown-event")
    ]


def test_a_hook_that_can_never_run_is_not_also_called_dropped():
    install(PreTooluse=[group("true")], Stop=[NO_COMMAND])
    assert [each.code for each in registry.doctor()] == ["unknown-event", "no-command"]


def test_qwens_list_of_disabled_hooks_is_no_event():
    write(QWEN, '{"hooks": {"disabled": ["gone"]}}')
    activate("qwen-code")
    assert registry.install().warnings == []
    assert [each.code for each in registry.doctor()] == ["untrusted"]


@pytest.mark.parametrize(
    ("event", "more", "fires_twice"),
    [
        ("PostToolUse", group("date", ""), False),
        ("Stop", {"hooks": [{"type": "prompt", "prompt": "Done?"}]}, False),
        ("Stop", {"hooks": [{"type": "agent", "prompt": "Done?"}]}, False),
        ("Stop", group("date", ""), True),
        ("Setup", group("date", ""), True),
    ],
)
def test_nothing_fires_twice_from_a_file_that_copilot_rejects(event, more, fires_twice):
    add_to(CLAUDE, event, more)
    activate("copilot-cli", group("true"), group("sh", args=["-c", "true"]))
    codes = {each.code for each in registry.doctor()}
    assert ("fires-twice" in codes, "loses-args" in codes) == (fires_twice, fires_twice)


def test_every_code_in_the_source_is_caused_here_and_is_in_the_manual():
    source = "".join(path.read_text() for path in ROOT.glob("packages/registry/src/**/*.py"))
    codes = set(re.findall(r'\b(?:fault|warning|level)\(\s*"([a-z-]+)"', source))
    elsewhere = {"cold", "unsafe", "closed"}  # see test_warm_faults.py and test_managed.py
    elsewhere |= {"windows", "no-shell"}  # see test_shared_commands.py
    assert codes == {code for code, *_ in FAULTS + WARNINGS} | elsewhere
    assert [
        code for code in codes if f"`{code}`" not in (ROOT / "docs/doctor.md").read_text()
    ] == []


def test_a_sound_project_with_every_harness_lacks_only_trust():
    write_hook("all.py", "return defer()", "Context")
    registry.init(agents=list(ADAPTERS)), registry.add_hook("all.py"), registry.install()
    assert {each.code for each in registry.doctor()} == {"untrusted", "dropped", "user-only"}


def test_the_trust_hash_is_codexs():
    entry = NativeEntry("PreToolUse", "Bash", {"type": "command", "command": "echo hi"})
    assert (
        codex_hash(entry)
        == "sha256:3bbce6504b48cc6f0d7fe24bd36273633d1bfa5879bc87f4ed7ccd16f24d1415"
    )

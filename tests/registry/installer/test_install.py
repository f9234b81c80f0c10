"""Installing touches only our own entries, and uninstalling gives back every byte."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry import RegistryError
from support import bridge, cli, declare, git, group, handlers, read_json, scripts, tree, write

CLAUDE, CODEX, LOCAL = ".claude/settings.json", ".codex/hooks.json", ".claude/settings.local.json"
HOOKS = {
    "PreToolUse": [bridge("guard.py"), group("./check.sh", "Bash", timeout=1.5)],
    "Stop": [bridge("stop.py")],
}
MINE = {"hooks": {"PreToolUse": [group("mine", "Bash")]}}
pytestmark = pytest.mark.usefixtures("project")


def commands(path, event="PreToolUse"):
    return [each["command"] for each in scripts(path, event)]


def without_registry(files):
    return {name: each for name, each in files.items() if name != "agnos.json"}


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "{}",
        "{ }\n",
        '{\n  "hooks": {}\n}\n',
        '{"hooks": {\n\n}}',
        '{"hooks":{"PreToolUse":[ ],"Stop":[]}}',
        json.dumps(MINE, separators=(",", ":")),
        json.dumps(MINE, indent="\t").replace("\n", "\r\n"),
        "\ufeff" + json.dumps({"z": "\u00e9", "n": 1.50, **MINE, "a": [1]}, indent=4) + "\n\n",
        '{"hooks": {"Stop": [{"matcher": null, "hooks": []}], "$comment": "hi", "NextYear": [{"hooks": [{"type": "command", "command": "x"}]}]}}',
    ],
)
def test_install_twice_then_uninstall(project, text):
    for name in (CLAUDE, LOCAL, CODEX) if text is not None else ():
        if not (name == CODEX and text.startswith("\ufeff")):
            write(name, "")
            Path(name).write_bytes(text.encode())
            os.chmod(name, 0o600)
    declare(HOOKS)
    before = tree(project)
    registry.install()
    installed = tree(project)
    assert len(handlers(CODEX)) == len(handlers(CLAUDE)) == 2 + ("mine" in (text or ""))
    if text and "\r\n" in text:
        assert b"\n" not in installed[CLAUDE][0].replace(b"\r\n\t", b"").replace(b"\r\n}", b"")

    again = registry.install()
    assert (again.changes, again.local_changes, tree(project)) == ([], [], installed)
    registry.uninstall()
    assert without_registry(tree(project)) == without_registry(before)


def test_nothing_that_is_committed_names_this_machine(project, home):
    declare(HOOKS)
    registry.install()
    git("add", "--all")
    assert not any(
        str(project.parent) in str(text) or str(home) in str(text)
        for text in tree(project).values()
    )
    assert LOCAL not in subprocess.check_output(["git", "ls-files"], text=True)
    Path(LOCAL).unlink()
    assert registry.install(dry_run=True).is_up_to_date


def test_what_each_harness_gets():
    hooks = {
        "PreToolUse": [
            group("./a.sh", "", timeout=1.5, statusMessage="hi", once=True),
            group("b", "Task", protocol="codex", timeout=1.5),
        ],
        "PostToolUse": [bridge("format.py", "Edit|Write")],
    }
    declare(hooks)
    plan = registry.install()
    _, own, wrapped = read_json(CLAUDE)["hooks"]["PreToolUse"]
    assert own == group('"$CLAUDE_PROJECT_DIR"/./a.sh', timeout=1.5, statusMessage="hi", once=True)
    assert wrapped["hooks"][0]["command"].endswith(
        "--script=codex:PreToolUse --matcher=Task --timeout=1.5 -- b"
    )
    assert {"PostToolUse", "PostToolUseFailure", "PreToolUse", "UserPromptSubmit"} <= set(
        read_json(CLAUDE)["hooks"]
    )
    _, wrapped, own = read_json(CODEX)["hooks"]["PreToolUse"]
    assert own == group("b", "Task|spawn_agent|collaborationspawn_agent", timeout=2)
    (after,) = read_json(CODEX)["hooks"]["PostToolUse"]
    assert all(each["hooks"][0].pop("commandWindows") for each in (wrapped, after))
    assert (
        wrapped["hooks"][0] | {"command": ""}
        == group("", timeout=600, onFailure="block", statusMessage="hi")["hooks"][0]
    )
    fields = {"timeout": 600, "statusMessage": "hook-bridge", "additionalContextLimit": 0}
    assert after == group(after["hooks"][0]["command"], **fields, onFailure="block")
    assert plan.warnings == ["Codex: `./a.sh` on PreToolUse goes without its `once`."]
    assert any("/hooks" in step for step in plan.next_steps)


@pytest.mark.parametrize(
    ("event", "declared", "warning"),
    [
        (
            "PreToolUse",
            {"hooks": [{"type": "http", "url": "http://localhost"}]},
            "Codex: the http handler on PreToolUse is dropped",
        ),
        (
            "Stop",
            {"hooks": [{"type": "prompt", "prompt": "done?"}]},
            "Codex: the prompt handler on Stop is dropped",
        ),
        ("Notification", group("x"), "Codex has no such event"),
        ("Notification", bridge("x.py"), "Codex has no such event"),
        ("PostToolUseFailure", group("x"), "Codex has no such event"),
        ("PreTooluse", group("x"), "Claude Code has no such event"),
        ("Setup", bridge("x.py"), "the Contract has no such event"),
        ("PreToolUse", group("x", **{"if": "Bash(git *)"}), "cannot honour its `if`"),
        ("PreToolUse", group("x", "("), "no regular expression"),
        (
            "PreToolUse",
            {"hooks": [{"type": "magic"}]},
            "`type` is 'magic', which Claude Code does not take",
        ),
        (
            "PreToolUse",
            group("x", protocol="codex", onFailure="stop", agents=["codex"]),
            "`onFailure` must be one of",
        ),
    ],
)
def test_what_is_dropped_is_said(event, declared, warning):
    declare({event: [declared]})
    assert any(warning in line for line in registry.install().warnings)
    assert set(read_json(CODEX)["hooks"]) == {"PreToolUse", "PostToolUse", "UserPromptSubmit"}
    assert scripts(CODEX) == []


def test_a_matcher_that_codex_cannot_honour_is_said():
    declare({"PreToolUse": [bridge("x.py", "Read|Edit")]})
    assert ["Read" in line and "Bash" in line for line in registry.install().warnings] == [True]


def test_a_removed_hook_takes_its_entry_and_no_other():
    declare({"PreToolUse": [group("one"), group("two"), group("three")]})
    registry.install()
    for name in (CLAUDE, CODEX):
        settings = read_json(name)
        settings["hooks"]["PreToolUse"].append(group(f"by hand in {name}"))
        write(name, json.dumps(settings))
    codex = read_json(CODEX)["hooks"]["PreToolUse"][1:]
    registry.remove_hooks("two")
    registry.install()
    assert commands(CLAUDE) == ["one", "three", f"by hand in {CLAUDE}"]
    now = read_json(CODEX)["hooks"]["PreToolUse"][1:]
    assert (now[0], now[1]["hooks"], now[2:]) == (codex[0], [], codex[2:])  # none has moved

    registry.add_hook(command="four", events=["PreToolUse"])
    registry.install()
    assert [each.split()[-1] for each in commands(CODEX)] == ["one", "four", "three", CODEX]
    registry.remove_hooks("one")
    registry.install()
    registry.uninstall()
    assert read_json(CODEX) == {"hooks": {"PreToolUse": [group(f"by hand in {CODEX}")]}}


def test_a_second_guard_or_another_matcher_leaves_the_harnesses_files_alone():
    declare({"PreToolUse": [bridge("a.py", "Bash")]})
    registry.install()
    declare({"PreToolUse": [bridge("a.py", "Edit", timeout=5), bridge("b.py")]})
    plan = registry.install()
    assert (plan.changes, plan.local_changes, plan.next_steps) == ([], [], [])


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("name", [CLAUDE, CODEX])
@pytest.mark.parametrize(
    "edit", [{"timeout": 7}, {"command": "{} --verbose"}, {"command": "env X=1 {}"}]
)
def test_an_entry_of_ours_that_was_edited_is_reported_and_left(name, index, edit):
    declare(HOOKS)
    registry.install()
    settings = read_json(name)
    handler = settings["hooks"]["PreToolUse"][index]["hooks"][0]
    handler |= {k: v.format(handler["command"]) if k == "command" else v for k, v in edit.items()}
    write(name, json.dumps(settings))
    for _ in range(2):
        plan = registry.install()
        assert (len(plan.conflicts), plan.is_up_to_date, read_json(name)) == (1, False, settings)
    assert registry.import_hooks().hooks == []
    assert len(registry.uninstall().conflicts) == 1
    assert handlers(name) == [handler]
    assert Path(".agnos/launch").exists()


def test_an_entry_of_ours_that_was_deleted_comes_back():
    declare(HOOKS)
    registry.install()
    before = read_json(CODEX)
    write(CODEX, "{}")
    assert (registry.install().conflicts, read_json(CODEX)) == ([], before)


def test_a_harness_that_leaves_the_registry_loses_our_entries():
    declare(HOOKS)
    registry.install()
    declare(HOOKS, ["codex", "an-editor-of-another-tool"])
    assert "'an-editor-of-another-tool' is skipped" in registry.install().warnings[0]
    assert not Path(".claude").exists()


def test_a_symlink_stays_and_two_harnesses_cannot_share_a_file(project):
    declare(HOOKS)
    for name in (CLAUDE, CODEX):
        Path(name).parent.mkdir()
    Path(CLAUDE).symlink_to(write(project / "elsewhere/settings.json", "{}"))
    registry.install()
    assert Path(CLAUDE).is_symlink()
    assert len(handlers("elsewhere/settings.json")) == 2
    registry.uninstall()
    Path(CODEX).symlink_to(project / "elsewhere/settings.json")
    with pytest.raises(RegistryError, match="is the same file as"):
        registry.install()


def entry(**fields):
    return json.dumps({"hooks": {"PreToolUse": [group("x", **fields)]}}, indent=1)


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        (CLAUDE, '{\n "a": 1,\n}', "line 2, column 8: a trailing comma"),
        (CLAUDE, "{\n // note\n}", "line 2, column 2: a comment"),
        (CLAUDE, '{"a": NaN}', "line 1, column 7"),
        (CLAUDE, "[]", "not a JSON object"),
        (CLAUDE, '{"model": 5}', r"line 1 \(model\): `model` must be of type string"),
        (CLAUDE, entry(timeout="5"), r"line 6 \(hooks.PreToolUse\[0\].hooks\[0\]\): `timeout`"),
        (CLAUDE, '{"hooks": []}', "`hooks` must be an object"),
        (CLAUDE, '{"a": ' + "[" * 200, "nested deeper"),
        (CLAUDE, "{}".encode("utf-16"), "not UTF-8"),
        (CLAUDE, b" " * (17 << 20), "larger than the limit"),
        (LOCAL, "{", "line 1, column 2"),
        (CODEX, "\ufeff{}", "byte order mark"),
        (CODEX, '{"$schema": "x"}', "only hooks and description"),
        (CODEX, entry(timeout=5.0), "`timeout` must be of type unsigned integer"),
        (CODEX, entry(type="http"), "`type` is 'http'"),
        (CODEX, '{"hooks": {"Stop": [{"command": "x"}]}}', "a handler stands where a group"),
        (CODEX, '{"hooks": {"Stop": {}}}', "an event must hold a list"),
        (CODEX, '{"hooks": {}, "hooks": {}}', "stands twice"),
        (".codex/config.toml", "[hooks\n", "line 1, column 7"),
        (".agnos/installed.json", "<<<<<<< HEAD", "not valid JSON"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_its_harness_cannot_read_stops_the_run_before_any_write(
    project, name, text, says
):
    declare(HOOKS)
    Path(write(name, "")).write_bytes(text if isinstance(text, bytes) else text.encode())
    before = tree(project)
    with pytest.raises(RegistryError, match=f"{re.escape(str(Path(name)))}.*{says}"):
        registry.install()
    assert tree(project) == before


class Killed(BaseException):
    pass


@pytest.mark.parametrize("action", [registry.install, registry.uninstall])
def test_a_run_that_is_killed_at_any_point_is_completed_by_the_next(tmp_path, monkeypatch, action):
    def prepare(name):
        git("init", "--quiet", tmp_path / name)
        monkeypatch.chdir(tmp_path / name)
        write(CLAUDE, json.dumps(MINE))
        write(CODEX, json.dumps({"hooks": {"Stop": [group("theirs")]}}))
        declare({"PreToolUse": [group("old one"), group("old two")]}, ["claude-code"])
        registry.install()
        declare(HOOKS | {"SessionStart": [group("old on")]})

    def dying(method, budget):
        def call(path, *arguments, **options):
            if not options and not budget.pop():  # drafts are cleared with `missing_ok`
                raise Killed
            return method(path, *arguments, **options)

        return call

    prepare("whole")
    action()
    wanted = tree(".")
    registry.uninstall()
    clean = tree(".")
    for steps in range(20):
        prepare(f"killed-{steps}")
        with monkeypatch.context() as patch:
            budget = [False] + [True] * steps
            patch.setattr(Path, "replace", dying(Path.replace, budget))
            patch.setattr(Path, "unlink", dying(Path.unlink, budget))
            try:
                action()
                break
            except Killed:
                pass
        assert action().conflicts == []
        assert tree(".") == wanted, steps
        registry.uninstall()
        assert tree(".") == clean, steps
    assert 5 < steps < 19


def test_the_draft_of_a_killed_run_is_cleared():
    declare(HOOKS)
    draft = write(".claude/.settings.json.0.hook-bridge", "half")
    registry.install()
    assert not Path(draft).exists()


def test_runs_at_the_same_time_lose_nothing():
    declare({})
    jobs = [["hooks", "add", "--event", "Stop", "--command", f"job{n}"] for n in range(4)] + [
        ["install"]
    ] * 2
    with ThreadPoolExecutor(6) as pool:
        assert [done.returncode for done in pool.map(lambda job: cli(*job), jobs)] == [0] * 6
    registry.install()
    assert sorted(commands(CLAUDE, "Stop")) == ["job0", "job1", "job2", "job3"]


def test_install_names_a_script_that_cannot_run(project):
    (project / "guard.sh").write_bytes(b"#!/bin/sh\r\nexit 2\r\n")
    declare({"PreToolUse": [group("./guard.sh")]})
    assert any("guard.sh" in each and "CRLF" in each for each in registry.install().warnings)

"""`tool.touches` and `expand`, on the shared cases and against git and bash."""

import os
import random
import subprocess
import sys

import pytest

from hook_bridge import (
    expand,
    expansion,
    file_read,
    file_write,
    protected_files,
    shell,
    tool_before,
    wildcards,
)
from hook_bridge.globs import any_match
from sdk import random_files
from sdk.shared_cases import TOUCHES, lay_out

ROUNDS = int(os.environ.get("MUTATION_ROUNDS", "1"))


@pytest.mark.parametrize("group", TOUCHES, ids=lambda group: group["name"])
def test_the_shared_cases(group, tmp_path, monkeypatch):
    if os.name == "nt" and group.get("posix_only"):
        pytest.skip("the group's answers are those of POSIX paths")
    root, cases = lay_out(group, tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", group.get("home", str(tmp_path / "home")))
    monkeypatch.setattr(sys, "platform", group.get("platform", "linux"))
    tool = tool_before(file_read("a"), cwd=root).tool
    assert [c for c in cases if tool.touches(*c[0], among=[c[1]]) != c[2]] == []


def test_globs_start_at_the_root_and_paths_at_the_calls_folder():
    where = {"cwd": "/project/db", "project_dir": "/project"}
    for call in (shell("cat a.sql"), file_read("a.sql"), file_write("/b", move_to="a.sql")):
        tool = tool_before(call, **where).tool
        assert tool.touches("db/*.sql")
        assert not tool.touches("/a.sql")
        assert not tool.touches("db/*.sql", among=[])


@pytest.mark.posix_only("on Windows a wildcard matches a leading dot")
def test_a_glob_in_a_command_is_matched_after_braces_and_cd(tmp_path):
    (tmp_path / ".env").touch()
    found = {
        line: tool_before(shell(line), cwd=str(tmp_path)).tool.touches(".env")
        for line in ("cat .en*", "cat .{a,e}n?", "cat *", "cd src && cat ../.e*")
    }
    assert [line for line, touches in found.items() if not touches] == ["cat *"]


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
@pytest.mark.posix_only("its names differ only in case, and hold backslashes")
@pytest.mark.long
def test_it_agrees_with_git(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    rng = random.Random(seed)
    top = tmp_path / "repository"
    paths = random_files.make_tree(rng, top)
    subprocess.run(["git", "init", "-q", top], check=True)
    matched = 0
    for _ in range(100):
        globs = random_files.gitignore(rng)
        (top / ".git/info/exclude").write_text("\n".join(globs) + "\n")
        command = ["git", "-c", "core.ignoreCase=false", "check-ignore", "-z", "--stdin"]
        done = subprocess.run(
            command, cwd=top, input="\0".join(paths), capture_output=True, text=True
        )
        ours = [each for each in paths if any_match(globs, [each], str(top))]
        assert ours == done.stdout.split("\0")[:-1], globs
        matched += bool(ours)
    assert matched > 30


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.posix_only("it asks bash")
def test_expand_agrees_with_bash(seed, tmp_path):
    rng = random.Random(seed)
    random_files.make_tree(rng, tmp_path / "top")
    patterns = (random_files.glob(rng) for _ in range(300))
    # An old bash matches `..` with `.*`, and the analysis has already removed backslashes.
    paths = [f"{tmp_path}/top/{p}" for p in patterns if "\\" not in p and "/." not in f"/{p}"]
    script = "".join(f"printf '%s\\t' {each}; echo\n" for each in paths)
    done = subprocess.run(
        ["bash"],
        input=script,
        capture_output=True,
        text=True,
        env={"LC_ALL": "C", "PATH": os.environ["PATH"]},
    )
    theirs = [sorted(line.split("\t")[:-1]) for line in done.stdout.splitlines()]
    assert [expand(each) for each in paths] == theirs
    assert sum(len(each) > 1 for each in theirs) > 10


def test_expand_returns_a_plain_path_as_it_is(tmp_path):
    for path in (str(tmp_path), f"{tmp_path}/gone", "/", "a\0*/b*"):
        assert expand(path) == [path]


def test_past_the_limit_a_glob_is_judged_by_its_aim(tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_ENTRIES", 5)
    for number in range(20):
        (tmp_path / f"{number}.log").touch()
    found = expand(f"{tmp_path}/*")
    assert f"{tmp_path}/*" in found
    assert len(found) < 10
    assert any_match([".env"], ["*.log", ".en*"], str(tmp_path))
    assert not any_match([".env"], ["*.log", "*"], str(tmp_path))


def test_a_folder_counts_once_against_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_ENTRIES", 3)
    (tmp_path / "top/a/b").mkdir(parents=True)
    (tmp_path / "top/a/b/c.py").touch()
    assert expand(f"{tmp_path}/top/**/**/*.py") == [f"{tmp_path.as_posix()}/top/a/b/c.py"]


def test_a_long_argument_is_no_error_and_hides_no_glob(tmp_path):
    (tmp_path / ".env").touch()
    assert not any_match([".env"], ["a?" * 20_000, "gone" + "/a*" * 20_000], str(tmp_path))
    assert any_match([".env"], [".e?" + "*" * 20_000], str(tmp_path))


def test_a_thousand_globs_compile_only_what_could_match():
    globs = [f"**/team{n}/*.[ch]" for n in range(500)] + [f"key{n}?" for n in range(500)]
    wildcards._compiled.cache_clear()
    assert any_match(globs, ["/project/team7/a.c"], "/project")
    assert wildcards._compiled.cache_info().currsize == 1


def test_many_stars_do_not_backtrack():
    for glob in ("*a" * 40 + "b", "*a?" * 40 + "b", "**/a*/" * 40 + "b"):
        assert not any_match([glob], ["b/" + "/".join(["a" * 200] * 60)], "/project")


@pytest.mark.parametrize(
    ("variable", "file"),
    [
        ("CODEX_HOME", "hooks.json"),
        ("CLAUDE_CONFIG_DIR", "settings.json"),
        ("COPILOT_HOME", "hooks/a.json"),
        ("QWEN_HOME", "settings.json"),
        ("XDG_CONFIG_HOME", "hook-bridge/a"),
        ("XDG_CONFIG_HOME", "opencode/plugins/a.js"),
        ("XDG_STATE_HOME", "hook-bridge/warm"),
        ("XDG_CACHE_HOME", "hook-bridge/bytecode/a"),
        ("XDG_RUNTIME_DIR", "hook-bridge/a"),
    ],
)
def test_protected_files_follow_the_variable_that_moves_them(variable, file, tmp_path, monkeypatch):
    def is_protected(path):
        return tool_before(
            file_write(f"{tmp_path}{path}"), cwd=str(tmp_path / "project")
        ).tool.touches(*protected_files())

    monkeypatch.setenv(variable, "")
    usual = protected_files()
    assert not is_protected(f"/[moved]/{file}")
    monkeypatch.setenv(variable, f"{tmp_path}/[moved]/")
    assert is_protected(f"/[moved]/{file}")
    assert not is_protected("/[moved]/notes.md")
    assert not is_protected(f"/m/{file}")
    assert set(usual) < set(protected_files())


def test_protected_files_hold_a_moved_administrators_file_and_our_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH", str(file := tmp_path / "gemini.json"))
    assert {file.as_posix(), "~/.cache/hook-bridge"} <= set(protected_files())

"""Which hooks of a file run, and what they can import."""

import os
import subprocess
import sys
import zipfile

import pytest

from support import declare, payload, run_runner, write, write_hook

pytestmark = pytest.mark.usefixtures("every_way")

TWO = """
from hook_bridge import *
@hook
def a(ctx: ToolBeforeContext): return add_context("a")
@hook
def b(ctx: ToolBeforeContext): return add_context("b")
@hook
def c(ctx: StopContext): return keep_going("c")
"""
# The form that hooks for hook-bridge 0.1 have: metadata that names the SDK, and a main guard.
WITH_METADATA = """
# /// script
# dependencies = ["hook-bridge-sdk"]
# ///
from hook_bridge import hook, allow, deny, ToolBeforeContext, ToolBeforeVerdict

@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    return deny("no") if ctx.tool.kind == "shell" and "sudo" in ctx.tool.command else allow()

if __name__ == "__main__":
    guard.run()
"""


@pytest.mark.parametrize(
    ("ending", "context"),
    [
        ("", "a\n\nb"),
        ("if __name__ == '__main__': b.run()", "b"),
        ("run(b, a, c)", "b\n\na"),
        ("a.run(); b.run()", "a\n\nb"),
        ("raise SystemExit(a.run())", "a"),
    ],
)
def test_the_hooks_that_run(project, ending, context):
    answer = run_runner(write("two.py", TWO + ending))
    assert answer.specific["additionalContext"] == context


def test_a_file_with_hooks_for_other_events_has_no_opinion(project):
    assert run_runner(write("two.py", TWO + "c.run()")) == ({}, "")


def test_future_annotations_async_dataclasses_and_neighbours(project):
    write("hooks/rules.py", "WORD = 'ls'")
    source = """
        from __future__ import annotations
        import asyncio, dataclasses, rules
        from typing import TYPE_CHECKING
        from hook_bridge import deny, hook
        if TYPE_CHECKING:
            from hook_bridge import ToolBeforeContext, ToolBeforeVerdict

        @dataclasses.dataclass
        class Rule:
            word: str

        @hook
        async def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
            await asyncio.sleep(0)
            return deny(Rule(rules.WORD).word)
    """
    assert run_runner(write("hooks/guard.py", source)).denial == "ls"
    assert not list(project.rglob("__pycache__"))


def test_each_folder_has_its_own_neighbours_even_if_named_like_a_loaded_module(project):
    hooks = []
    for folder in ("one", "two"):
        write(f"{folder}/tomllib.py", f"NAME = {folder!r}")
        hooks.append(
            write_hook(f"{folder}/h.py", "return deny(tomllib.NAME)", top="import tomllib")
        )
    assert run_runner(*hooks).denial == "one\ntwo"


def test_an_edit_of_the_same_size_in_the_same_second_is_seen(project, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for word in ("aa", "bb"):
        paths = (
            write("rules.py", f"W = {word!r}"),
            write_hook("h.py", f"return deny(W + {word!r})", top="from rules import W"),
        )
        for path in paths:
            os.utime(path, (1e9, 1e9))
        assert run_runner("h.py").denial == word * 2


def test_one_hook_cannot_change_what_the_next_sees(project):
    meddle = "os.chdir('/'); os.environ['X'] = '1'; ctx.native.clear(); return defer()"
    look = "return deny(f\"{os.getcwd()} {os.environ.get('X')} {ctx.native['cwd']}\")"
    answer = run_runner(write_hook("a.py", meddle), write_hook("b.py", look))
    assert answer.denial == f"{project} None /p"


DELETES_ITS_FOLDER = "os.mkdir('scratch'); os.chdir('scratch'); os.rmdir('../scratch')"


def test_a_hook_that_deletes_its_current_folder_harms_no_other_file(project):
    body = f"{DELETES_ITS_FOLDER}; return defer()"
    hooks = write_hook("a.py", body), write_hook("b.py", "return deny(os.getcwd())")
    assert run_runner(*hooks).denial == str(project)


def test_a_hook_that_deletes_its_current_folder_harms_no_hook_of_its_own_file(project):
    top = f"@hook\ndef first(ctx: ToolBeforeContext): {DELETES_ITS_FOLDER}; return defer()"
    assert run_runner(write_hook("a.py", "return deny(os.getcwd())", top=top)).denial == str(
        project
    )


def test_a_hook_whose_folder_is_gone_can_judge_a_rewritten_call(project):
    enters = "os.makedirs('scratch', exist_ok=True); os.chdir('scratch'); return defer()"
    deletes = "os.rmdir('scratch'); return modify(shell('pwd'))"
    answer = run_runner(write_hook("a.py", enters), write_hook("b.py", deletes))
    assert (answer.denial, answer.specific["updatedInput"]) == (None, {"command": "pwd"})


@pytest.mark.parametrize(
    "encode", [lambda t: b"\xef\xbb\xbf" + t, lambda t: t.replace(b"\n", b"\r\n")]
)
def test_a_file_as_windows_saves_it(project, encode):
    (project / "my guard.py").write_bytes(encode(WITH_METADATA.lstrip().encode()))
    assert run_runner("my guard.py", data=payload(command="sudo ls")).denial == "no"


def test_metadata_that_names_only_the_sdk_fetches_nothing(project, home):
    guard = write("guard.py", WITH_METADATA)
    assert run_runner(guard, data=payload(command="sudo ls")).denial == "no"
    assert not list(home.rglob("environments"))
    test = """
        from hook_bridge import tool_before, shell
        from guard import guard
        def test_it(): assert guard.dispatch(tool_before(shell("sudo ls"))).is_deny
    """
    done = subprocess.run(
        [sys.executable, "-m", "pytest", write("test_guard.py", test)], capture_output=True
    )
    assert b"1 passed" in done.stdout


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder that stands in for the index, with one package that asks for our SDK."""
    info = "house_rules-1.0.dist-info"
    with zipfile.ZipFile(tmp_path / "house_rules-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("house_rules.py", "REASON = 'from the dependency'")
        metadata = "Metadata-Version: 2.1\nName: house-rules\nVersion: 1.0\n"
        wheel.writestr(f"{info}/METADATA", metadata + "Requires-Dist: hook-bridge-sdk\n")
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")
    monkeypatch.setenv(
        "UV_CONFIG_FILE",
        write(tmp_path / "uv.toml", f"no-index = true\nfind-links = ['{tmp_path}']"),
    )
    return tmp_path


def needing(name, path="h.py"):
    top = f"# /// script\n# dependencies = ['hook-bridge-sdk>=0.1', '{name}']\n# ///\nimport house_rules"
    return write_hook(path, "return deny(house_rules.REASON)", top=top)


def test_dependencies_are_installed_once_and_for_that_hook_alone(project, index):
    assert run_runner(needing("house-rules")).denial == "from the dependency"
    next(index.glob("*.whl")).unlink()
    without = write_hook("without.py", "return defer()", top="import house_rules")
    first, second = run_runner("h.py", without).denial.split("\n", 1)
    assert first == "from the dependency"
    assert "No module named 'house_rules'" in second


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_metadata_is_read_with_any_line_ends_that_python_takes(project, index, line_end):
    hook = project / needing("house-rules")
    hook.write_text(hook.read_text(), "utf-8-sig", newline=line_end)
    assert run_runner(hook).denial == "from the dependency"


def test_a_dependency_that_cannot_be_had_denies(project, index):
    denial = run_runner(needing("no-such-thing")).denial
    assert "h.py could not have its dependencies installed" in denial
    assert "no-such-thing" in denial


@pytest.mark.parametrize("action", ["default", "error"])
def test_no_warning_of_the_interpreter_reaches_the_harness(project, action):
    """From 3.12 on, Python warns of a fork in a process that has threads."""
    declare({}, hookBridge={"work": {"record": True}})
    hooks = [write_hook("a.py", "return deny('a')"), """echo '{"outcome": "defer"}'"""]
    answer = run_runner(*hooks, env=os.environ | {"PYTHONWARNINGS": action})
    assert (answer.denial, answer.stderr) == ("a", "")

"""The text of the commands that serve Windows, and what `install` says of those that cannot."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses import windows_shells
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.launcher import windows
from hook_bridge_runner.system import escaped_words, folders
from sessions import GUARD, Session
from support import bridge, declare, group, need, write_hook
from windows_entries import served_by

pytestmark = pytest.mark.usefixtures("project")
HOOKS = {"PreToolUse": [bridge("guard.py")]}


def commands(shell):
    """Each command for bridge hooks that `shell` may be given, in a project."""
    agents = [each for each in served_by(shell) if CONFIGS[each].file]
    declare(HOOKS, agents)
    registry.install()
    for harness in Harness.known(agents, InstallScope.find()):
        for each in harness.read().entries:
            yield harness.config, windows_shells.command_for(harness.config, each.entry)


@given(st.lists(st.text(), min_size=1))
def test_any_arguments_pass_as_one_plain_word(words):
    _, word = escaped_words.pack(words)
    assert re.fullmatch(r"[A-Za-z0-9_./:~+-]*", word)
    assert escaped_words.unpack(word) == words


def test_cmd_is_given_no_quote():
    for _, command in commands("cmd"):
        assert not re.search("['\"]", command.removeprefix("set cmd='").partition("& rem '")[0])


def test_powershells_part_has_no_variable_that_a_harness_would_fill_in():
    for _, command in commands("powershell"):
        assert not re.search(r"\$(\w|\{\w+\})", command.partition("`'; ")[0])


@pytest.mark.parametrize("user", [True, False])
def test_the_launchers_read_the_same_under_any_code_page(user):
    assert windows.powershell_text(user=user).isascii()
    assert windows.cmd_text(user=user).isascii()


def test_cmd_acts_on_nothing_in_a_reply():
    replies = re.findall(r"agnos_reply=(.*)", windows.cmd_text(user=False))
    assert replies
    for each in replies:
        assert "%" not in each.replace("%agnos_why%", "")
        assert not re.search(r'[&|<>()^"]', re.sub(r'"[^"]*"', "", each))


@pytest.mark.parametrize("program", ["dash", "bash", "zsh"])
@pytest.mark.parametrize("harness", ["cursor", "claude-code"])
def test_cursor_appends_a_here_document(harness, program):
    class Cursor(Session):
        def run(self, command, payload):
            return super().run(f"{command} <<'END'\n{json.dumps(payload)}\nEND", None)

    write_hook("guard.py", GUARD.format(word="guarded"))
    declare(HOOKS, [harness])
    registry.install()
    assert Cursor(harness, shell=need(program)).call("guarded").objection == "GUARD-SPOKE"


@pytest.mark.parametrize(("harness", "loses_trust"), [("codex", False), ("qwen-code", True)])
def test_entries_from_before_windows_are_upgraded(monkeypatch, harness, loses_trust):
    declare({"PreToolUse": [bridge("guard.py"), group("./script")]}, [harness])
    with monkeypatch.context() as earlier:
        earlier.setitem(CONFIGS, harness, CONFIGS[harness].model_copy(update={"windows": None}))
        registry.install()
    plan = registry.install()
    assert plan.conflicts == []
    assert "launch.cmd" in Path(CONFIGS[harness].file).read_text()
    assert ("must trust them again" in plan.next_steps[0]) == loses_trust


def test_an_edit_to_the_command_for_windows_is_reported():
    declare(HOOKS, ["codex"])
    registry.install()
    (file := Path(".codex/hooks.json")).write_text(file.read_text().replace("echo off", "echo", 1))
    (conflict,) = registry.install().conflicts
    assert "edited by hand" in conflict


class TestOnWindows:
    @pytest.fixture(autouse=True)
    def _as_on_windows(self, monkeypatch):
        monkeypatch.setattr(folders, "SYSTEM", "windows")

    def faults(self, monkeypatch, harness, hook, kind):
        monkeypatch.setattr(windows_shells, "find", lambda _: windows_shells.Shell(kind, ""))
        declare({"PreToolUse": [hook]}, [harness])
        return [str(each.remark) for each in registry.install(dry_run=True).faults]

    def test_doctor_says_when_it_has_no_shell_to_try_an_entry_in(self, monkeypatch):
        monkeypatch.setattr(windows_shells, "find", lambda _: None)
        declare({}, ["codex"])
        registry.install()
        assert [each.level for each in registry.doctor() if each.code == "no-shell"] == ["warning"]

    def test_a_harness_that_is_not_served(self, monkeypatch):
        monkeypatch.setitem(CONFIGS, "codex", CONFIGS["codex"].model_copy(update={"windows": None}))
        (fault,) = self.faults(monkeypatch, "codex", bridge("guard.py"), "cmd")
        assert "Codex is not served on Windows" in fault
        assert [each.level for each in registry.doctor() if each.code == "windows"] == ["fault"]

    @pytest.mark.parametrize(
        ("harness", "hook", "kind", "is_a_fault"),
        [
            ("claude-code", group("./guard.sh"), "powershell", True),
            ("claude-code", group("./guard.sh"), "bash", False),
            ("claude-code", group("npx lint"), "powershell", False),
            ("codex", group("./guard.sh"), "powershell", False),  # the runner starts it
            ("codex", group("./guard.sh", protocol="codex"), "powershell", True),
            ("codex", group("./a.sh", protocol="codex", commandWindows="a"), "powershell", False),
        ],
    )
    def test_a_script_for_a_posix_shell(self, monkeypatch, harness, hook, kind, is_a_fault):
        assert len(self.faults(monkeypatch, harness, hook, kind)) == is_a_fault

    def test_doctor_passes_a_shell_by_that_does_not_run(self, monkeypatch):
        monkeypatch.setattr(windows_shells, "_paths", lambda kind: [kind])
        codes = {"powershell": 0, "cmd": 7}

        def run(command, **_):
            return subprocess.CompletedProcess(command, codes[command[0]])

        monkeypatch.setattr(subprocess, "run", run)
        assert windows_shells.find(CONFIGS["codex"]).kind == "cmd"
        assert windows_shells.find(CONFIGS["gemini-cli"]) is None

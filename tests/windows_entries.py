"""What each entry must do in a shell of Windows, for the tests of PowerShell and of cmd."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.harnesses.windows_shells import command_for, command_line
from hook_bridge_runner.system import folders
from sessions import GUARD, Session
from support import BIN, bridge, declare, group, write, write_hook

ODD = "é漢 \N{SNOWMAN}"
HOOKS = {"PreToolUse": [bridge("hooks/guard.py")], "Stop": [bridge("hooks/stop.py")]}
ON_PROMPTS = {"UserPromptSubmit": [bridge("hooks/prompt.py")]}
FILTER = {"PostToolUse": [bridge("hooks/filter.py", filter=True)]}


def served_by(shell):
    return [name for name, each in CONFIGS.items() if each.windows and shell in each.windows.shells]


class WindowsSession(Session):
    """Runs the entries as the harness does on Windows. No runner is on its PATH."""

    def __init__(self, harness, shell, start=".", *, user=False, scripts=False, **env):
        super().__init__(harness, start, file="none", shell=shell)
        owner = Harness(harness, InstallScope.find(".", user))
        entries = (each.entry for each in owner.read().entries)
        self.commands = {
            each.event: command_for(owner.config, each)
            for each in entries
            if each.call and bool(each.call.script) == scripts
        }
        system = os.path.join(os.environ.get("SYSTEMROOT", "/usr"), "System32")
        self.env = os.environ | self.env | {"PATH": system} | env
        self.stdout = ""

    def command_line(self, command):
        if self.adapter.id == "gemini-cli":
            command += "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
        return command_line(self.shell, command)

    def run(self, command, payload):
        done = super().run(command, payload)
        print(done.returncode, ascii(done.stdout), ascii(done.stderr))  # for when a test fails
        self.stdout = done.stdout
        return done

    def withholds(self):
        return self.send(sdk.tool_after(sdk.shell("ls"))).objection or "withheld" in self.stdout


class Entries:
    """A subclass gives the fixtures `shell` and `harness`, and `every_harness` for its shell."""

    @pytest.fixture(autouse=True)
    def root(self, tmp_path, monkeypatch):
        write((root := tmp_path / "it's a (b) & $c é") / ".git/HEAD", "")
        monkeypatch.chdir(root)
        write_hook("hooks/guard.py", GUARD.format(word="guarded"))
        write_hook("hooks/stop.py", "return keep_going('more')", "StopContext")
        write_hook("hooks/prompt.py", "return defer()", "PromptSubmitContext")
        write_hook("hooks/filter.py", "return defer()", "ToolAfterContext")
        return root

    @pytest.fixture
    def install(self, harness, shell):
        def install(hooks=HOOKS, harness=harness, **options):
            declare(hooks, [harness])
            registry.install()
            return WindowsSession(harness, shell, **options)

        return install

    @pytest.fixture
    def launcher(self, root, shell):
        return root / ".agnos" / {"cmd": "launch.cmd", "powershell": "launch.ps1"}[shell.kind]

    def test_each_harness_with_and_without_a_runner(self, install, every_harness):
        write_hook("hooks/guard.py", "return deny(ctx.tool.command + ctx.project_dir)")
        session = install(harness=every_harness)
        assert session.call(ODD).objection == ODD + Path.cwd().as_posix()
        lose_runner()
        assert "install hook-bridge" in session.call("ls").objection
        assert session.send(sdk.stop()).objection is None

    def test_a_call_that_no_hook_objects_to(self, install):
        assert install().call("ls") == (None, "")

    def test_a_teammates_runner_on_the_path(self, install):
        session = install(PATH=str(BIN), PYTHONHOME="nowhere")
        forget()
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_from_a_subfolder(self, install):
        write("hooks/vendored/agnos.json", "{}")
        session = install(harness="codex", start="hooks/vendored")
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_a_project_below_the_top_of_its_repository(self, install, root, monkeypatch):
        shutil.move("hooks", (inner := root / "a b/it's (c)") / "hooks")
        monkeypatch.chdir(inner)
        session = install(harness="codex", start="hooks")
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_a_registry_that_does_not_parse(self, install):
        session = install()
        write("agnos.json", "<<<<<<< HEAD")
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_no_registry(self, install):
        session = install()
        shutil.rmtree(".agnos"), os.unlink("agnos.json")
        assert session.call("guarded").objection is None
        forget()
        assert session.call("guarded").objection is None

    @pytest.mark.parametrize("kept", [None, 0, 0.3, 0.9])
    def test_a_launcher_that_is_missing_or_cut_short(self, install, launcher, kept):
        session = install()
        text = launcher.read_bytes()
        launcher.unlink()
        if kept is not None:
            launcher.write_bytes(text[: int(len(text) * kept)])
        assert re.search("GUARD-SPOKE|hook-bridge install", session.call("guarded").objection)
        if kept is None:
            assert session.prompt().objection is None
            forget()
            assert "hook-bridge install" in session.call("ls").objection
            assert session.prompt().objection is None

    def test_a_launcher_with_crlf(self, install, launcher):
        session = install()
        launcher.write_bytes(launcher.read_bytes().replace(b"\n", b"\r\n"))
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_with_no_runner_the_saved_version_tells_which_gates_have_hooks(self, install):
        session = install(ON_PROMPTS | FILTER)
        lose_runner()
        assert session.call("ls").objection is None
        assert "install hook-bridge" in session.prompt().objection
        assert session.withholds()

    @pytest.mark.parametrize("hooks", [HOOKS | FILTER, ON_PROMPTS])
    def test_with_no_runner_and_no_saved_version_the_words_tell(self, install, hooks):
        session = install(hooks)
        forget()
        assert (
            bool(session.call("ls").objection) == bool(session.withholds()) == (hooks != ON_PROMPTS)
        )
        assert session.prompt().objection is None

    def test_a_native_script_gets_its_arguments_whole(self, install):
        matcher = """Bash|%PATH%|it's "a" & \\(b\\)|\u2019|$HOME,@|\n"""
        hook = group("echo SCRIPT-SPOKE>&2 && exit 2", matcher)
        session = install({"PreToolUse": [hook]}, scripts=True)
        assert "SCRIPT-SPOKE" in session.call("ls").objection
        lose_runner()
        assert "install hook-bridge" in session.call("ls").objection

    def test_a_users_hooks_start_no_program_of_the_projects(self, harness, shell, root):
        scope = InstallScope.find(user=True)
        write_hook(scope.root / "guard.py", "return deny(ctx.project_dir)")
        hooks = {"PreToolUse": [bridge("guard.py")]}
        write(scope.registry, json.dumps({"agents": [harness], "hooks": hooks}))
        registry.install(user=True)
        names = "hook-bridge-runner", ".venv/bin/hook-bridge-runner", "find", "findstr", "fc"
        for name in (*names, ".agnos/launch", ".local/state/hook-bridge/launch"):
            for suffix in ("", ".cmd", ".ps1"):
                os.chmod(write(name + suffix, "mkdir planted\n"), 0o755)
        write("hook-bridge-runner.exe", ""), write(".venv/Scripts/hook-bridge-runner.exe", "")
        session = WindowsSession(harness, shell, user=True, PATH=f".{os.pathsep}")
        assert session.call("ls").objection == root.as_posix()
        forget()
        assert "install hook-bridge" in session.call("ls").objection
        shutil.rmtree(scope.root / ".agnos")
        assert "hook-bridge install --user" in session.call("ls").objection
        assert not Path("planted").exists()


def lose_runner():
    for each in Path.home().glob(".local/state/hook-bridge/runner*"):
        each.unlink()


def forget():
    """As on the machine of a teammate who has never run hook-bridge."""
    for each in (folders.state(), Path.home() / ".local"):
        shutil.rmtree(each, ignore_errors=True)

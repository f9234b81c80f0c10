"""The installed commands, as PowerShell runs them for each harness on Windows."""

import json
import os
import shutil
from pathlib import Path

import pytest

from hook_bridge_registry.harnesses.windows_shells import Shell
from sessions import commands_in
from support import git, need, write, write_hook
from windows_entries import ODD, Entries, WindowsSession, served_by


@pytest.fixture(scope="session")
def powershell_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("powershell")


def real_pwsh():
    """conda-forge's `pwsh` is a script that needs a PATH, and these tests give it none."""
    found = Path(need("pwsh"))
    return str(shutil.which(found.parents[1] / "powershell/pwsh") or found)


@pytest.fixture
def shell(monkeypatch, powershell_cache):
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")
    monkeypatch.setenv("XDG_CACHE_HOME", str(powershell_cache))  # it starts faster with one
    return Shell("powershell", os.environ.get("TEST_POWERSHELL") or real_pwsh())


@pytest.fixture
def harness():
    return "gemini-cli"


@pytest.fixture(params=served_by("powershell"))
def every_harness(request):
    return request.param


class TestPowerShell(Entries):
    @pytest.mark.parametrize(
        "wrapper",
        [
            "$OutputEncoding = [System.Text.Encoding]::UTF8; "
            "Get-Content -LiteralPath payload -Encoding UTF8 -Raw | & { $input | COMMAND }",
            "$OutputEncoding = [System.Text.Encoding]::UTF8; @'\nPAYLOAD\n'@ | & COMMAND",
        ],
        ids=["editor", "terminal"],
    )
    def test_cursor_pipes_the_payload_in(self, install, shell, wrapper):
        class Cursor(WindowsSession):
            def run(self, command, payload):
                write("payload", text := json.dumps(payload, ensure_ascii=False))
                return super().run(wrapper.replace("COMMAND", command).replace("PAYLOAD", text), {})

        write_hook("hooks/guard.py", "return deny(ctx.tool.command)")
        install(harness="cursor")
        assert Cursor("cursor", shell).call(ODD).objection == ODD

    def test_in_constrained_language(self, install):
        session = install()
        limit = "$ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'; "
        session.commands = {event: limit + each for event, each in session.commands.items()}
        assert session.call("guarded").objection == "GUARD-SPOKE"

    def test_a_launcher_with_a_merge_conflict(self, install, launcher):
        session = install()
        launcher.write_text(f"<<<<<<< HEAD\n{launcher.read_text()}")
        assert "hook-bridge install" in session.call("ls").objection

    def test_claude_codes_local_copy(self, install, shell, root, tmp_path):
        shutil.rmtree(".git"), git("init", "--quiet"), git("commit", "--allow-empty", "-m", "none")
        git("worktree", "add", tmp_path / "worktree")
        install(harness="claude-code")

        def objection(start):
            session = WindowsSession("claude-code", shell, start, PATH=os.environ["PATH"])
            session.commands = commands_in(".claude/settings.local.json")
            return session.call("guarded").objection

        assert objection("hooks") == objection(tmp_path / "worktree") == "GUARD-SPOKE"
        assert objection(root) is None  # the shared file has fired already

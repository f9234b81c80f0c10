"""What the tests of the warm path share: shells, an installed entry, and runners with faults."""

import os
import shutil
import sys
import textwrap
from pathlib import Path

import hook_bridge_registry as registry
from support import BIN, bridge, declare, handlers, need, write

_EXTRA = [each for each in os.environ.get("TEST_SHELLS", "").split(os.pathsep) if each]
SHELLS = [
    *("dash as sh", "bash as bash", "bash as sh", "busybox as sh", "zsh as sh"),
    *(f"{each} as {name}" for each in _EXTRA for name in sorted({"sh", Path(each).name})),
]
"""TEST_SHELLS lists the paths of more, as PATH does. Each runs under its own name and as `sh`."""


def shell_path(shell, tmp_path):
    """One of SHELLS, as a link whose name tells the program how to behave."""
    program, _, name = shell.rpartition(" as ")
    link = tmp_path / "shells" / name
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(shutil.which(program) if program in _EXTRA else need(program))
    return str(link)


def install_guard(project, monkeypatch):
    """Declare guard.py and install it, with the warm path on. Returns Claude Code's entry."""
    monkeypatch.delenv("HOOK_BRIDGE_WARM")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    declare({"PreToolUse": [bridge("guard.py")]}, agents=["claude-code"])
    registry.install()
    return handlers(".claude/settings.json")[0]["command"]


def runner_with(prelude, tmp_path, monkeypatch):
    """Put first on the PATH a runner that runs `prelude` as it starts, and so does its server."""
    lines = f"#!{sys.executable}", "import os, sys", textwrap.dedent(prelude)
    start = "from hook_bridge_runner.main import main\nmain()\n"
    runner = write(tmp_path / "bin/hook-bridge-runner", "\n".join([*lines, start]))
    os.chmod(runner, 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    return runner

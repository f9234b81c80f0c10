"""Finds the shell in which a harness runs a command on this Windows machine."""

import os
import subprocess
from functools import cache
from typing import NamedTuple

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.system import folders, windows_programs

TITLES = {"bash": "Git Bash", "powershell": "PowerShell", "cmd": "cmd"}
_OPTIONS = {
    "bash": ["-c"],
    "powershell": ["-NoProfile", "-NonInteractive", "-Command"],
    "cmd": ["/d", "/s", "/c"],
}


class Shell(NamedTuple):
    kind: str
    path: str


def command_line(shell: Shell, command: str) -> list[str]:
    return [shell.path, *_OPTIONS[shell.kind], command]


def unused_field(config: Config) -> str | None:
    """The handler's field for Windows, on a system where the harness pays it no heed."""
    return config.windows.field if config.windows and folders.SYSTEM != "windows" else None


def command_for(config: Config, entry: NativeEntry) -> str:
    """The command that the harness takes from an entry on Windows."""
    field = config.windows and config.windows.field
    return str(entry.handler.get(field or "") or entry.command)


def find(config: Config) -> Shell | None:
    """The first of the harness's shells that runs here."""
    if (windows := config.windows) is None:
        return None
    takes_bash = not windows.bash_variable or os.environ.get(windows.bash_variable)
    kinds = (each for each in windows.shells if each != "bash" or takes_bash)
    return next(filter(_runs, (Shell(kind, path) for kind in kinds for path in _paths(kind))), None)


def _paths(kind: str) -> list[str]:
    system = os.path.join(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32")
    found: dict[str, list[str | None]] = {
        "bash": [windows_programs.git_bash()],
        "powershell": [
            windows_programs.find("pwsh.exe"),
            os.path.join(system, "WindowsPowerShell", "v1.0", "powershell.exe"),
        ],
        "cmd": [os.path.join(system, "cmd.exe")],
    }
    return list(filter(None, found[kind]))


@cache
def _runs(shell: Shell) -> bool:
    """A policy may forbid a shell that is there."""
    try:
        done = subprocess.run(
            command_line(shell, "exit 7"), input=b"", capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 7

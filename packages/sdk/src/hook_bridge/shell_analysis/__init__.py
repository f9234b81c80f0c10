"""What a shell command line would do, read from its text alone.

    scanner -> grammar -> walk -> arguments -> classify, wrappers, interpreters
    (tokens)   (structure)        (by the table of programs)

A dialect supplies the first two steps and the names of programs: see `dialects`.

The first call of `analyse` imports those modules. None of them reads the environment or the
current folder on import, so the warm server can load them ahead of time.
"""

import gc
import os
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from hook_bridge import _windows_paths
from hook_bridge._paths import absolute_path

if TYPE_CHECKING:
    from hook_bridge.shell_analysis.analysis import Analysis

_DIALECTS = {"powershell": "powershell", "pwsh": "powershell", "cmd": "cmd"}


def dialect_of(tool_name: str) -> str:
    """The dialect that a harness's name for its shell tool implies."""
    return _DIALECTS.get(tool_name.lower(), "posix")


def analyse(
    command: str,
    cwd: str = "",
    *,
    tool_name: str = "",
    dialect: str = "posix",
    others: Sequence[str] | None = None,
) -> "Analysis":
    """Analyse `command` as if run in `cwd`. `tool_name` is the harness's name for its shell.

    `others` are the dialects that it may be in besides. The result then covers them all.
    """
    dialects = (dialect_of(tool_name) if dialect == "posix" else dialect, *(others or ()))
    is_windows, cwd = _windows_paths.is_windows(cwd), absolute_path("", cwd)
    if is_windows:
        home, temporary = _windows_paths.home(cwd), _windows_paths.variable("TEMP", cwd) or ""
    else:
        home = _posix_home()
        temporary = (os.environ.get("TMPDIR") if "mktemp" in command else None) or "/tmp"
    return _analyse(command, cwd, home, temporary.rstrip("/"), dialects)


def _posix_home() -> str:
    if (home := os.environ.get("HOME", "")).startswith("/"):
        return home.rstrip("/") or "/"
    return "/$HOME" if os.name == "nt" else os.path.expanduser("~")


@lru_cache(maxsize=8)  # the hooks of one event each have their own copy of the call
def _analyse(
    command: str, cwd: str, home: str, temporary: str, dialects: tuple[str, ...]
) -> "Analysis":
    from hook_bridge.shell_analysis.walk import walk  # slow to import, and not every hook needs it

    # A long command makes many objects and no garbage, so collection would take most of the time.
    pauses = len(command) > 2000 and gc.isenabled()
    if pauses:
        gc.disable()
    try:
        if len(dialects) == 1:
            return walk(command, cwd, home, temporary, dialects[0])
        from hook_bridge.shell_analysis.union import in_several

        return in_several(
            command, dialects, lambda part, each: _analyse(part, cwd, home, temporary, (each,))
        )
    finally:
        if pauses:
            gc.enable()

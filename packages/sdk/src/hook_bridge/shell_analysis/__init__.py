"""What a shell command line would do, read from its text alone.

    scanner -> grammar -> walk -> arguments -> classify, wrappers, interpreters
    (tokens)   (structure)        (by the table of programs)

The first call of `analyse` imports those modules. None of them reads the environment or the
current folder on import, so the warm server can load them ahead of time.
"""

import gc
import os
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hook_bridge.shell_analysis.analysis import Analysis

_DIALECTS = {"powershell": "powershell", "pwsh": "powershell", "cmd": "cmd"}


def dialect_of(tool_name: str) -> str:
    """The dialect that a harness's name for its shell tool implies."""
    return _DIALECTS.get(tool_name.lower(), "posix")


def analyse(
    command: str, cwd: str = "", *, tool_name: str = "", dialect: str = "posix"
) -> "Analysis":
    """Analyse `command` as if run in `cwd`. `tool_name` is the harness's name for its shell."""
    is_posix = dialect == dialect_of(tool_name) == "posix"
    home = os.path.expanduser("~")
    temporary = (os.environ.get("TMPDIR") if "mktemp" in command else None) or "/tmp"
    return _analyse(command, os.path.abspath(cwd), home, temporary.rstrip("/"), is_posix)


@lru_cache(maxsize=8)  # the hooks of one event each have their own copy of the call
def _analyse(command: str, cwd: str, home: str, temporary: str, is_posix: bool) -> "Analysis":
    from hook_bridge.shell_analysis.walk import walk  # slow to import, and not every hook needs it

    # A long command makes many objects and no garbage, so collection would take most of the time.
    pauses = len(command) > 2000 and gc.isenabled()
    if pauses:
        gc.disable()
    try:
        return walk(command, cwd, home, temporary, is_posix)
    finally:
        if pauses:
            gc.enable()

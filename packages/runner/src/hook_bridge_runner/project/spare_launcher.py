"""The spare launcher: how an entry reaches the runner when its project has no launcher that works.

It is a few lines of shell in the user's home folder, and names the runner that wrote it.
"""

import os
import shlex
import sys
from contextlib import suppress

from hook_bridge_runner.system import folders

PATH = ".local/state/hook-bridge/launch"
"""From the home folder. Entries hold this path, so no variable can move it."""
POINTER = ".local/state/hook-bridge/runner"
"""The file from which a launcher learns of the runner, for a harness whose PATH lacks it."""

SET_PYTHON_PATHS_ASIDE = """\
[ -z "${PYTHONPATH+set}" ] || export HOOK_BRIDGE_PYTHONPATH="$PYTHONPATH"
[ -z "${PYTHONHOME+set}" ] || export HOOK_BRIDGE_PYTHONHOME="$PYTHONHOME"
unset PYTHONPATH PYTHONHOME"""
"""Shell that keeps a caller's variables from steering the runner's own imports."""


def write() -> None:
    """Make this runner the one that launchers fall back on. `doctor` shows if that failed."""
    if (runner := _own_runner()) is None:
        return
    quoted = shlex.quote(runner)
    text = (
        "# Written by hook-bridge. Entries source it when a project's launcher does not answer.\n"
        f"{SET_PYTHON_PATHS_ASIDE}\n"
        f'[ -x {quoted} ] && {quoted} --no-launcher --root "$agnos" "$@" && exit 0\n'
    )
    with suppress(OSError):
        folders.replace(_in_home(PATH), os.fsencode(text))
        folders.replace(_in_home(POINTER), os.fsencode(f"{runner}\n"))


def offer(project: str) -> None:
    """Write it if there is none that works, unless this runner is a file of the project's."""
    with suppress(OSError):
        if os.path.exists(_in_home(PATH)) and os.path.exists(folders.read(_in_home(POINTER))[:-1]):
            return
    if not (_own_runner() or "").startswith(project + os.sep):
        write()


def _own_runner() -> str | None:
    import sysconfig

    beside = os.path.dirname(os.path.realpath(sys.argv[0])), sysconfig.get_path("scripts")
    runners = (os.path.join(folder, "hook-bridge-runner") for folder in beside)
    return next(filter(os.path.isfile, runners), None)


def _in_home(path: str) -> str:
    return os.path.join(os.path.expanduser("~"), path)

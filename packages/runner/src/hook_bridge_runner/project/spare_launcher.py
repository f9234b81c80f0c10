"""Writes the spare launcher, by which an entry reaches the runner if the project's launcher fails.

The spare launcher is a few lines of shell in the user's home folder, and names the runner that
wrote those lines.
"""

import os
import shlex
import sys
from contextlib import suppress

from hook_bridge_runner.system import folders

PATH = ".local/state/hook-bridge/launch"
"""The path from the home folder. Entries hold this path, so no variable can change it."""
POINTER = ".local/state/hook-bridge/runner"
"""The file that tells a launcher where the runner is, in case the harness's PATH does not."""

SET_PYTHON_PATHS_ASIDE = """\
[ -z "${PYTHONPATH+set}" ] || export HOOK_BRIDGE_PYTHONPATH="$PYTHONPATH"
[ -z "${PYTHONHOME+set}" ] || export HOOK_BRIDGE_PYTHONHOME="$PYTHONHOME"
unset PYTHONPATH PYTHONHOME"""
"""Shell code that keeps a caller's variables from steering the runner's own imports."""


def write() -> None:
    """Make this runner the one that launchers fall back on. `doctor` reports a failed write."""
    if (runner := own_runner()) is None:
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
    """Write the spare launcher if none works, unless this runner lies inside the project."""
    with suppress(OSError):
        if os.path.exists(_in_home(PATH)) and os.path.exists(folders.read(_in_home(POINTER))[:-1]):
            return
    if not (own_runner() or "").startswith(project + os.sep):
        write()


def own_runner() -> str | None:
    import sysconfig

    beside = os.path.dirname(os.path.realpath(sys.argv[0])), sysconfig.get_path("scripts")
    runners = (os.path.join(folder, "hook-bridge-runner") for folder in beside)
    return next(filter(os.path.isfile, runners), None)


def _in_home(path: str) -> str:
    return os.path.join(os.path.expanduser("~"), path)

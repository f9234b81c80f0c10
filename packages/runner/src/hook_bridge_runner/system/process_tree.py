"""Starts a program that must not outlast its time, nor must what it starts."""

import math
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from typing import Any


def start(
    command: list[str], seconds: float, *, has_terminal: bool, **options: Any
) -> subprocess.Popen[bytes]:
    """Even if we are killed, the program ends: at once on Windows, and else after `seconds`."""
    if sys.platform == "win32":
        from hook_bridge_runner.system.windows_job import JobProcess

        return JobProcess(command, 0 if has_terminal else subprocess.CREATE_NO_WINDOW, **options)
    alarm = partial(signal.alarm, math.ceil(seconds) + 1)  # which outlives `exec`
    return subprocess.Popen(
        command, start_new_session=not has_terminal, preexec_fn=alarm, **options
    )


def kill(process: subprocess.Popen[bytes]) -> None:
    """With its children, except on a POSIX terminal, where they share our process group."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()

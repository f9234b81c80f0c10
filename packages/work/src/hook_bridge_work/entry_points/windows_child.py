"""`child`, on Windows.

The command shares our streams and our console, so Ctrl-C reaches it with no help. If we are ended
outright, its job object ends it too.
"""

import errno
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

from hook_bridge_runner.system import windows_job, windows_programs
from hook_bridge_runner.system.windows_process import FOR_US_ALONE, NO_SEARCH

assert sys.platform == "win32"


class Child:
    """A command to run, from the main thread of a process that does nothing else."""

    def __init__(self) -> None:
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)  # the command decides whether they end it

    def run(self, words: Sequence[str], variables: Mapping[str, str]) -> int:
        """Returns the command's exit code. OSError if it cannot start."""
        if (program := windows_programs.find(words[0])) is None:
            is_there = os.path.dirname(words[0]) and os.path.exists(words[0])
            number = errno.ENOEXEC if is_there else errno.ENOENT
            raise OSError(number, os.strerror(number))
        environment = os.environ | variables
        if os.environ.get(NO_SEARCH) == FOR_US_ALONE:
            del environment[NO_SEARCH.upper()]
        line = windows_programs.command_line([program, *words[1:]])
        with windows_job.JobProcess(line, env=environment, close_fds=False) as process:
            return process.wait()


def leave_as(code: int) -> NoReturn:
    """Exit with `code`. Python takes one such as 0xC0000005 only as a signed number."""
    raise SystemExit(code - (code >> 31 << 32))

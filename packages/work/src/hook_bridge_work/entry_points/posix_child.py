"""`child`, on POSIX systems.

The command shares our streams and our process group, so a signal to the group, such as Ctrl-C,
reaches it with no help. Only one sent to us alone is passed on. A signal does not say which kind it
is, so a witness in the same group is asked whether it got one too.
"""

import errno
import os
import resource
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NoReturn

from hook_bridge_runner.system import folders

_NAMES = "HUP INT QUIT ABRT TERM USR1 USR2 ALRM WINCH TSTP CONT"
_PASSED = {signal.Signals[f"SIG{name}"] for name in _NAMES.split()}
_AWAITED = {*_PASSED, signal.SIGCHLD}
_WITNESS_SECONDS = 5
# It starts with all signals blocked. If we are killed outright, it does the same to the command.
_WITNESS = """
import os, signal, sys
command = int(sys.stdin.readline())
for number in map(int, sys.stdin):
    os.write(1, b"y" if number in signal.sigpending() and signal.sigwait([number]) else b"n")
os.kill(command, signal.SIGKILL)
"""


class Child:
    """A command to run, from the main thread of a process that does nothing else.

    Signals are held back from the moment that this object is made.
    """

    def __init__(self) -> None:
        self._mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        self._witness: subprocess.Popen[bytes] | None = None
        with suppress(OSError):
            self._witness = subprocess.Popen(
                [sys.executable, "-ISc", _WITNESS],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        signal.signal(signal.SIGCHLD, lambda *_: None)  # if ignored, there would be no exit code
        signal.pthread_sigmask(signal.SIG_SETMASK, {*self._mask, *_AWAITED})

    def run(self, words: Sequence[str], variables: Mapping[str, str]) -> int:
        """Returns the command's exit code, or minus its signal. OSError if it cannot start."""
        try:
            environment = _environment() | dict(variables)
            too_early = signal.sigpending()
            pid = self._spawn(words, environment)
            self._tell(pid)
            while True:
                number = signal.sigwait(_AWAITED)
                if number != signal.SIGCHLD:
                    with suppress(OSError):
                        has_it = self._was_for_group(number) and os.getpgid(pid) == os.getpgrp()
                        if number in too_early or not has_it:
                            os.kill(pid, number)
                    too_early.discard(number)
                elif (found := os.waitpid(pid, os.WNOHANG | os.WUNTRACED))[0]:
                    if not os.WIFSTOPPED(found[1]):
                        return os.waitstatus_to_exitcode(found[1])
                    if os.WSTOPSIG(found[1]) == signal.SIGTSTP:  # the shell waits for us to stop
                        _take(signal.SIGTSTP)
        finally:
            self._dismiss()

    def _spawn(self, words: Sequence[str], environment: Mapping[str, str]) -> int:
        if not words[0]:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
        try:
            return os.posix_spawnp(
                words[0],
                list(words),
                environment,
                setsigmask=self._mask,
                setsigdef=ignored_by_python,
            )
        except OSError as error:
            if error.errno != errno.ENOEXEC or words[0] == "/bin/sh":
                raise
        script = shutil.which(words[0]) or words[0]  # it has no `#!`, and shells run it themselves
        return self._spawn(["/bin/sh", script, *words[1:]], environment)

    def _tell(self, number: int) -> None:
        if self._witness and self._witness.stdin:
            with suppress(OSError):
                self._witness.stdin.write(b"%d\n" % number)

    def _was_for_group(self, number: int) -> bool:
        self._tell(number)
        if self._witness and (answers := self._witness.stdout):
            if select.select([answers], [], [], _WITNESS_SECONDS)[0]:
                return answers.read(1) == b"y"
            self._dismiss()
        return False

    def _dismiss(self) -> None:
        if self._witness:
            with self._witness:
                self._witness.kill()
            self._witness = None


def leave_as(code: int) -> NoReturn:
    """Exit with `code`, or if that is negative, die by that signal."""
    if code < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # ours would replace the command's
        with suppress(OSError):  # SIGKILL has no handler
            signal.signal(-code, signal.SIG_DFL)
        _take(-code)
    raise SystemExit(128 - code if code < 0 else code)


def _take(number: int) -> None:
    os.kill(os.getpid(), number)
    signal.pthread_sigmask(signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_UNBLOCK, [number]))


def _environment() -> dict[str, str]:
    """Our environment, without the locale that Python sets for itself in the C locale."""
    found = {name: value for name, value in os.environ.items() if name}
    with suppress(OSError):
        given = os.fsdecode(folders.read("/proc/self/environ")).split("\0")
        found.pop("LC_CTYPE", None)
        found |= dict(each.split("=", 1) for each in given if each.startswith("LC_CTYPE="))
    return found

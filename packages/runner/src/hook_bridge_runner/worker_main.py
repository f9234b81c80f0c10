"""Inside a worker: cuts it off from the harness, then does the runner's tasks one by one."""

import atexit
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from hook_bridge_runner import hosting
from hook_bridge_runner.errors import HookFailure

_lifelines: list[int] = []


def serve_forked(channel: Connection, output: int, lifeline: int) -> NoReturn:
    os.setpgid(0, 0)
    os.dup2(output, 2)
    keep = sorted((2, channel.fileno(), lifeline))
    for low, high in zip(keep, [*keep[1:], os.sysconf("SC_OPEN_MAX")], strict=True):
        os.closerange(low + 1, min(high, 1 << 16))
    _die_with_runner(lifeline)
    atexit._clear()  # those of the process that we were forked from
    serve(channel)


def _die_with_runner(lifeline: int) -> None:
    """Have the kernel signal our whole group when the runner's end of this pipe closes.

    Unlike a watching thread, this also ends a hook that is stuck inside a regular expression.
    """
    import fcntl

    if hasattr(fcntl, "F_SETSIG"):
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    else:
        signal.signal(signal.SIGIO, lambda *_: os.killpg(0, signal.SIGKILL))
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    _lifelines.append(lifeline)
    os.register_at_fork(after_in_child=_drop_lifelines)


def _drop_lifelines() -> None:
    while _lifelines:
        os.close(_lifelines.pop())


def serve(channel: Connection) -> NoReturn:
    os.dup2(2, 1)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    pid = os.getpid()
    while True:
        try:
            task = channel.recv()
        except EOFError:
            os._exit(0)
        # New for each task, and UTF-8 in any locale: printing must not be a way to fail.
        stream = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        sys.stdout = sys.stderr = stream
        try:
            result = task()
        except HookFailure as failure:
            result = failure
        except Exception as error:
            result = HookFailure(f"could not be run: {type(error).__name__}: {error!s:.300}")
        with suppress(OSError, ValueError):
            stream.flush()
        if os.getpid() != pid:  # the hook forked, and only one of the two may answer
            os._exit(0)
        channel.send(result)


def leave() -> NoReturn:
    """Exit as a script would, without the cost of taking the whole interpreter apart."""
    try:
        atexit._run_exitfuncs()
        hosting.release()
        sys.stdout.flush()
    finally:
        os._exit(0)

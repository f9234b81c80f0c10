"""Ties a process's life to a pipe, and cuts it off from all else that it inherited."""

import os
import select
import signal
from collections.abc import Iterator
from contextlib import contextmanager


def close_all_but(*kept: int) -> None:
    """The standard streams stay too."""
    keep = sorted((2, *kept))
    for low, high in zip(keep, [*keep[1:], os.sysconf("SC_OPEN_MAX")], strict=True):
        os.closerange(low + 1, min(high, 1 << 16))


def tie(pipe: int, victim: int) -> None:
    """Have the kernel kill `victim`, a pid or minus a group, when the pipe's writer closes it.

    Unlike a watching thread, this also ends a hook that is stuck inside a regular expression.
    """
    import fcntl

    if hasattr(fcntl, "F_SETSIG"):
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    else:
        signal.signal(signal.SIGIO, lambda *_: os.kill(victim, signal.SIGKILL))
    fcntl.fcntl(pipe, fcntl.F_SETOWN, victim)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([pipe], [], [], 0)[0]:  # it had closed already
        os.kill(victim, signal.SIGKILL)


def untie(pipe: int) -> None:
    import fcntl

    fcntl.fcntl(pipe, fcntl.F_SETFL, 0)


@contextmanager
def held_by(pipe: int) -> Iterator[None]:
    tie(pipe, os.getpid())
    try:
        yield
    finally:
        untie(pipe)

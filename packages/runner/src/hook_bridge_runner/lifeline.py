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


def tie_group(pipe: int) -> None:
    """Have the kernel kill our group when the writer of `pipe`, who never writes, closes it.

    Unlike a watching thread, this also ends a hook that is stuck inside a regular expression.
    """
    import fcntl

    if hasattr(fcntl, "F_SETSIG"):
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    _watch(pipe, -os.getpid())


@contextmanager
def held_by(pipe: int) -> Iterator[None]:
    """Die if the writer of `pipe`, who has written all it will, closes it meanwhile."""
    import fcntl

    _watch(pipe, os.getpid())
    try:
        yield
    finally:
        fcntl.fcntl(pipe, fcntl.F_SETFL, 0)
        signal.signal(signal.SIGIO, signal.SIG_IGN)


def _watch(pipe: int, victim: int) -> None:
    import fcntl

    def die_if_closed(*_: object) -> None:  # the signal of a last write can come late
        if select.select([pipe], [], [], 0)[0]:
            os.kill(victim, signal.SIGKILL)

    signal.signal(signal.SIGIO, die_if_closed)
    fcntl.fcntl(pipe, fcntl.F_SETOWN, victim)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    die_if_closed()

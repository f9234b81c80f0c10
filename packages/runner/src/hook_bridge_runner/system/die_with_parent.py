"""Ties a process's life to a pipe, and cuts it off from all else that it inherited."""

import os
import select
import signal
from collections.abc import Iterator
from contextlib import contextmanager

holders: list[int] = []
"""The pipe that `held_by` has been given, while it lasts."""


def close_all_but(*kept: int) -> None:
    """The standard streams stay too."""
    keep = sorted((2, *kept))
    for low, high in zip(keep, [*keep[1:], os.sysconf("SC_OPEN_MAX")], strict=True):
        os.closerange(low + 1, min(high, 1 << 16))


def tie_group(pipe: int) -> None:
    """Have the kernel kill our group when the writer of `pipe`, who never writes, closes it.

    Unlike a watching thread, this also ends a hook that is stuck inside a regular expression.
    Only Linux lets us choose the signal. Elsewhere it is SIGIO, and Python must get to handle it.
    """
    import fcntl

    group = os.getpid()

    def die_if_closed(*_: object) -> None:
        if select.select([pipe], [], [], 0)[0]:
            os.killpg(group, signal.SIGKILL)

    holders.clear()  # those of the process that we were forked from
    if hasattr(fcntl, "F_SETSIG"):
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    signal.signal(signal.SIGIO, die_if_closed)
    fcntl.fcntl(pipe, fcntl.F_SETOWN, -group)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    die_if_closed()


@contextmanager
def held_by(fifo: int) -> Iterator[None]:
    """Die in `wait` if the writer of `fifo`, who has written all it will, has closed it.

    On macOS a FIFO cannot send a signal.
    """
    holders.append(fifo)
    try:
        wait([], 0)
        yield
    finally:
        holders.clear()


def wait(descriptors: list[int], seconds: float) -> list[int]:
    """Those of `descriptors` that can be read. It uses `select`, which every FIFO supports."""
    ready = select.select([*descriptors, *holders], [], [], seconds)[0]
    if any(each in ready for each in holders):
        os.kill(os.getpid(), signal.SIGKILL)
    return ready

"""Makes a process die when another one closes a pipe, and closes what a fork inherited."""

import os
import select
import signal


def close_all_but(*kept: int) -> None:
    """Close every descriptor except `kept` and the standard streams."""
    keep = sorted((2, *kept))
    for low, high in zip(keep, [*keep[1:], os.sysconf("SC_OPEN_MAX")], strict=True):
        os.closerange(low + 1, min(high, 1 << 16))


class Lifeline:
    """Has the kernel kill our process group when the writer of `pipe`, who never writes, closes it.

    Unlike a watching thread, a signal also ends a hook that is stuck inside a regular expression.
    Only Linux lets us choose SIGKILL. Elsewhere the signal is SIGIO, which Python must handle.
    """

    def __init__(self, pipe: int) -> None:
        import fcntl

        self._pipe: int | None = pipe
        self._group = os.getpid()
        if hasattr(fcntl, "F_SETSIG"):
            fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        signal.signal(signal.SIGIO, self._die_if_closed)
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -self._group)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
        self._die_if_closed()
        os.register_at_fork(after_in_child=self.drop)

    def drop(self) -> None:
        """Close this process's end of the pipe, so that the group can outlive the writer."""
        pipe, self._pipe = self._pipe, None
        if pipe is not None:
            os.close(pipe)

    def _die_if_closed(self, *_: object) -> None:
        if self._pipe is not None and select.select([self._pipe], [], [], 0)[0]:
            os.killpg(self._group, signal.SIGKILL)


def wait_or_die(descriptors: list[int], seconds: float, fifo: int) -> list[int]:
    """Wait until some of `descriptors` can be read, but die if the writer of `fifo` closes it.

    That writer must have written all that it will. A `Lifeline` cannot do this job, because on
    macOS a FIFO sends no signal. Every system's FIFOs support `select`.
    """
    ready = select.select([*descriptors, fifo], [], [], seconds)[0]
    if fifo in ready:
        os.kill(os.getpid(), signal.SIGKILL)
    return ready

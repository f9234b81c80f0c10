"""Has the kernel resume a server that is stopped, since a client in a shell cannot time out."""

import ctypes
import os
import signal
import sys
import time

_SIGEV_SIGNAL = 0


class Alarm:
    """A timer, on Linux only. Elsewhere just the signal from each new client resumes a server."""

    def __init__(self) -> None:
        self._timer = ctypes.c_void_p()
        self._set = None
        if sys.platform == "linux":
            library = ctypes.CDLL("librt.so.1")
            event = _Event(None, signal.SIGCONT, _SIGEV_SIGNAL)
            arguments = time.CLOCK_MONOTONIC, ctypes.byref(event), ctypes.byref(self._timer)
            if library.timer_create(*arguments) == 0:
                self._set = library.timer_settime

    def set(self, seconds: int) -> None:
        """Have SIGCONT sent every `seconds`, counted from this call."""
        if self._set:
            self._set(self._timer, 0, (ctypes.c_long * 4)(seconds, 0, seconds, 0), None)

    @staticmethod
    def wake_group() -> None:
        os.killpg(0, signal.SIGCONT)


class _Event(ctypes.Structure):
    """`struct sigevent`."""

    _fields_ = (
        ("value", ctypes.c_void_p),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("rest", ctypes.c_char * 64),
    )

"""Windows: when a process started, which tells it from a later one with the same id."""

import ctypes
import sys

assert sys.platform == "win32"

import _winapi  # noqa: E402

_QUERY_LIMITED_INFORMATION = 0x1000
_NO_SUCH_PROCESS = 87  # ERROR_INVALID_PARAMETER


def start_time(pid: int) -> int | None:
    """None if it has ended. Raises OSError if we may not know."""
    try:
        process = _winapi.OpenProcess(_QUERY_LIMITED_INFORMATION | _winapi.SYNCHRONIZE, False, pid)
    except OSError as error:
        if error.winerror == _NO_SUCH_PROCESS:
            return None
        raise
    try:
        if _winapi.WaitForSingleObject(process, 0) != _winapi.WAIT_TIMEOUT:
            return None
        times = [ctypes.c_uint64() for _ in range(4)]
        get_times = ctypes.windll.kernel32.GetProcessTimes
        if not get_times(ctypes.c_void_p(process), *map(ctypes.byref, times)):
            raise ctypes.WinError()
        return times[0].value
    finally:
        _winapi.CloseHandle(process)

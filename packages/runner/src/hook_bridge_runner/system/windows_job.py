"""Windows: a process that can be ended with all that it starts, by means of a job object."""

import ctypes
import subprocess
import sys
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
_KILL_ON_JOB_CLOSE = 0x2000
_BREAKAWAY_OK = 0x800  # a child may ask to leave, as one may leave a process group on POSIX

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_native = ctypes.WinDLL("ntdll")


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class JobProcess(subprocess.Popen[bytes]):
    """It and its descendants die with us, however we end, unless `release` has been called."""

    def __init__(self, command: str | list[str], creationflags: int = 0, **options: Any) -> None:
        # It waits until it is in the job, or it could start a child that is not.
        super().__init__(command, creationflags=creationflags | _CREATE_SUSPENDED, **options)
        process = wintypes.HANDLE(vars(self)["_handle"])
        self._job: wintypes.HANDLE | None = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        if not (
            self._limit(_KILL_ON_JOB_CLOSE) and _kernel.AssignProcessToJobObject(self._job, process)
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            with self:
                self.kill()
            raise error
        _native.NtResumeProcess(process)

    def kill(self) -> None:
        """End the process and its descendants. One that has exited keeps its exit code."""
        if self._job:
            _kernel.TerminateJobObject(self._job, 1)
        super().kill()

    def release(self) -> None:
        """Let what still runs live on without us."""
        if self._job:
            self._limit(0)
            _kernel.CloseHandle(self._job)
            self._job = None

    def __exit__(self, *error: Any) -> None:
        super().__exit__(*error)
        self.release()

    def _limit(self, flags: int) -> bool:
        limits = _ExtendedLimits(_BasicLimits(flags=flags | _BREAKAWAY_OK))
        where, size = ctypes.byref(limits), ctypes.sizeof(limits)
        return bool(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, where, size))

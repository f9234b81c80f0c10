"""A lock on a file, which the system frees when its holder is killed."""

import os
import sys
import time

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int, *, waits: bool) -> bool:
        """It never waits, since Windows would try only once a second."""
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

    def _free(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _take(descriptor: int, *, waits: bool) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        return True

    def _free(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


class Lock:
    def __init__(self, path: str, deadline: float | None = None) -> None:
        """Wait for the lock, and take it. Raises TimeoutError at a monotonic `deadline`."""
        self._descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        while not _take(self._descriptor, waits=not deadline):
            if deadline and time.monotonic() > deadline:
                os.close(self._descriptor)
                raise TimeoutError
            time.sleep(0.02)

    def release(self) -> None:
        _free(self._descriptor)  # a fork may still have the descriptor
        os.close(self._descriptor)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

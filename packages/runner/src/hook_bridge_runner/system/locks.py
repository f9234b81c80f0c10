"""A lock on a file, which the system frees when its holder is killed."""

import os
import time
from contextlib import suppress


class Lock:
    def __init__(self, path: str, deadline: float | None = None) -> None:
        """Wait for the lock, and take it. Raises TimeoutError at a monotonic `deadline`."""
        import fcntl

        self._descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | (fcntl.LOCK_NB if deadline else 0))
                return
            if deadline and time.monotonic() > deadline:
                os.close(self._descriptor)
                raise TimeoutError
            time.sleep(0.02)

    def release(self) -> None:
        import fcntl

        fcntl.flock(self._descriptor, fcntl.LOCK_UN)  # a fork may still have the descriptor
        os.close(self._descriptor)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

"""A lock on a file, which the system frees when its holder is killed."""

import os


class Lock:
    def __init__(self, path: str) -> None:
        """Wait for the lock, and take it."""
        import fcntl

        self._descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        fcntl.flock(self._descriptor, fcntl.LOCK_EX)

    def release(self) -> None:
        import fcntl

        fcntl.flock(self._descriptor, fcntl.LOCK_UN)  # a fork may still have the descriptor
        os.close(self._descriptor)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

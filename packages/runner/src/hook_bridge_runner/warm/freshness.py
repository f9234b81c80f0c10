"""Tells whether the files that a process has imported are still as they were."""

import ctypes
import os
import select
import sys

_ANY_CHANGE = 0x2 | 0x4 | 0x400 | 0x800  # IN_MODIFY, IN_ATTRIB, IN_DELETE_SELF, IN_MOVE_SELF


class Freshness:
    def __init__(self, landmarks: list[str]) -> None:
        """`landmarks` are the few paths whose times are read on every check."""
        self._landmarks = _stamps(landmarks)
        self._modules: dict[str, int | None] = {}
        self.descriptors: list[int] = []
        """The descriptors that a fork must keep open."""

    def add_modules(self, paths: list[str]) -> None:
        """Watch module files too. They are many, so on Linux inotify says when to check them."""
        if sys.platform == "linux":
            library = ctypes.CDLL(None)
            watch, add = library.inotify_init1(os.O_CLOEXEC), library.inotify_add_watch
            if watch >= 0 and all(add(watch, os.fsencode(p), _ANY_CHANGE) >= 0 for p in paths):
                self.descriptors = [watch]
        self._modules = _stamps(paths)

    @property
    def last_change(self) -> float:
        """When the newest of the files was changed, as a Unix time."""
        return max(filter(None, (self._landmarks | self._modules).values()), default=0) / 1e9

    def holds(self) -> bool:
        is_quiet = self.descriptors and not select.select(self.descriptors, [], [], 0)[0]
        known = self._landmarks if is_quiet else self._landmarks | self._modules
        return _stamps(list(known)) == known


def _stamps(paths: list[str]) -> dict[str, int | None]:
    stamps: dict[str, int | None] = {}
    for path in paths:
        try:
            found = os.stat(path)  # on Windows, ctime is when the file was made
            stamps[path] = found.st_mtime_ns if os.name == "nt" else found.st_ctime_ns
        except OSError:
            stamps[path] = None
    return stamps

"""The several ways to write one file's path: by separators, letter case and symlinks."""

import os
import sys
import unicodedata
from typing import NamedTuple

from hook_bridge import _windows_paths

Names = tuple[str, ...]
"""An absolute path, as the names of its folders and its file. A drive is a name too."""

_MAX_LINKS = 40


class Platform(NamedTuple):
    is_windows: bool
    ignores_case: bool

    @classmethod
    def of(cls, folder: str) -> "Platform":
        """Windows if `folder` is written as a Windows path, and otherwise this machine."""
        is_windows = _windows_paths.is_windows(folder)
        return cls(is_windows, is_windows or sys.platform == "darwin")

    @property
    def is_here(self) -> bool:
        """Whether this machine's disk can hold the paths."""
        return self.is_windows == (os.name == "nt")

    def fold(self, text: str) -> str:
        """The one form of a path or a glob, among those that the platform takes for the same."""
        if self.is_windows:
            text = text.replace("\\", "/")
        return unicodedata.normalize("NFC", text).lower() if self.ignores_case else text

    def names(self, path: str) -> Names:
        path = self.fold(path)
        if not self.is_windows:
            return tuple(filter(None, path.split("/")))
        first, *rest = path.split("/")  # a stream such as `.env:notes` is a part of its file
        return tuple(filter(None, [first, *(each.partition(":")[0] for each in rest)]))


class Links:
    """Follows symlinks, and asks the disk about each folder only once."""

    def __init__(self) -> None:
        self._followed: dict[str, str | None] = {}

    def routes(self, path: str) -> list[str]:
        """`path`, and what it becomes as each symlink in it is followed, from left to right."""
        if os.name == "nt":  # this also follows junctions, and spells out a name such as `ENV~1`
            return list(dict.fromkeys([path, _real_on_windows(path)]))
        found = [path]
        while len(found) < _MAX_LINKS and (followed := self._follow_first(found[-1])):
            found.append(followed)
        if len(found) > 1:  # only this is sure to read a `..` in a link as the system does
            found.append(os.path.realpath(path))
        return list(dict.fromkeys(found))

    def _follow_first(self, path: str) -> str | None:
        end = 0
        while end < len(path):
            end = (path + os.sep).find(os.sep, end + 1)
            start = path[:end]
            if start not in self._followed:
                self._followed[start] = _target(start)
            if (target := self._followed[start]) is None:
                return None
            if target:
                return os.path.normpath(os.path.join(os.path.dirname(start), target) + path[end:])
        return None


def _target(path: str) -> str | None:
    """Where a symlink points. Empty for any other file, and None if nothing can be below `path`."""
    try:
        return os.readlink(path)
    except (OSError, ValueError):
        return "" if os.path.lexists(path) else None


def _real_on_windows(path: str) -> str:
    if path.startswith("//"):  # to look at a share is to wait for its server, and to log in there
        return path
    try:
        return _windows_paths.absolute(os.path.realpath(path), path)
    except (OSError, ValueError):
        return path

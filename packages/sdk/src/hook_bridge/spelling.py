"""The several ways to write one file's path: by separators, letter case and symlinks."""

import ntpath
import os
import posixpath
import re
import sys
import unicodedata
from typing import NamedTuple

Names = tuple[str, ...]
"""An absolute path, as the names of its folders and its file. A drive is a name too."""

_WINDOWS_PATH = re.compile(r"[A-Za-z]:[\\/]|\\\\")
_DEVICE_PREFIX = re.compile(r"^//[?.]/(?:unc/)?")
_MAX_LINKS = 40


class Platform(NamedTuple):
    is_windows: bool
    ignores_case: bool

    @classmethod
    def of(cls, folder: str) -> "Platform":
        """Windows if `folder` is written as a Windows path, and otherwise this machine."""
        is_windows = bool(_WINDOWS_PATH.match(folder))
        return cls(is_windows, is_windows or sys.platform in ("darwin", "win32"))

    @property
    def is_here(self) -> bool:
        """Whether this machine's disk can hold the paths."""
        return self.is_windows == (os.name == "nt")

    def fold(self, text: str) -> str:
        """The one form of a path or a glob, among those that the platform takes for the same."""
        if self.is_windows:
            text = text.replace("\\", "/")
        return unicodedata.normalize("NFC", text).lower() if self.ignores_case else text

    def absolute(self, path: str, folder: str) -> str:
        rules = ntpath if self.is_windows else posixpath
        return str(rules.normpath(rules.join(folder, path)))

    def names(self, path: str) -> Names:
        path = self.fold(path)
        if not self.is_windows:
            return tuple(filter(None, path.split("/")))
        first, *rest = _DEVICE_PREFIX.sub("", path).split("/")
        # Windows opens `.env` when asked for `.env.` or for its stream `.env::$DATA`.
        return tuple(filter(None, [first, *(each.split(":")[0].rstrip(". ") for each in rest)]))


class Links:
    """Follows symlinks, and asks the disk about each folder only once."""

    def __init__(self) -> None:
        self._followed: dict[str, str | None] = {}

    def routes(self, path: str) -> list[str]:
        """`path`, and what it becomes as each symlink in it is followed, from left to right."""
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
        return "" if os.name == "nt" or os.path.lexists(path) else None

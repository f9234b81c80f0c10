"""Finds the files that a shell glob stands for, in bounded time."""

import os
from itertools import islice

from hook_bridge import wildcards
from hook_bridge.spelling import Platform

MAX_ENTRIES = 10_000
"""The most entries of folders that one call looks at."""


def expand(path: str) -> list[str]:
    """The files on disk that a shell glob such as `/app/.en*` stands for, sorted.

    As in a shell, a wildcard does not match a leading dot, and a path that matches nothing is
    returned as it is. `**` goes down any number of folders. The search stops after 10,000
    entries, and the list then holds `path` itself too.
    """
    disk = Disk()
    found = disk.search(path)
    return sorted(found if found and disk.is_complete else {*found, path})


def could_match(pattern: str, name: str) -> bool:
    """Whether the shell's `pattern` matches `name`."""
    return (name[:1] != "." or pattern[:1] == ".") and wildcards.matches(pattern, name)


def folder_of(path: str) -> str:
    """The part of `path` above its first wildcard."""
    first = min((at for each in "*?[" if (at := path.find(each)) >= 0), default=len(path))
    return os.path.dirname(path[:first])


class Disk:
    """Searches that share one limit."""

    def __init__(self) -> None:
        self._left = MAX_ENTRIES

    @property
    def is_complete(self) -> bool:
        """False once the limit has cut a search short."""
        return self._left >= 0

    def search(self, path: str) -> set[str]:
        """The files that `path` matches. It may have been quoted, so it also matches itself."""
        found = {folder := folder_of(path)}
        for pattern in filter(None, path[len(folder) :].replace(os.sep, "/").split("/")):
            if pattern == "**":
                found = self._with_all_below(found)
            else:
                found = {each for folder in found for each in self._matching(folder, pattern)}
        return found - {"", folder}

    def _matching(self, folder: str, pattern: str) -> list[str]:
        itself = os.path.join(folder, pattern)
        found = [itself] if os.path.lexists(itself) else []
        if wildcards.has_wildcard(pattern):
            fold = Platform.of(folder).fold
            pattern = fold(pattern)
            names = (each.name for each in self._entries(folder))
            found += (os.path.join(folder, n) for n in names if could_match(pattern, fold(n)))
        return found

    def _with_all_below(self, folders: set[str]) -> set[str]:
        found, queue = set(folders), sorted(folders)
        for folder in queue:
            for entry in self._entries(folder):
                if not entry.name.startswith("."):
                    found.add(path := os.path.join(folder, entry.name))
                    if entry.is_dir(follow_symlinks=False):
                        queue.append(path)
        return found

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        if not self.is_complete:
            return []
        try:
            with os.scandir(folder or ".") as listing:
                entries = list(islice(listing, self._left + 1))
        except (OSError, ValueError):
            return []
        self._left -= len(entries)
        return entries

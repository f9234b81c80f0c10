"""Finds the files that a shell glob stands for, in bounded time."""

import os
import posixpath
from contextlib import suppress
from itertools import islice

from hook_bridge import wildcards
from hook_bridge.spelling import Platform

MAX_ENTRIES = 10_000
"""The most entries of folders that one call looks at."""


def expand(path: str) -> list[str]:
    """The files on disk that a shell glob such as `/app/.en*` stands for, sorted.

    As in a shell, a wildcard does not match a leading dot, except on Windows, and a path that
    matches nothing is returned as it is. `**` goes down any number of folders. The search stops
    after 10,000 entries, and the list then holds `path` itself too.
    """
    if not wildcards.has_wildcard(path):
        return [path]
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


def _path_of(entry: os.DirEntry[str]) -> str:
    return entry.path.replace(os.sep, "/")


class Disk:
    """Searches that share one limit."""

    def __init__(self) -> None:
        self._left = MAX_ENTRIES
        self._listings: dict[str, list[os.DirEntry[str]]] = {}

    @property
    def is_complete(self) -> bool:
        """False once the limit has cut a search short."""
        return self._left >= 0

    def search(self, path: str) -> set[str]:
        """The files that `path` matches. It may have been quoted, so it also matches itself."""
        found = {folder := folder_of(path)}
        patterns = list(filter(None, path[len(folder) :].replace(os.sep, "/").split("/")))
        for number, pattern in enumerate(patterns, 1):
            if pattern == "**":
                found = self._with_all_below(found, with_files=number == len(patterns))
            else:
                found = {each for folder in found for each in self._matching(folder, pattern)}
        return found - {"", folder}

    def plain_files(self) -> set[str]:
        """The entries seen so far that are no symlinks."""
        listings = self._listings.values()
        return {_path_of(each) for entries in listings for each in entries if not each.is_symlink()}

    def _matching(self, folder: str, pattern: str) -> list[str]:
        if not wildcards.has_wildcard(pattern):
            return [path] if os.path.lexists(path := posixpath.join(folder, pattern)) else []
        platform = Platform.of(folder)
        matches = wildcards.matches if platform.is_windows else could_match
        folded = platform.fold(pattern)
        return [
            _path_of(each) if folder else each.name
            for each in self._entries(folder)
            if each.name == pattern or matches(folded, platform.fold(each.name))
        ]

    def _with_all_below(self, folders: set[str], with_files: bool) -> set[str]:
        found, queue = set(folders), sorted(folders)
        for folder in queue:
            for entry in self._entries(folder):
                is_folder = entry.is_dir(follow_symlinks=False)
                if (is_folder or with_files or entry.is_symlink()) and not entry.name.startswith(
                    "."
                ):
                    path = _path_of(entry) if folder else entry.name
                    if is_folder and path not in found:
                        queue.append(path)
                    found.add(path)
        return found

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        if folder not in self._listings and self.is_complete:
            with suppress(OSError, ValueError), os.scandir(folder or ".") as listing:
                self._listings[folder] = list(islice(listing, self._left + 1))
                self._left -= len(self._listings[folder])
        return self._listings.get(folder, [])

"""Finds the secret files that are on the disk, within bounds."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hook_bridge_guards.secrets import file_names
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set

# Other people's code and what tools make. These are large, and hold none of the user's secrets.
_SKIPPED = word_set(
    ".git .hg .svn node_modules .venv venv site-packages __pycache__ .tox .nox .mypy_cache "
    ".ruff_cache .pytest_cache .cache .pnpm-store .yarn .terraform Pods"
)
_USUAL_NAMES = (".env", ".env.local")


class Bounds(NamedTuple):
    depth: int
    folders: int
    entries: int
    seconds: float


NEAR = Bounds(depth=3, folders=24, entries=600, seconds=0.05)
"""For every event. Of the folders that it leaves out, some are still asked for `_USUAL_NAMES`."""
WIDE = Bounds(depth=16, folders=10_000, entries=150_000, seconds=0.5)
"""For a call that goes through a whole tree itself, and so takes longer than we do."""
_MAX_ASKED = 150


class Found(NamedTuple):
    paths: list[str]
    """The files whose paths give some odds of a secret."""
    is_complete: bool
    """False if a bound cut the walk short, or a folder could not be read."""


def walk(
    root: str,
    files: SecretFiles,
    bounds: Bounds = WIDE,
    *,
    enters: Callable[[str], bool] = lambda _: True,
    follows_links: bool = False,
) -> Found:
    """Look through a tree, nearest folders first."""
    found: list[str] = []
    if not paths.is_on_this_disk(root):
        return Found(found, is_complete=False)
    waiting = deque([(root, 0)])
    folders, entries, is_complete = bounds.folders, bounds.entries, True
    deadline = min(time.monotonic() + bounds.seconds, files.deadline)
    while waiting and folders > 0 and entries > 0 and time.monotonic() < deadline:
        folder, depth = waiting.popleft()
        folders -= 1
        asks_all = bool(files.also) or file_names.is_telling(f"{folder.lower()}/")
        try:
            with os.scandir(folder) as listing:
                for entry in listing:
                    if (entries := entries - 1) < 0:
                        waiting.appendleft((folder, depth))
                        break
                    path = paths.from_disk(entry.path)
                    if entry.is_dir(follow_symlinks=follows_links):
                        if entry.name not in _SKIPPED and enters(path):
                            if depth < bounds.depth:
                                waiting.append((path, depth + 1))
                            else:
                                is_complete = False
                    elif _is_candidate(entry, path, files, asks_all):
                        found.append(path)
        except (OSError, ValueError):
            is_complete = False
    found += usual_files((folder for folder, _ in list(waiting)[:_MAX_ASKED]), files)
    return Found(found, is_complete and not waiting)


def usual_files(folders: Iterable[str], files: SecretFiles) -> list[str]:
    """Asking for a few names costs much less than listing a folder."""
    here = filter(paths.is_on_this_disk, folders)
    named = (f"{folder}/{name}" for folder in here for name in _USUAL_NAMES)
    return [path for path in named if os.access(path, os.R_OK) and files.odds(path)]


def is_all_readable(root: str) -> bool:
    """Whether a search of the tree would meet no file that makes it fail."""
    deadline = time.monotonic() + WIDE.seconds
    for folder, folders, names in os.walk(root):
        inside = (os.path.join(folder, name) for name in (*folders, *names))
        if time.monotonic() > deadline or not all(map(_is_readable, inside)):
            return False
        folders[:] = [name for name in folders if name not in _SKIPPED]
    return os.access(root, os.R_OK)


def _is_readable(path: str) -> bool:
    return os.access(path, os.R_OK) or os.path.islink(path)


def _is_candidate(entry: os.DirEntry[str], path: str, files: SecretFiles, asks_all: bool) -> bool:
    name = entry.name.lower()
    if (asks_all or name[0] == "." or file_names.could_be_secret(name)) and files.odds(path):
        return True
    return entry.is_symlink() and bool(files.odds(paths.resolved(path)))

"""Tells whether anyone but an administrator could change what a path leads to."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress

_MOST_LINKS = 40


def weakness(path: str) -> str | None:
    """Why another user could change or replace `path`, or None if only root can.

    Each folder and link on the way counts. For a path that does not exist, the folder in which it
    could be made does.
    """
    passed = list(way_to(path))
    for place, found in passed:
        # In a folder such as /tmp, only its owner can rename or remove what is already there.
        is_shelter = bool(found.st_mode & stat.S_ISVTX) and place != passed[-1][0]
        if cause := weakness_of(place, found, is_shelter=is_shelter):
            return cause
    return None


def weakness_of(path: str, found: os.stat_result, *, is_shelter: bool = False) -> str | None:
    """As `weakness`, for one file or folder alone. `found` is its `lstat`."""
    if found.st_uid != 0:
        return f"{path} belongs to the user {found.st_uid}, not to root"
    if found.st_mode & 0o022 and not is_shelter and not stat.S_ISLNK(found.st_mode):
        return f"{path} can be written by {'everyone' if found.st_mode & 0o002 else 'its group'}"
    return None


def way_to(path: str) -> Iterator[tuple[str, os.stat_result]]:
    """All that the system passes as it resolves `path`, as far as that can be seen."""
    here, links = os.sep, 0
    steps = os.path.join(os.getcwd() if not os.path.isabs(path) else "", path).split(os.sep)
    yield here, os.lstat(here)
    with suppress(OSError):
        while steps and links <= _MOST_LINKS:
            place = os.path.normpath(os.path.join(here, steps.pop(0)))
            yield place, (found := os.lstat(place))
            if stat.S_ISLNK(found.st_mode):
                target, links = os.readlink(place), links + 1
                steps[:0] = target.split(os.sep)
                here = os.sep if os.path.isabs(target) else here
            else:
                here = place

"""Looks at the disk, within bounds."""

import os
from glob import iglob
from itertools import islice

from hook_bridge_guards import places

_MAX_BYTES = 1 << 20
_MAX_MATCHES = 1000


def text_of(path: str) -> str:
    """The start of a regular file's text. Anything else, such as a FIFO, gives an empty string."""
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MAX_BYTES)
    except OSError:
        return ""


def leads_to(path: str) -> list[str]:
    """The real path, and the target of each symlink that a glob in one of its names matches."""
    real = places.real(path)
    has_one_glob = sum(not places.is_exact(name) for name in real.split("/")) == 1
    if not has_one_glob or "**" in real or not real.isprintable():
        return [real]
    matches = islice(iglob(real), _MAX_MATCHES)
    return [real, *(found for each in matches if (found := os.path.realpath(each)) != each)]

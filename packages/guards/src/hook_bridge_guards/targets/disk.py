"""Looks at the disk, within bounds."""

import codecs
import os
from glob import iglob
from itertools import islice

from hook_bridge_guards.targets import places

_MAX_BYTES = 1 << 20
MAX_MATCHES = 2000


def read_text(path: str, max_bytes: int = _MAX_BYTES) -> str | None:
    """The start of a file as users save it, or None if there is no such file to read."""
    try:
        if not os.path.isfile(path):  # opening a named pipe would wait for its writer
            return None
        with open(path, "rb") as file:
            data = file.read(max_bytes)
    except (OSError, ValueError):
        return None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def text_of(path: str, max_bytes: int = _MAX_BYTES) -> str:
    """The same, with an empty string for a file that cannot be read."""
    return read_text(path, max_bytes) or ""


def leads_to(path: str) -> list[str]:
    """The real path, and the target of each symlink that a glob in one of its names matches."""
    real = places.real(path)
    has_one_glob = sum(not places.is_exact(name) for name in real.split("/")) == 1
    if not has_one_glob or "**" in real or not real.isprintable():
        return [real]
    matches = islice(iglob(real), MAX_MATCHES)
    return [real, *(found for each in matches if (found := os.path.realpath(each)) != each)]


def expand(pattern: str) -> list[str]:
    """The first paths that a shell would put in the place of a glob."""
    if "\0" in pattern:
        return []
    if os.path.lexists(pattern):  # as with `app/[id]/page.tsx`
        return [pattern, *islice(iglob(pattern), MAX_MATCHES)]
    return list(islice(iglob(pattern.replace("[^", "[!")), MAX_MATCHES))

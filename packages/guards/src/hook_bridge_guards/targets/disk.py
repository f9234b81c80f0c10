"""Looks at the disk, within bounds."""

import codecs
import os
from collections.abc import Iterator
from glob import iglob
from itertools import islice

from hook_bridge_guards.targets import paths, places

_MAX_BYTES = 1 << 20
MAX_MATCHES = 2000


def is_folder(path: str) -> bool:
    return paths.is_on_this_disk(path) and os.path.isdir(path)


def is_file(path: str) -> bool:
    return paths.is_on_this_disk(path) and os.path.isfile(path)


def exists(path: str) -> bool:
    """Whether anything has this name, even a symlink that leads nowhere."""
    return paths.is_on_this_disk(path) and os.path.lexists(path)


def matching(pattern: str) -> Iterator[str]:
    """The first paths that a glob matches."""
    if not paths.is_on_this_disk(pattern):
        return iter(())
    found = iglob(pattern, include_hidden=paths.wildcards_match_dots())
    return map(paths.from_disk, islice(found, MAX_MATCHES))


def read_text(path: str, max_bytes: int = _MAX_BYTES) -> str | None:
    """The start of a file as users save it, or None if there is no such file to read."""
    try:
        if not is_file(path):  # opening a named pipe would wait for its writer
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
    return [real, *(found for each in matching(real) if (found := paths.resolved(each)) != each)]


def expand(pattern: str) -> list[str]:
    """The first paths that a shell would put in the place of a glob."""
    if "\0" in pattern:
        return []
    if exists(pattern):  # as with `app/[id]/page.tsx`
        return [pattern, *matching(pattern)]
    return list(matching(pattern.replace("[^", "[!")))

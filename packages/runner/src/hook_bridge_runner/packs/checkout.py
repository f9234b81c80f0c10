"""Writes the files of a commit exactly as git stores them."""

import io
import os
import re
from typing import NamedTuple

from hook_bridge_runner.packs.cache import LITTER
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.git import Scratch

MOST_FILES = 5000
MOST_BYTES = 64 * 1024 * 1024
# What Windows would take for another file, a stream or a device.
_OTHER_ON_WINDOWS = re.compile(
    r"(?i)[\\:]|[. ]\Z|(?:^|/)(?:git~1|con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(?:\.|\Z)"
)


class _Entry(NamedTuple):
    mode: str
    kind: str
    id: str
    size: str
    path: str


def write_files(scratch: Scratch, commit: str, folder: str) -> None:
    """Raises PackError for a commit that cannot be a pack, and OSError."""
    entries = _entries(scratch, commit)
    blobs = [each for each in entries if each.kind == "blob"]
    if len(entries) > MOST_FILES or sum(int(each.size) for each in blobs) > MOST_BYTES:
        raise PackError(f"is past the limit of {MOST_FILES} files or {MOST_BYTES >> 20} MB")
    wanted = "".join(f"{each.id}\n" for each in blobs).encode()
    contents = io.BytesIO(scratch.run("cat-file", "--batch", data=wanted))
    os.mkdir(folder)
    made, links = {""}, []
    for mode, kind, _, size, path in entries:
        parent, name = os.path.split(path)
        # Nothing is overwritten, and each parent is a folder that we made, and so never a link.
        is_other = os.name == "nt" and _OTHER_ON_WINDOWS.search(path)
        if parent not in made or name.lower() in ("", ".", "..", ".git") or is_other:
            raise PackError(f"has the unsafe path {path!r:.100}")
        if kind == "commit":
            raise PackError(f"has the submodule {path!r:.100}, and a pack must hold all its files")
        target = os.path.join(folder, path)
        if kind == "tree":
            os.mkdir(target)
            made.add(path)
            continue
        contents.readline()
        data = contents.read(int(size) + 1)[:-1]
        if mode == "120000":
            os.symlink(os.fsdecode(data).replace("\0", ""), target)
            links.append(path)
        else:
            with open(target, "xb") as file:
                file.write(data)
            if os.name != "nt":  # where a read-only file cannot be removed either
                os.chmod(target, 0o500 if mode == "100755" else 0o400)
    for path in links:
        _check_link(folder, path)


def _entries(scratch: Scratch, commit: str) -> list[_Entry]:
    lines = os.fsdecode(scratch.run("ls-tree", "-r", "-t", "-l", "-z", commit)).split("\0")[:-1]
    parts = (each.split("\t", 1) for each in lines)
    entries = (_Entry._make([*head.split(), path]) for head, path in parts)
    return [each for each in entries if LITTER.isdisjoint(each.path.split("/"))]


def _check_link(folder: str, path: str) -> None:
    """A link must lead into the pack, and do so wherever the pack's folder is moved."""
    link, inside = os.path.join(folder, path), os.path.join(os.path.realpath(folder), "")
    place, target = os.path.dirname(link), os.readlink(link)
    for step in ["/"] if os.path.isabs(target) else target.split("/"):
        place = os.path.realpath(os.path.join(place, step))
        if not os.path.join(place, "").startswith(inside):
            raise PackError(f"has the link {path!r:.100}, which leads out of the pack")

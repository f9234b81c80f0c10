"""Keeps the files of each pinned commit, and checks on each use that they are unchanged.

A commit has the folder `packs/<pack>/<commit>` in the user's cache. In it, `files/` is the pack,
and `seal` has a hash and a stamp for each path. An event compares only the stamps, at one `lstat`
for each path. If a stamp differs, as after the cache was copied, the hashes decide, as on
Windows they always do.
"""

import json
import os
import re
import shutil
import stat
import time
from contextlib import suppress
from hashlib import blake2b

from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.errors import Damaged
from hook_bridge_runner.packs.pins import COMMIT, Pin
from hook_bridge_runner.system import folders

LITTER = frozenset({"__pycache__", ".DS_Store"})
"""What Python and the Finder leave in a folder unasked. It is removed, and is no damage."""

_COMMIT_IN_PATH = re.compile(
    rf"(/hook-bridge/(?:cache/)?packs/[0-9a-f]+)/(?:{COMMIT.pattern})(?=/files/)"
)
_HAS_STAMPS = os.name != "nt"  # where a program can set every time of a file


def without_commit(path: str) -> str:
    """A name for a pack's file that stays the same when the pin moves. Other paths are kept."""
    return _COMMIT_IN_PATH.sub(r"\1", path.replace(os.sep, "/"), count=1)


class Cached:
    """One commit's folder, which is either whole or absent."""

    def __init__(self, folder: str) -> None:
        self.folder, self.files, self.seal = folder, f"{folder}/files", f"{folder}/seal"

    @classmethod
    def of(cls, pin: Pin) -> "Cached":
        pack = blake2b(ascii(urls.identity(pin.url)).encode(), digest_size=8).hexdigest()
        return cls(os.path.abspath(folders.cache(f"packs/{pack}/{pin.commit}")))

    def is_there(self) -> bool:
        """Raises Damaged if the commit is there, and is not as it was fetched."""
        if not os.path.lexists(self.folder):
            return False
        hashes, stamps = self.sealed()
        with suppress(OSError):
            if _HAS_STAMPS and hashes and [_stamp(self.files + path) for path in hashes] == stamps:
                return True
        self._compare(hashes)
        return True

    def sealed(self) -> tuple[dict[str, str], object]:
        """The hashes by path, and the stamps in the same order. Raises Damaged."""
        try:
            seal = json.loads(folders.read(self.seal))
            return dict(seal["hashes"]), seal["stamps"]
        except (OSError, ValueError, LookupError, TypeError):
            raise Damaged("its list of files cannot be read") from None

    def put_seal(self) -> None:
        """Record the files as they are now. Raises OSError."""
        # A file system's clock is coarse. With older times, even an edit at once shows in a stamp.
        earlier = time.time() - 60
        for path in self._survey() if _HAS_STAMPS else ():
            os.utime(self.files + path, (earlier, earlier), follow_symlinks=False)
        self._write_seal(self._survey())

    def _compare(self, hashes: dict[str, str]) -> None:
        try:
            found = self._survey()
        except OSError as error:
            raise Damaged(f"its files cannot be read ({error.strerror})") from None
        for path in sorted(hashes.keys() | found.keys()):
            if path not in found or found[path][0] != hashes.get(path):
                what = "changed" if path in hashes else "added"
                raise Damaged(f"{path[1:]!r:.100} was {what if path in found else 'removed'}")
        with suppress(OSError):  # a cache that is read-only costs only time
            if _HAS_STAMPS:
                self._write_seal(found)

    def _survey(self) -> dict[str, tuple[str, list[int]]]:
        """The hash and stamp of each path. The stamp is taken first, so it misses no later edit."""
        found, paths = {}, [""]
        for path in paths:
            whole = self.files + path
            stamp = _stamp(whole)
            found[path] = _hash(whole, mode=stamp[0]), stamp
            for name in os.listdir(whole) if stat.S_ISDIR(stamp[0]) else ():
                if name not in LITTER:
                    paths.append(f"{path}/{name}")
                elif not remove(f"{whole}/{name}"):
                    found[f"{path}/{name}"] = "litter", []
        return found

    def _write_seal(self, found: dict[str, tuple[str, list[int]]]) -> None:
        hashes = {path: each[0] for path, each in found.items()}
        stamps = [each[1] for each in found.values()]
        folders.replace(self.seal, json.dumps({"hashes": hashes, "stamps": stamps}).encode())


def remove(path: str) -> bool:
    """Remove a file, a link or a folder. False if we may not."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        os.unlink(path)
    # A hook of a parallel event may have made it again, which is no failure to remove it.
    return not os.path.lexists(path) or os.access(path, os.W_OK)


def _stamp(path: str) -> list[int]:
    """No program can set the time of the last change. A folder's shows a file that was added."""
    found = os.lstat(path)
    return [found.st_mode, found.st_size, found.st_ino, found.st_mtime_ns, found.st_ctime_ns]


def _hash(path: str, mode: int) -> str:
    if stat.S_ISLNK(mode):
        return f"link to {os.readlink(path)}"
    if not stat.S_ISREG(mode):
        return "folder" if stat.S_ISDIR(mode) else "special"
    return blake2b(folders.read(path), digest_size=16).hexdigest() + "x" * (mode >> 6 & 1)

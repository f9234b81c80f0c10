"""Has a waiting process load copies of compiled libraries, such as pydantic's core.

Windows cannot delete a library that is loaded, so the originals would block an upgrade.
"""

import os
import shutil
import sys
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import spec_from_file_location

from hook_bridge_runner.system import folders

_KEPT_SECONDS = 7 * 24 * 60 * 60


class _Finder:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        found = PathFinder.find_spec(name, path)
        # Python's own libraries are in no package, and no upgrade of ours replaces them.
        if found and path and isinstance(found.loader, ExtensionFileLoader):
            return spec_from_file_location(name, self._copy(found.loader.path))
        return found

    def _copy(self, library: str) -> str:
        about = os.stat(library)
        version = folders.digest((library, about.st_size, about.st_mtime_ns))
        folders.keep_session(folder := os.path.join(self._folder, version), _KEPT_SECONDS)
        if not os.path.exists(copy := os.path.join(folder, os.path.basename(library))):
            draft = shutil.copyfile(library, f"{copy}.{os.getpid()}")
            try:
                os.rename(draft, copy)
            except FileExistsError:  # another process was quicker
                os.unlink(draft)
        return copy


def start(folder: str) -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(folder))


def stop() -> None:
    """Call this before a hook runs, whose libraries may need the files beside them."""
    sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, _Finder)]

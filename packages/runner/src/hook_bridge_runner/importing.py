"""Inside a worker: makes a hook's folder importable, with every edit seen at once."""

import os
import site
import sys
import zlib
from functools import cached_property
from importlib import machinery
from types import CodeType
from typing import Any

from hook_bridge_runner import folders


class _Loader(machinery.SourceFileLoader):
    """Keeps bytecode out of the project, and trusts it by content.

    Python's own check is the file's size and its time to the second, which misses a quick edit.
    """

    @cached_property
    def _source(self) -> bytes:
        return super().get_data(self.path)

    def get_data(self, path: str) -> bytes:
        return self._source if path == self.path else super().get_data(path)

    def path_stats(self, path: str) -> dict[str, Any]:
        return {"mtime": zlib.crc32(self._source), "size": len(self._source)}

    def get_code(self, fullname: str) -> CodeType | None:
        usual, sys.pycache_prefix = sys.pycache_prefix, folders.cache("bytecode")
        try:
            return super().get_code(fullname)
        finally:
            sys.pycache_prefix = usual


_make_finder = machinery.FileFinder.path_hook(
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (_Loader, machinery.SOURCE_SUFFIXES),
)


def code_of(path: str) -> CodeType:
    code = _Loader("__main__", path).get_code("__main__")
    assert code is not None
    return code


def prepare(folder: str, installed: str | None) -> None:
    """Put `folder` first on the path, as `python hook.py` would, and then `installed`."""
    libraries = (sys.base_prefix + os.sep + "lib", installed or sys.base_prefix + os.sep + "Lib")

    def find_in(path: str) -> Any:
        if path.startswith(libraries) or "site-packages" in path:
            raise ImportError(path)
        return _make_finder(path)

    sys.path_hooks.insert(0, find_in)
    sys.path_importer_cache.pop(folder, None)
    if installed:
        usual, sys.path[:] = sys.path[:], []
        site.addsitedir(installed)
        sys.path += usual
    sys.path.insert(0, folder)
    # A neighbour such as `secrets.py` wins, whatever the runner happens to have imported.
    for name in os.listdir(folder):
        if name.endswith(".py") and name != "__main__.py":
            sys.modules.pop(name[:-3], None)

"""Inside a worker: makes a hook's folder importable, with every edit seen at once."""

import marshal
import os
import site
import sys
import zlib
from contextlib import suppress
from importlib import machinery
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import Any

from hook_bridge_runner.system import folders


class _Loader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return code_of(self.path, self.get_data(self.path))


_make_finder = machinery.FileFinder.path_hook(
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (_Loader, machinery.SOURCE_SUFFIXES),
)
_cache = ""


def code_of(path: str, source: bytes) -> CodeType:
    """Keeps bytecode out of the project, and trusts it by content.

    Python's own check is the file's size and its time to the second, which misses a quick edit.
    """
    name = MAGIC_NUMBER + b"%d" % sys.flags.optimize + os.fsencode(path)
    cached, key = f"{_cache}/{zlib.crc32(name):08x}", name + b"\0" + source + b"\0"
    try:
        data = folders.read(cached)
        if data.startswith(key) and isinstance(code := marshal.loads(data[len(key) :]), CodeType):
            return code
    except (OSError, EOFError, ValueError, TypeError):
        pass
    compiled = compile(source, path, "exec", dont_inherit=True)
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            os.makedirs(_cache, mode=0o700, exist_ok=True)
            with open(f"{cached}.{os.getpid()}", "wb") as file:
                file.write(key + marshal.dumps(compiled))
            os.replace(file.name, cached)
    return compiled


def prepare(folder: str, installed: str | None) -> None:
    """Put `folder` first on the path, as `python hook.py` would, and then `installed`.

    The entries of PYTHONPATH come last, because the SDK and the standard library still import
    modules on first use. They are fixed now, so a hook that changes its folder does not move them.
    """
    global _cache
    _cache = folders.cache("bytecode")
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
    if named := os.environ.get("PYTHONPATH"):
        for entry in map(os.path.abspath, named.split(os.pathsep)):
            if entry not in sys.path:
                sys.path.append(entry)
                sys.path_importer_cache.pop(entry, None)
    _make_way_for_neighbours(folder)


def _make_way_for_neighbours(folder: str) -> None:
    """One such as `secrets.py` wins, whatever the runner happens to have imported."""
    for entry in os.listdir(folder):
        name = entry.removesuffix(".py")
        if name not in sys.modules or name == "__main__":
            continue
        if name != entry or os.path.isfile(os.path.join(folder, name, "__init__.py")):
            for each in [each for each in sys.modules if each.partition(".")[0] == name]:
                del sys.modules[each]


def undo(folder: str) -> None:
    """Undo `prepare`, for a folder from which nothing was imported."""
    del sys.path_hooks[0]
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)

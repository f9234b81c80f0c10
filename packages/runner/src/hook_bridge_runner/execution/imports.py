"""Inside a worker: makes a hook's folder importable, with every edit seen at once."""

import marshal
import os
import site
import sys
import zlib
from contextlib import suppress
from functools import partial
from importlib import machinery
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType
from typing import Any, cast

from hook_bridge_runner.system import folders


class Importer:
    """The import system as the hook files of one folder see it."""

    def __init__(self, folder: str, installed: str | None) -> None:
        """Put `folder` first on the path, as `python hook.py` would, and then `installed`.

        The entries of PYTHONPATH come last, because the SDK and the standard library still import
        modules on first use. They are made absolute now, so a hook's `chdir` does not move them.
        """
        self.modules: list[ModuleType] = []
        """The user's own modules that have been loaded, each after those that it imports."""
        self.is_early = False
        """While this holds, a module of the user's fails to load, and none of its code runs."""
        self._folder = folder
        self._cache = folders.cache("bytecode")
        base = sys.base_prefix + os.sep
        self._libraries = (base + "lib", base + "Lib", installed or base + "Lib")
        self._make_finder = machinery.FileFinder.path_hook(
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (cast("type[_Loader]", partial(_Loader, self)), machinery.SOURCE_SUFFIXES),
        )
        sys.path_hooks.insert(0, self._finder_for)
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

    def undo(self) -> None:
        """Take the folder off the path again. Nothing may have been imported from the folder."""
        del sys.path_hooks[0]
        sys.path.remove(self._folder)
        sys.path_importer_cache.pop(self._folder, None)

    def code_of(self, path: str, source: bytes) -> CodeType:
        """Compile `source`, through a cache that is outside the project and is keyed by content.

        Python's own cache checks a file's size and its time to the second, and misses a quick edit.
        """
        name = MAGIC_NUMBER + b"%d" % sys.flags.optimize + os.fsencode(path)
        cached, key = f"{self._cache}/{zlib.crc32(name):08x}", name + b"\0" + source + b"\0"
        try:
            data = folders.read(cached)
            code = marshal.loads(data[len(key) :]) if data.startswith(key) else None
            if isinstance(code, CodeType):
                return code
        except (OSError, EOFError, ValueError, TypeError):
            pass
        compiled = compile(source, path, "exec", dont_inherit=True)
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                folders.replace(cached, key + marshal.dumps(compiled))
        return compiled

    def _finder_for(self, path: str) -> Any:
        if path.startswith(self._libraries) or "site-packages" in path:
            raise ImportError(path)
        return self._make_finder(path)


class _Loader(machinery.SourceFileLoader):
    def __init__(self, importer: Importer, fullname: str, path: str) -> None:
        super().__init__(fullname, path)
        self._importer = importer

    def get_code(self, fullname: str) -> CodeType:
        return self._importer.code_of(self.path, self.get_data(self.path))

    def exec_module(self, module: ModuleType) -> None:
        try:
            if self._importer.is_early:
                raise ImportError(f"{self.name} must wait for its event")
            super().exec_module(module)
        finally:
            self._importer.modules.append(module)


def is_users_module(spec: machinery.ModuleSpec | None) -> bool:
    """Whether a module is no installed library, and so may be edited at any time."""
    return spec is not None and isinstance(spec.loader, _Loader)


def _make_way_for_neighbours(folder: str) -> None:
    """Let a file such as `secrets.py` win over a module that the runner has already imported."""
    for entry in os.listdir(folder):
        name = entry.removesuffix(".py")
        if name not in sys.modules or name == "__main__":
            continue
        if name != entry or os.path.isfile(os.path.join(folder, name, "__init__.py")):
            for each in [each for each in sys.modules if each.partition(".")[0] == name]:
                del sys.modules[each]

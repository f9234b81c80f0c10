"""Inside a standby worker: imports the libraries of a hook file before its event has come.

Only the imports at the very top of the file are done, so none of the user's code runs early, and
none could have come first and changed what an import does.
"""

import ast
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from itertools import accumulate
from typing import Any

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.imports import is_users_module
from hook_bridge_runner.system import folders

_LOOKS = {"open", "os.listdir", "os.scandir"}
_EFFECTS = {
    *("os.fork", "os.posix_spawn", "os.system", "subprocess.Popen"),
    *("socket.connect", "sqlite3.connect"),
}
_NOT_FILES = ("/dev/", "/proc/", "/sys/")


def run(source: bytes, wanted: set[str]) -> None:
    """Do the leading imports of `source`, as far as the first module of the user's own.

    `wanted` names the modules that the file loaded last time. Any other was loaded by an earlier
    file, whose code may have prepared for it.
    """
    with warnings.catch_warnings(action="ignore"):  # they would be printed on every event
        statements = ast.parse(source).body
    for statement in statements:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue
        if isinstance(statement, ast.Import):
            names = [each.name for each in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names = [statement.module]
        else:
            return
        taken = [each.name for each in statement.names if isinstance(statement, ast.ImportFrom)]
        for name in names:
            modules = [name, *(f"{name}.{part}" for part in taken)]
            if own := next(filter(None, map(_first_of_users, modules)), None):
                if own.name in wanted:
                    run(folders.read(str(own.origin)), wanted - {own.name})
                return
            if not wanted.isdisjoint(modules):
                __import__(name, fromlist=taken)


def _first_of_users(name: str) -> ModuleSpec | None:
    """The user's module that importing `name` would run first. A plain folder has no code."""
    for each in accumulate(name.split("."), "{}.{}".format):
        loaded = sys.modules.get(each)
        spec: ModuleSpec | None = getattr(loaded, "__spec__", None) if loaded else find_spec(each)
        if spec is None or spec.origin or spec.submodule_search_locations is None:
            return spec if is_users_module(spec) else None
    return None


@contextmanager
def noting_files() -> Iterator[set[str]]:
    """Collects each file and folder that the block reads or tries to, other than bytecode.

    Raises HookFailure if the block did more than read, since that must happen on the event.
    """
    paths: set[str] = set()
    effects: list[str] = []
    is_on = True

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if not is_on:  # an audit hook cannot be removed
            return
        if event in _EFFECTS:
            effects.append(event)
        elif event in _LOOKS and isinstance(arguments[0], str | bytes | os.PathLike):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if "__pycache__" not in path and not path.startswith(_NOT_FILES):
                paths.add(path)
                if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                    effects.append(event)

    sys.addaudithook(note)
    try:
        yield paths
    finally:
        is_on = False
    if threading.active_count() > 1:  # it would go on, and read what nobody notes
        effects.append("a thread")
    if effects:
        raise HookFailure(f"has an import that does more than read: {effects[0]}")

"""What a worker found slow to start, and how a standby worker does that before its event."""

import os
import sys
from typing import TYPE_CHECKING, NamedTuple

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.hook_file import HookFile

if TYPE_CHECKING:
    from hook_bridge_runner.execution.python_host import Host


class Sources(NamedTuple):
    """The paths that a head start came from. It is out of date once one of them changes."""

    modules: list[str]
    others: list[str]


class HeadStart(NamedTuple):
    files: list[tuple[HookFile, set[str]]]
    """Python files, each with the names of the modules that loading it imported."""
    programs: list[tuple[str, str]]
    """Commands for Node, each with its folder."""

    def take(self, host: "Host") -> Sources:
        """A task for a new worker. Raises HookFailure if nothing can safely be done early."""
        from hook_bridge_runner.execution import early_imports

        others = [path for each in self.programs for path in host.programs.start_early(*each)]
        if not self.files:
            return Sources([], others)
        before = set(sys.modules)
        with early_imports.noting_files() as opened:
            for file, modules in self.files:
                others += host.import_early(file, modules)
        if not (new := [sys.modules[name] for name in sys.modules.keys() - before]):
            raise HookFailure("has no slow import at its top")
        # Asking for `__file__` would run the code of a module that loads its parts on first use.
        files = {path for each in new if (path := getattr(each, "__dict__", {}).get("__file__"))}
        return Sources([*files], [*others, *map(os.path.abspath, sys.path), *opened - files])

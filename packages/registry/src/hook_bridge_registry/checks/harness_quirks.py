"""What a harness's module in `quirks/` can tell `doctor`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.findings import Problem


class Quirks(NamedTuple):
    """Each default is right for a harness that has no such quirk."""

    check_trust: Callable[[HarnessFiles], Iterable[Problem]] = lambda files: ()
    """Finds the hooks that the harness skips as untrusted or disabled. It writes no record."""
    rejects_hosts_file: Callable[[Harness, Path], bool] = lambda guest, path: False
    """Whether a guest loads nothing from the other harness's file, which is at that path."""

"""Upgrades a ledger in a process of its own, for which no event waits."""

import os
import sys
import time
from contextlib import suppress

from hook_bridge_runner.system.locks import Lock
from hook_bridge_work.errors import WorkError


def start(folder: str) -> None:
    """Start that process, unless it runs already."""
    import subprocess

    with suppress(OSError, ImportError):  # whoever reads the ledger next will upgrade it
        _lock(folder, 0).release()
        nowhere = subprocess.DEVNULL
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, folder],
            cwd=folder,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
        )


def _lock(folder: str, wait: float) -> Lock:
    return Lock(os.path.join(folder, "upgrade.lock"), time.monotonic() + wait)


if __name__ == "__main__":
    from hook_bridge_work.store.ledger import Ledger

    os.nice(10)
    with suppress(TimeoutError, WorkError), _lock(sys.argv[1], 1), Ledger(sys.argv[1]) as ledger:
        ledger.refresh()

"""Upgrades a ledger in a process of its own, for which no event waits."""

import os
import sys
from contextlib import suppress

from hook_bridge_work.errors import WorkError
from hook_bridge_work.store import inbox


def start(folder: str) -> None:
    """Start that process, unless it runs already."""
    import subprocess

    with suppress(OSError):  # whoever reads the ledger next will upgrade it
        inbox.upgrade_lock(folder, 0).release()
        nowhere = subprocess.DEVNULL
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, folder],
            cwd=folder,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
            creationflags=flags,
        )


if __name__ == "__main__":
    from hook_bridge_work.store.ledger import Ledger

    if sys.platform != "win32":
        os.nice(10)
    with suppress(WorkError), Ledger(sys.argv[1]) as ledger:
        ledger.refresh()

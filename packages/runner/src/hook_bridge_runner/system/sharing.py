"""Waits for a file that another process has open.

Windows refuses to replace, rename or delete such a file, and to open one that is being replaced.
Our own readers, an editor and a virus scanner all hold a file only for a moment.
"""

import os
import time
from collections.abc import Callable

TYPE_CHECKING = False  # a warm event's client imports this file, and `typing` is slow to load
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

_SECONDS = 2 if os.name == "nt" else 0


def patiently(action: "Callable[[], T]") -> "T":
    """What `action` returns. On Windows it is tried again for a while, if it is denied a file."""
    deadline = time.monotonic() + _SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.01)

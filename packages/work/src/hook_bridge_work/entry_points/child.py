"""Runs a command so that neither it nor our caller can tell that we stand between them."""

import sys

if sys.platform == "win32":
    from hook_bridge_work.entry_points.windows_child import Child, leave_as
else:
    from hook_bridge_work.entry_points.posix_child import Child, leave_as

__all__ = ["Child", "leave_as"]

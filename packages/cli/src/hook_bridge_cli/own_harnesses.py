"""Finds the harnesses that a command shows when the user names none."""

from contextlib import suppress

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders


def own_harnesses() -> list[str]:
    """Those that the project's registry lists, or else the user's. With neither, all."""
    for root in (folders.find_project("."), folders.config()):
        with suppress(registry.InvalidRegistry):
            agents = registry.parse(registry.read_bytes(root) or b"{}").get("agents")
            if isinstance(agents, list) and (known := [h for h in ADAPTERS if h in agents]):
                return known
    return list(ADAPTERS)

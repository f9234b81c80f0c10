"""Finds the harnesses that a command shows when the user names none."""

from contextlib import suppress

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders


def own_harnesses() -> list[str]:
    """Those that the project's, the user's or the administrator's registry lists, or else all."""
    named: list[object] = []
    for root in (folders.find_project("."), folders.config(), folders.MANAGED):
        with suppress(registry.InvalidRegistry):
            agents = registry.parse(registry.read_bytes(root) or b"{}").get("agents")
            named += agents if isinstance(agents, list) else ()
    return [each for each in ADAPTERS if each in named] or list(ADAPTERS)

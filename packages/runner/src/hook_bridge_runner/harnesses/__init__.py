"""What is known of each harness: how its payloads and replies map to the Contract.

Nothing here needs the SDK to load, so that a broken install can still answer with a deny.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hook_bridge_runner.harnesses.adapter import Adapter

ADAPTERS: "dict[str, Adapter]"
"""Each harness's adapter, by its id."""


def __getattr__(name: str) -> object:
    """Load the adapters on first use, because they import this package's modules."""
    if name != "ADAPTERS":
        raise AttributeError(name)
    from hook_bridge_runner._generated.adapters import ADAPTERS

    return ADAPTERS

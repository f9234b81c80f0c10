"""What is known of each harness: how its payloads and replies map to the Contract.

Nothing here needs the SDK to load, so that a broken install can still answer with a deny.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Mapping

    from hook_bridge_runner.harnesses.adapter import Adapter

ADAPTERS: "Mapping[str, Adapter]"
"""Each harness's adapter, by its id."""


def __getattr__(name: str) -> object:
    """Load the index on first use, because the code that generates it imports this package."""
    if name != "ADAPTERS":
        raise AttributeError(name)
    from hook_bridge_runner.harnesses.index import ADAPTERS

    return ADAPTERS

"""What the Contract says of one event. `hook_bridge.EVENTS` holds all twelve."""

from typing import NamedTuple

from hook_bridge._generated.models import Context


class Event(NamedTuple):
    name: str
    gate: bool
    """Whether a hook that fails here denies."""
    registry_key: str
    context: type[Context]
    outcomes: tuple[str, ...]

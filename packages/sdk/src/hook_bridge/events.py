"""What the Contract says of one event. `hook_bridge.EVENTS` holds all twelve."""

from typing import Literal, NamedTuple

from hook_bridge._generated.models import Context


class Event(NamedTuple):
    name: str
    gate: bool
    """Whether a hook that fails here denies."""
    registry_key: str
    context: type[Context]
    outcomes: tuple[str, ...]
    installed: Literal["always", "when_recording", "with_hooks"]
    """When a harness gets an entry for this event. Any event gets one once it has a hook."""
    timeout: float
    """The seconds that a hook has, unless it is declared with a timeout of its own."""

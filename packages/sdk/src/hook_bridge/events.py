"""What the Contract says of one event. `hook_bridge.EVENTS` has an entry for each."""

from typing import Literal, NamedTuple

from hook_bridge._generated.models import Context


class Event(NamedTuple):
    name: str
    gate: bool
    """Whether the failure of a hook on this event counts as a deny."""
    registry_key: str
    context: type[Context]
    outcomes: tuple[str, ...]
    installed: Literal["always", "when_recording", "with_hooks"]
    """When a harness gets an entry for this event. An event with a hook always gets one."""
    timeout: float
    """How many seconds a hook may run, unless its declaration sets a timeout."""

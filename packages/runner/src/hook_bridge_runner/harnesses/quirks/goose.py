"""The quirks of Goose."""

from hook_bridge_runner.harnesses.links import Json


def exit_code(_payload: Json) -> int:
    """Goose 1.50 reports a command that ends in any other way as a failure, and with no code."""
    return 0

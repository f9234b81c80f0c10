"""The ready guards: hooks that are written on the public SDK alone."""

from importlib import import_module

from hook_bridge_guards.guard import Guard, Option, Rule

__all__ = ["DEFAULT", "IDS", "Guard", "Option", "Rule", "load"]

DEFAULT = ("git", "files", "secrets", "data", "infra", "supply", "system", "hooks")
"""The guards that `hook-bridge protect` turns on."""
IDS = (*DEFAULT, "reads", "format")


def load(guard: str) -> Guard:
    """The guard with this id, which must be one of `IDS`."""
    found: Guard = import_module(f"{__name__}.{guard}").GUARD
    return found

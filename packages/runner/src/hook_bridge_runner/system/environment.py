"""Copies and replaces all environment variables at once."""

import os
from typing import Any

Variables = dict[Any, Any]
"""Names and values are bytes, except on Windows."""

# What `os.environ` wraps. Going through `os.environ` for each variable doubles the cost of a hook.
_VARIABLES: Variables = vars(os.environ)["_data"]


def snapshot() -> Variables:
    return dict(_VARIABLES)


def replace(variables: Variables) -> None:
    export(swap(variables))


def swap(variables: Variables) -> set[Any]:
    """Change what `os.environ` shows, and nothing else yet. Returns the names that have gone."""
    gone = _VARIABLES.keys() - variables.keys()
    _VARIABLES.clear()
    _VARIABLES.update(variables)
    return gone


def export(gone: set[Any]) -> None:
    """After `swap`, have child processes and C libraries see the new environment too."""
    for name in gone:
        os.unsetenv(name)
    for name, value in _VARIABLES.items():
        os.putenv(name, value)

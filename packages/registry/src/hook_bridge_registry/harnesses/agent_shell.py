"""Tells whether this process runs in an agent's shell."""

import os

from hook_bridge_registry._generated.configs import CONFIGS


def agent_mark() -> str | None:
    """The name of a variable that is set here, and with which a harness marks that shell."""
    marks = (mark for config in CONFIGS.values() for mark in config.shell_marks)
    return next(filter(os.environ.get, marks), None)

"""Tells whether a handler has a command, and which file the command runs."""

import posixpath
import re

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_runner.harnesses.links import Json

_COMMAND_FIELDS = {field for config in CONFIGS.values() for field in config.command_fields}


def lacks_command(handler: Json) -> bool:
    """Whether a handler is of the type that runs a command, and names none."""
    texts = (handler.get(key) for key in _COMMAND_FIELDS)
    has_one = any(isinstance(each, str) and each.strip() for each in texts)
    return handler.get("type", "command") == "command" and not has_one


def from_root(hook: Declaration, name: str) -> str:
    """One of `hook.files` as a path from the root, even if the script starts in its own `cwd`."""
    config = CONFIGS.get(hook.protocol)
    folder = hook.handler.get("cwd") if config and "cwd" in config.field_types else None
    is_anchored = re.search(rf"_PROJECT_DIR\W*/{re.escape(name)}", hook.command or "")
    if not isinstance(folder, str) or is_anchored:
        return name
    return posixpath.normpath(posixpath.join(folder, name))

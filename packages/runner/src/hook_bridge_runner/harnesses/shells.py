"""Tells which shell runs an agent's command. On Windows that differs by harness."""

import os
import re
from typing import Any

ANY_SHELL = ("powershell", "posix", "cmd")
"""What a harness may use on Windows when its mapping does not say."""

_WINDOWS_FOLDER = re.compile(r"/?[A-Za-z]:([\\/]|\Z)|\\\\")
_NAMED_FOR_A_SHELL = ("powershell", "pwsh", "cmd")


def with_dialects(context: dict[str, Any], windows_shells: tuple[str, ...]) -> dict[str, Any]:
    """Give a shell call on Windows the dialects that its harness may read it in."""
    tool = context.get("tool")
    if not isinstance(tool, dict) or tool.get("kind") != "shell" or "dialect" in tool:
        return context
    folders = (str(context.get("cwd")), str(tool.get("cwd")))
    if os.name != "nt" and not any(map(_WINDOWS_FOLDER.match, folders)):
        return context
    if str(tool.get("name")).lower() in _NAMED_FOR_A_SHELL:  # the SDK goes by such a name
        return context
    likeliest, *others = windows_shells
    return context | {"tool": tool | {"dialect": likeliest, "other_dialects": others or None}}

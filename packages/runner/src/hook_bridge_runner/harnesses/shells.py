"""Tells which shell runs an agent's command. On Windows that differs by harness."""

import os
from collections.abc import Iterable
from typing import Any

from hook_bridge_runner.harnesses import links

ANY_SHELL = ("powershell", "posix", "cmd")
"""What a harness may use on Windows when its mapping does not say."""

_NAMED_FOR_A_SHELL = ("powershell", "pwsh", "cmd")


def on_its_system(
    context: dict[str, Any], fields: Iterable[links.Link], payload: links.Json
) -> dict[str, Any]:
    """Keep a `cwd` from passing for Windows' where the payload names a POSIX workspace too.

    A harness that has both may report the folder that the agent asked for as its `cwd`.
    """
    cwd = str(context.get("cwd"))
    if os.name == "nt" or not _is_windows(cwd):
        return context
    for path in (path for link in fields if link.generic == "cwd" for path in link.native):
        root = str(links.get(payload, path))
        if root[:1] == "/" and not _is_windows(root):
            return context | {"cwd": f"/.{cwd}" if cwd[0] == "/" else f"{root}/{cwd}"}
    return context


def with_dialects(context: dict[str, Any], windows_shells: tuple[str, ...]) -> dict[str, Any]:
    """Give a shell call on Windows the dialects that its harness may read it in."""
    tool = context.get("tool")
    if not isinstance(tool, dict) or tool.get("kind") != "shell" or "dialect" in tool:
        return context
    # The call's own folder is the agent's choice, so it tells nothing of the system.
    if os.name != "nt" and not _is_windows(str(context.get("cwd"))):
        return context
    if str(tool.get("name")).lower() in _NAMED_FOR_A_SHELL:  # the SDK goes by such a name
        return context
    likeliest, *others = windows_shells
    return context | {"tool": tool | {"dialect": likeliest, "other_dialects": others or None}}


def _is_windows(folder: str) -> bool:
    if ":" not in folder and folder[:2] not in (
        "//",
        "\\\\",
    ):  # a usual event need not load the SDK
        return False
    from hook_bridge._windows_paths import is_windows

    return is_windows(folder)

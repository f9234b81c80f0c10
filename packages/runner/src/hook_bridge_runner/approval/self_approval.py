"""Keeps an agent from approving its own call, and from pausing what guards it."""

import json
import os

from hook_bridge import BoundaryError, Deny, Tool, deny
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.system import folders

_SHORT = 100_000
_COMMANDS = ("approve", "pause")
_FOLDERS = ("approvals", "pauses")
_ONLY_THE_USER = "Only the user may approve a call or pause a guard. Tell them, and stop."


def objection(firing: Firing) -> Deny | None:
    """The deny for a tool call that would do so. No mode reaches it."""
    tool: Tool = vars(firing.ctx)["tool"]
    if codes := [each.code for each in held_calls.waiting()]:
        text = json.dumps(links.get(firing.ctx.native, firing.event.tool_input)).lower()
        if any(code in text for code in codes):
            return deny(f"hook-bridge: this call holds a code for approval. {_ONLY_THE_USER}")
    try:
        is_tampering = _runs_our_command(tool) or _changes_our_files(tool)
    except BoundaryError as error:  # the command names us, and is too long to check
        return deny(f"hook-bridge: {error}.")
    return deny(f"hook-bridge: {_ONLY_THE_USER}") if is_tampering else None


def _names_us(command: str) -> bool:
    """A quick test, which spares most commands the analysis."""
    if len(command) < _SHORT:  # copying megabytes would cost more than the rest of the event
        command = command.lower().replace("'", "").replace('"', "").replace("\\", "")
    return "hook-bridge" in command


def _runs_our_command(tool: Tool) -> bool:
    if tool.kind != "shell" or not _names_us(tool.command):
        return False
    return any(
        command.runs("hook-bridge", name) and not command.has_flag("--help", "-h")
        for command in tool.commands
        for name in _COMMANDS
    )


def _changes_our_files(tool: Tool) -> bool:
    if tool.kind == "shell" and not _names_us(tool.command):
        return False
    ours = tuple(_comparable(folders.state(each)) for each in _FOLDERS)
    return any(_comparable(path).startswith(ours) for path in tool.writes)


def _comparable(path: str) -> str:
    """On Windows a tool's paths have `/` and any letter case, and ours have `\\`."""
    return os.path.normcase(os.path.join(path, ""))

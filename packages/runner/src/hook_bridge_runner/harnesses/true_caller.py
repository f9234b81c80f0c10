"""Copilot and Cursor also run Claude Code's settings: finds the true caller, and answers once."""

import glob
import json
import os
import shlex
from contextlib import suppress

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.arguments import Arguments


def true_caller(named: Adapter, payload: Json) -> Adapter:
    guests = (each for each in ADAPTERS.values() if each.guest and each.guest.of == named.id)
    return next((each for each in guests if each.guest and each.guest.sign(payload)), named)


def has_own_entry(guest: Adapter, event: NativeEvent, root: str, arguments: Arguments) -> bool:
    """Whether the guest's own file makes this very call too. In any doubt it does not."""
    if guest.guest is None or not root:
        return False
    own = os.path.expanduser(guest.guest.user_file) if arguments.user else guest.guest.file
    path = os.path.join(root, own)
    if os.path.realpath(path) != path:  # Cursor ignores a symlink
        return False
    protocol, _, script_event = (arguments.script or "").partition(":")
    if protocol == guest.id:  # its own script stands unwrapped in one of its files
        files = glob.glob(os.path.join(glob.escape(os.path.dirname(path)), "*.json"))
        commands = (each for file in files for each in _commands(file, script_event))
        return any(each.endswith(arguments.hooks[0]) for each in commands)
    twins = [each for each in guest.installed(event.event) if each.constants == event.constants]
    for command in _commands(path, twins[0].name) if twins else ():
        with suppress(ValueError):
            words = shlex.split(command.partition(" hook_bridge ")[2])
            is_ours = words[:4] == ["--harness", guest.id, "--event", twins[0].name]
            if is_ours and words[4:][-1:] == arguments.hooks:  # a script's command, or nothing
                return True
    return False


def _commands(path: str, event: str) -> list[str]:
    """The commands for `event` in a guest's file, and none if the guest may not read the file."""
    with (
        suppress(OSError, ValueError, LookupError, TypeError, AttributeError),
        open(path, encoding="utf-8") as file,  # so that a BOM fails, as it does in Copilot
    ):
        settings = json.load(file)
        handlers = [each for listed in settings["hooks"].values() for each in listed]
        if settings["version"] == 1 and all(map(_is_sound, handlers)):
            return [
                str(each.get("bash") or each.get("command")) for each in settings["hooks"][event]
            ]
    return []


def _is_sound(handler: Json) -> bool:
    """One malformed handler makes Cursor ignore its whole file."""
    texts = (handler.get(key, "") for key in ("command", "matcher"))
    timeout_is_number = isinstance(handler.get("timeout", 1), int | float)
    return "hooks" not in handler and timeout_is_number and all(isinstance(t, str) for t in texts)

"""Finds which harness really made a call, and whether that harness makes the same call twice.

A guest, such as Copilot or Cursor, also runs the hooks in Claude Code's settings. A call that
says `--harness claude-code` may therefore come from a guest, which may have its own entry too.
"""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json

GUESTS = {
    host: [each for each in ADAPTERS.values() if each.guest and host in each.guest.of]
    for host in ADAPTERS
}
"""By the id of a harness: the others that run its settings."""


def true_caller(named: Adapter, payload: Json) -> Adapter:
    """The guest of `named` that sent `payload`, or else `named` itself."""
    guests = GUESTS.get(named.id, ())
    return next((each for each in guests if each.guest and each.guest.sign(payload)), named)


def has_own_entry(
    adapter: Adapter,
    event: NativeEvent,
    root: str,
    is_user: bool,
    script: str | None,
    hooks: Sequence[str],
    host: str = "",
) -> bool:
    """Whether the guest's own hooks file makes this same call. When in doubt, the answer is no.

    The last three arguments are the runner's `--user`, its `--script`, and its operands.
    """
    if (guest := adapter.guest) is None or not root:
        return False
    path = os.path.join(root, os.path.expanduser(guest.user_file) if is_user else guest.file)
    protocol, _, script_event = (script or "").partition(":")
    if protocol == adapter.id:  # the guest runs a script of its own protocol without the runner
        files = guest.script_files(path) if guest.script_files else [path]
        commands = (each for file in files for each in guest.commands(file, script_event))
        return any(each.endswith(hooks[0]) for each in commands)
    twins = [each for each in adapter.installed(event.event) if each.constants == event.constants]
    for command in guest.commands(path, twins[0].name) if twins else ():
        with suppress(ValueError):
            words = shlex.split(command.partition(" hook_bridge ")[2])
            is_ours = words[:4] == ["--harness", adapter.id, "--event", twins[0].name]
            # An entry for a script ends with the script's command. Other entries end here.
            if is_ours and words[4:][-1:] == list(hooks):
                return True
    return False

"""Finds which harness really made a call, and whether that harness makes the same call twice.

A guest, such as Copilot or Grok, also runs the hooks in the settings of other harnesses, its
hosts. A call that says `--harness claude-code` may therefore come from a guest, which may reach
the same hooks through further entries too.
"""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from hook_bridge_runner._generated.adapters import GUESTS
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, Guest, NativeEvent
from hook_bridge_runner.harnesses.links import Json


def guests_of(host: str) -> list[Adapter]:
    """The other harnesses that run the settings of the one with this id."""
    return [ADAPTERS[each] for each in GUESTS.get(host, ())]


def true_caller(named: Adapter, payload: Json) -> Adapter:
    """The guest of `named` that sent `payload`, or else `named` itself."""
    guests = guests_of(named.id)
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
    """Whether the guest's own file, or that of a host before `host`, makes this same call.

    When in doubt, the answer is no. The last four arguments are the runner's `--user`, its
    `--script`, its operands and its `--harness`.
    """
    if (guest := adapter.guest) is None or not root:
        return False
    places = {adapter.id: (guest.file, guest.user_file), **guest.host_files}
    paths = {
        owner: os.path.join(root, os.path.expanduser(user_file) if is_user else file)
        for owner, (file, user_file) in places.items()
    }
    protocol, _, script_event = (script or "").partition(":")
    if protocol == adapter.id:  # the guest runs a script of its own protocol without the runner
        own = paths[adapter.id]
        files = guest.script_files(own) if guest.script_files else [own]
        commands = (each for file in files for each in guest.commands(file, script_event))
        if any(each.endswith(hooks[0]) for each in commands):
            return True
    if guest.time_field:  # `first_entry` settles the rest, whichever files the guest has loaded
        return False
    earlier = (adapter.id, *takewhile(lambda each: host and each != host, guest.of))
    return any(_has_entry(guest, ADAPTERS[each], paths[each], event, hooks) for each in earlier)


def _has_entry(
    guest: Guest, owner: Adapter, path: str, event: NativeEvent, hooks: Sequence[str]
) -> bool:
    twins = [each for each in owner.installed(event.event) if each.constants == event.constants]
    for command in guest.commands(path, twins[0].name) if twins else ():
        with suppress(ValueError):
            words = shlex.split(command.rpartition(" hook_bridge --harness ")[2])
            is_ours = words[:3] == [owner.id, "--event", twins[0].name]
            # An entry for a script ends with the script's command. Other entries end here.
            if is_ours and words[3:][-1:] == list(hooks):
                return True
    return False

"""The bridge hooks that a lock holds for one firing."""

import os

from hook_bridge import BoundaryError, wire
from hook_bridge.versions import require_contract
from hook_bridge_runner import folders, matchers
from hook_bridge_runner._generated.lock import Lock
from hook_bridge_runner.declared import DeclaredHook
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.firing import Firing


def read_lock(root: str) -> Lock:
    path = os.path.join(root, folders.LOCK)
    try:
        with open(path, "rb") as file:
            data = wire.parse(file.read(wire.MAX_BYTES + 1), path)
        require_contract(data.get("contract_version"), path)
        return wire.validate(Lock, data, path)
    except (OSError, BoundaryError) as error:
        way_out = "Tell the user to run `hook-bridge install`."
        raise Refusal(f"the lock cannot be read: {error}", way_out) from None


def hooks_for(lock: Lock, root: str, firing: Firing) -> list[DeclaredHook]:
    names = matchers.names_of(firing)
    return [
        DeclaredHook(hook.command, hook.timeout, hook.on_error, root)
        for hook in lock.hooks.get(firing.ctx.event, ())
        if hook.agents is None or firing.adapter.id in hook.agents
        if names is None or matchers.matches(hook.matcher, names)
    ]

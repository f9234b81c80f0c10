"""Finds the hooks in harnesses' files that the registry does not declare yet."""

from collections.abc import Sequence

from hook_bridge import EVENTS
from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.declaration import BRIDGE, Declaration
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.harness import Harness
from hook_bridge_registry.lift import lift
from hook_bridge_registry.reconcile import Survey, rows
from hook_bridge_registry.registry_file import RegistryFile
from hook_bridge_registry.render import render
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.locked import read_lock


def import_into(
    registry: RegistryFile, receipt: Receipt, harnesses: Sequence[Harness]
) -> list[Declaration]:
    """Declare the new hooks, and note their entries as adopted. Returns what is new.

    What the receipt knows is skipped, so a hook that was removed from the registry stays
    removed. A registry with no `hooks` at all gets everything back.
    """
    restore = not registry.has_hooks_key
    new = _from_lock(harnesses[0]) if restore and harnesses else []
    known = {each.identity for each in registry.hooks}
    surveys, sources = {}, set()
    for harness in harnesses:
        noted = receipt.harnesses.setdefault(harness.id, HarnessReceipt())
        surveys[harness] = Survey(harness.read({})[1], noted)
    # A script's own harness has the most of it, so wrapped entries come last.
    for wrapped in (False, True):
        for harness, survey in surveys.items():
            wanted = render(harness, [*registry.hooks, *new])
            rendered = {entry.key for each in wanted for entry in each.entries}
            edited = survey.edits([f for f in survey.unknown if f.entry.key not in rendered])
            candidates = [*survey.noted, *survey.unknown] if restore else survey.unknown
            adopted = []
            for found in candidates:
                lifted = lift(harness, found.entry)
                if lifted is None or bool(found.entry.call) != wrapped or found in edited:
                    continue
                if found.entry.key not in rendered and lifted.identity not in known:
                    known.add(lifted.identity)
                    new.append(lifted)
                    sources.add(str(found.file.path))
                if not wrapped and found not in survey.noted:
                    adopted.append(found.entry)
            noted = receipt.harnesses[harness.id]
            noted.adopted = [*noted.adopted, *rows(adopted)]
    if new:
        try:
            registry.add(new)
        except RegistryError as error:
            which = f"A hook in {' or '.join(sorted(sources)) or 'the lock'}"
            raise RegistryError(f"{which} cannot be imported. It would be: {error}") from None
    return new


def _from_lock(harness: Harness) -> list[Declaration]:
    try:
        lock = read_lock(str(harness.scope.root))
    except Refusal:
        return []
    declarations = []
    for event, hooks in lock.hooks.items():
        for hook in hooks:
            handler = {"type": "command", "command": hook.command, "protocol": BRIDGE}
            options = {"timeout": hook.timeout, "agents": hook.agents}
            options = {key: value for key, value in options.items() if value is not None}
            on_error = {"onError": "defer"} if hook.on_error == "defer" else {}
            key = EVENTS[event].registry_key
            declarations.append(Declaration(key, hook.matcher, handler | options | on_error))
    return declarations

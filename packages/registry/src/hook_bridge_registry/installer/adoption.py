"""Finds the hooks in harnesses' files that the registry does not declare yet."""

from collections.abc import Sequence

from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import Scope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.survey import Survey, entry_receipts
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_registry.translate.to_native import render
from hook_bridge_runner.project.registry import listed, parse


def import_into(
    registry: RegistryFile, receipt: Receipt, harnesses: Sequence[Harness]
) -> list[Declaration]:
    """Declare the new hooks, and note their entries as adopted. Returns what is new.

    What the receipt knows is skipped, so a hook that was removed from the registry stays
    removed. A registry with no `hooks` at all gets everything back.
    """
    restore = not registry.has_hooks_key
    new = _saved_bridge_hooks(harnesses[0].scope) if restore and harnesses else []
    known = {each.identity for each in registry.hooks}
    surveys, sources = {}, set()
    for harness in harnesses:
        noted = receipt.harnesses.setdefault(harness.id, HarnessReceipt())
        surveys[harness] = Survey(harness, harness.read({})[1], noted)
    # A script's own harness has the most of it, so wrapped entries come last.
    for wrapped in (False, True):
        for harness, survey in surveys.items():
            wanted = render(harness, [*registry.hooks, *new])
            rendered = {entry.key for each in wanted for entry in each.entries}
            edited = survey.edits([f for f in survey.unknown if f.entry.key not in rendered])
            candidates = [*survey.known, *survey.unknown] if restore else survey.unknown
            adopted = []
            for located in candidates:
                is_mangled = located.entry.calls_launcher and not located.entry.call
                declaration = None if is_mangled else to_declaration(harness, located.entry)
                if declaration is None or bool(located.entry.call) != wrapped or located in edited:
                    continue
                if located.entry.key not in rendered and declaration.identity not in known:
                    known.add(declaration.identity)
                    new.append(declaration)
                    sources.add(str(located.file.path))
                if not located.entry.calls_launcher and located not in survey.known:
                    adopted.append(located.entry)
            noted = receipt.harnesses[harness.id]
            noted.adopted = [*noted.adopted, *entry_receipts(adopted)]
    if new:
        try:
            registry.add(new)
        except RegistryError as error:
            which = f"A hook in {' or '.join(sorted(sources)) or 'the saved registry'}"
            raise RegistryError(f"{which} cannot be imported. It would be: {error}") from None
    return new


def _saved_bridge_hooks(scope: Scope) -> list[Declaration]:
    """Those of the registry's last valid version, if it is still installed. No entry names them."""
    text = scope.saved.text()
    if text is None or not scope.launcher.exists():
        return []
    return [
        Declaration(
            key, matcher, {k: v for k, v in handler.items() if k not in ("event", "matcher")}
        )
        for key, matcher, handler, _ in listed(parse(text))
        if handler.get("protocol") == BRIDGE
    ]

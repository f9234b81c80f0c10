"""Adopts the user's own entries: declares their hooks, and notes the entries in the receipt."""

from collections.abc import Sequence

from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.installer.survey import Survey, entry_receipts
from hook_bridge_registry.model import receipts
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_registry.translate.to_native import render
from hook_bridge_runner.project.registry import listed, parse


def import_into(
    registry: RegistryFile, receipt: Receipt, sources: Sequence[HarnessFiles]
) -> list[Declaration]:
    """Declare the new hooks, and note their entries as adopted. Returns the new hooks.

    An entry that the receipt knows is skipped, so a hook that was removed from the registry stays
    removed. A registry with no `hooks` key at all gets every hook back.
    """
    # The hooks in an administrator's file stay that harness's own.
    sources = [each for each in sources if not each.harness.scope.managed]
    restore = not registry.has_hooks_key
    new = _saved_bridge_hooks(sources[0].harness.scope) if restore and sources else []
    known = {each.identity for each in registry.hooks}
    surveys, paths = {}, set()
    for files in sources:
        notes = receipt.harnesses.setdefault(files.harness.id, HarnessReceipt())
        surveys[files.harness] = Survey(files, notes)
    # A script's entry in its own harness has the most fields, so wrapped entries come last.
    for wrapped in (False, True):
        for harness, survey in surveys.items():
            if not (candidates := [*survey.known, *survey.unknown] if restore else survey.unknown):
                continue
            renderings = render(harness, [*registry.hooks, *new])
            rendered = {entry.key for each in renderings for entry in each.entries}
            edited = survey.edits([f for f in survey.unknown if f.entry.key not in rendered])
            adopted = []
            for located in candidates:
                is_mangled = located.entry.calls_launcher and not located.entry.call
                declaration = None if is_mangled else to_declaration(harness, located.entry)
                if declaration is None or bool(located.entry.call) != wrapped or located in edited:
                    continue
                if located.entry.key not in rendered and declaration.identity not in known:
                    known.add(declaration.identity)
                    new.append(declaration)
                    paths.add(str(located.file.path))
                if not located.entry.calls_launcher and located not in survey.known:
                    adopted.append(located.entry)
            notes = receipt.harnesses[harness.id]
            notes.adopted = [*notes.adopted, *entry_receipts(adopted)]
    if new:
        try:
            registry.add(new)
        except RegistryError as error:
            which = f"A hook in {' or '.join(sorted(paths)) or 'the saved registry'}"
            raise RegistryError(f"{which} cannot be imported. It would be: {error}") from None
    return new


def _saved_bridge_hooks(scope: InstallScope) -> list[Declaration]:
    """The bridge hooks of the registry's last valid version, if that version is still installed.

    No entry names a bridge hook, so these cannot be imported from a harness's file.
    """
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


def note_removal(scope: InstallScope, hooks: list[Declaration]) -> list[atomic.Change]:
    """Note in the receipt that the user's own entries for these hooks are meant to go."""
    receipt, identities = receipts.read_receipt(scope.receipt), {each.identity for each in hooks}
    before = receipt.model_copy(deep=True)
    for harness in Harness.known(list(receipt.harnesses), scope):
        for row in receipt.harnesses[harness.id].adopted:
            hook = to_declaration(harness, NativeEntry(row.event, row.matcher, row.handler))
            row.removed |= hook is not None and hook.identity in identities
    if receipt == before:
        return []
    return [atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses))]

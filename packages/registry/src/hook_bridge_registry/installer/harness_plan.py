"""Plans one harness's part of an install or an uninstall."""

import json
from pathlib import Path

from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses import windows_shells
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry, UndoNotes
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.installer import local_copy, on_windows
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.installer.reconcile import Reconciliation
from hook_bridge_registry.installer.survey import entry_receipts, wrapped_digests
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.model.remarks import Remark, plain, remark
from hook_bridge_registry.translate.to_native import render
from hook_bridge_runner.harnesses.links import Json


def plan_harness(
    plan: Plan,
    files: HarnessFiles,
    registry: RegistryFile | None,
    receipt: Receipt,
    journal: Receipt,
) -> list[Change]:
    """Update `plan`, `receipt` and `journal` for one harness, and return its files' changes.

    With no `registry`, our entries are taken out of the harness.
    """
    harness, undo_notes = files.harness, files.undo_notes
    old = receipt.harnesses.pop(harness.id, HarnessReceipt())
    renderings = render(harness, registry.hooks, registry.events_in_use()) if registry else []
    groups = [hook.group for hook in plan.hooks if hook.group]
    result = Reconciliation(files, renderings, old, groups, keep_adopted=registry is None)
    written, adopted, edited = (
        result.matching.written,
        result.matching.adopted,
        result.matching.edited,
    )
    if files.required:
        file, settings = files.required
        for setting in settings.items():
            (file.require if registry else file.release)(*setting)
    journal.harnesses[harness.id] = HarnessReceipt(
        written=[*old.written, *entry_receipts(written, pending=True)],
        wrapped=sorted({*old.wrapped, *wrapped_digests(written)}),
        adopted=[*old.adopted, *entry_receipts(adopted, pending=True)],
        made=old.made | undo_notes,
    )
    changes = [each.change() for each in files.all]
    plan.leftover_folders += _folders(changes[0], undo_notes)
    if registry or edited:
        receipt.harnesses[harness.id] = HarnessReceipt(
            written=entry_receipts(written),
            wrapped=wrapped_digests(written),
            adopted=entry_receipts(adopted),
            made=undo_notes,
        )
    local = local_copy.plan(harness, written if registry else [])
    plan.local_changes += atomic.effective(local.changes)
    plan.leftover_folders += local.folders

    plan.harnesses[harness.id] = result
    if registry:
        plan.remarks += [warning for each in files.all for warning in each.warnings]
        plan.faults += on_windows.faults(harness, written)
    distinct = {str(each): each for each in result.warnings}.values()
    plan.remarks += [each.about(harness.title) for each in distinct]
    plan.conflict_remarks += [_conflict(harness.scope, each) for each in (*edited, *local.edited)]
    if harness.scope.managed:  # a harness trusts those entries unasked
        if registry and harness.way_round and atomic.effective(changes):
            plan.remarks.append(plain(harness.way_round))
        return changes
    # Taking our entries out can move the user's entries, which then need trust again.
    unused = windows_shells.unused_field(harness.config)
    moved = harness.config.trusts_by_position and _moves_groups(changes[0], unused)
    step = harness.config.next_step
    if harness.scope.user and harness.config.user_next_step is not None:
        step = harness.config.user_next_step
    if atomic.effective(changes) and step and (registry or moved):
        again = "Its entries have changed, so it must trust them again. "
        again *= moved or (harness.config.trusts_by_text and result.has_replaced)
        plan.next_steps.append(f"{harness.title}: {again}{step}")
    return changes


def _moves_groups(change: Change, unused_field: str | None) -> bool:
    if not (change.before and change.after) or len(merge_conflicts.sides(change.before)) > 1:
        return False
    before, after = (
        _without(unused_field, atomic.parse_json(change.path, text).root.value.get("hooks") or {})
        for text in (change.before, change.after)
    )
    lists = ((event, groups) for event, groups in after.items() if isinstance(groups, list))
    return any(before.get(event, [])[: len(groups)] != groups for event, groups in lists)


def _without(key: str | None, hooks: Json) -> Json:
    def drop(found: Json) -> Json:
        return {name: value for name, value in found.items() if name != key}

    return dict(json.loads(json.dumps(hooks), object_hook=drop))


def _folders(change: Change, undo_notes: UndoNotes) -> list[Path]:
    """The folders that we created for a file that is now removed, the innermost first."""
    if change.after is not None:
        return []
    levels = [key for key in undo_notes if key.startswith("folder")]
    for key in levels:
        del undo_notes[key]
    return list(change.path.parents[: len(levels)])


def _conflict(scope: InstallScope, located: LocatedEntry) -> Remark:
    text = (
        "{file}: {hook} was edited by hand, and is left as it is. "
        "Delete it there to have agnos.json's version, or make the same edit in agnos.json."
    )
    return remark(text, located.entry, file=scope.name(located.file.path))

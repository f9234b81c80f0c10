"""Works out every change that an install or an uninstall needs, before any is made."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.files.scope import Scope
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer import local_copy
from hook_bridge_registry.installer.adoption import import_into
from hook_bridge_registry.installer.reconcile import Reconciliation
from hook_bridge_registry.installer.survey import entry_receipts, wrapped_digests
from hook_bridge_registry.launcher import posix
from hook_bridge_registry.model import receipts
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.entries import LocatedEntry
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.translate.to_native import render
from hook_bridge_runner.harnesses import ADAPTERS

_ATTRIBUTES = "# Written by hook-bridge: a shell cannot read CRLF.\nlaunch* text eol=lf\n"


@dataclass
class Plan:
    scope: Scope
    changes: list[Change] = field(default_factory=list)
    """To the files that are shared, in a safe order."""
    local_changes: list[Change] = field(default_factory=list)
    """To this clone's git-ignored files."""
    backups: list[Change] = field(default_factory=list)
    """Keeps, outside the project, each entry of the user's own that is about to be overwritten."""
    imported: list[Declaration] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    """Entries that were edited by hand, and so were left alone."""
    next_steps: list[str] = field(default_factory=list)
    harnesses: dict[str, Reconciliation] = field(default_factory=dict, repr=False)
    hooks: list[Declaration] = field(default_factory=list, repr=False)
    bridged: set[tuple[str, str | None]] = field(default_factory=set, repr=False)
    """Each harness and event of the Contract that has a bridge hook."""
    journal: Change | None = field(default=None, repr=False)
    """The receipt while the work is under way: it knows the old entries and the new."""
    leftover_folders: list[Path] = field(default_factory=list, repr=False)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the harnesses already have what the registry says."""
        changes = [each for each in self.changes if each.path != self.scope.receipt]
        return not changes and not self.conflicts

    def apply(self) -> None:
        """In an order that lets the next run complete one that was killed at any point."""
        receipt = self.scope.receipt
        steps = [*self.local_changes, *self.changes]
        if self.journal and not self.is_up_to_date:
            final = next((c.after for c in steps if c.path == receipt), self.journal.before)
            steps = [
                *(each for each in self.changes if each.path == self.scope.registry),
                self.journal,
                *(each for each in self.changes if each.path not in (receipt, self.scope.registry)),
                *self.local_changes,
                Change(receipt, self.journal.after, final),
            ]
        atomic.apply(_real([*self.backups, *steps]))
        for folder in self.leftover_folders:
            with suppress(OSError):
                folder.rmdir()


def _real(changes: list[Change]) -> list[Change]:
    return [each for each in changes if each.before != each.after]


def plan_install(scope: Scope) -> Plan:
    registry, receipt = RegistryFile(scope.registry), receipts.read_receipt(scope.receipt)
    plan = Plan(scope)
    active = Harness.known(registry.agents, scope)
    named = {agent for each in registry.hooks for agent in each.handler.get("agents") or ()}
    for agent in sorted({*registry.agents, *named} - set(ADAPTERS)):
        plan.warnings.append(f"{agent!r} is skipped: the harnesses are {', '.join(ADAPTERS)}.")
    if not active:
        plan.warnings.append("`agents` names no harness: add one with `hook-bridge init --agents`.")
    plan.imported = import_into(
        registry, receipt, [h for h in active if h.id not in receipt.harnesses]
    )

    plan.hooks = registry.hooks
    plan.bridged = {
        (harness.id, EVENT_OF_KEY.get(hook.event))
        for hook in registry.hooks
        for harness in active
        if hook.protocol == BRIDGE and hook.goes_to(harness.id)
    }
    journal = receipt.model_copy(deep=True)
    natives = []
    for harness in Harness.known([*registry.agents, *receipt.harnesses], scope):
        is_active = harness.id in registry.agents
        natives += _reconcile(plan, harness, registry if is_active else None, receipt, journal)
    _refuse_shared_files(natives)
    plan.journal = atomic.change(scope.receipt, receipts.receipt_text(journal.harnesses))
    _back_up(plan)
    launcher = atomic.change(scope.launcher, posix.text(user=scope.user))
    ours = [*(atomic.change(path, _ATTRIBUTES) for path in _attributes(scope)), launcher]
    done = atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses))
    plan.changes = _real([registry.change(), *ours, *natives, *_retired(plan), done])
    return plan


def plan_uninstall(scope: Scope) -> Plan:
    receipt = receipts.read_receipt(scope.receipt)
    plan = Plan(scope)
    agents = list(receipt.harnesses)
    with suppress(RegistryError):  # a broken registry must not stand in the way out
        registry = RegistryFile(scope.registry)
        agents, plan.hooks = agents + registry.agents, registry.hooks
    natives = []
    for harness in Harness.known(agents, scope):
        natives += _reconcile(plan, harness, None, receipt, receipt.model_copy(deep=True))
    if plan.conflicts:  # an edited entry is left, and must not find its launcher gone
        ours = [atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses))]
    else:
        paths = [scope.launcher, *_attributes(scope), scope.receipt]
        ours = [*_retired(plan), *(atomic.change(path, None) for path in paths)]
        plan.leftover_folders.append(scope.launcher.parent)
    plan.changes = _real([*natives, *ours])
    return plan


def _reconcile(
    plan: Plan, harness: Harness, registry: RegistryFile | None, receipt: Receipt, journal: Receipt
) -> list[Change]:
    """Update `receipt` and `journal` for one harness. With no registry, take our entries out."""
    old = receipt.harnesses.pop(harness.id, HarnessReceipt())
    undo_notes = dict(old.made)
    own, natives = harness.read(undo_notes, leave_gaps=registry is not None)
    wanted = render(harness, registry.hooks, recording=registry.is_recording) if registry else []
    groups = [hook.group for hook in plan.hooks if hook.group]
    result = Reconciliation(
        harness, own, natives, wanted, old, groups, keep_adopted=registry is None
    )
    journal.harnesses[harness.id] = HarnessReceipt(
        written=[*old.written, *entry_receipts(result.written, pending=True)],
        wrapped=sorted({*old.wrapped, *wrapped_digests(result.written)}),
        adopted=[*old.adopted, *entry_receipts(result.adopted, pending=True)],
        made=old.made | undo_notes,
    )
    changes = [each.change() for each in natives]
    plan.leftover_folders += _folders(changes[0], undo_notes)
    if registry or result.edited:
        noted = HarnessReceipt(
            written=entry_receipts(result.written),
            wrapped=wrapped_digests(result.written),
            adopted=entry_receipts(result.adopted),
            made=undo_notes,
        )
        receipt.harnesses[harness.id] = noted
    local = local_copy.plan(harness, result.written if registry else [])
    plan.local_changes += _real(local.changes)
    plan.leftover_folders += local.folders

    plan.harnesses[harness.id] = result
    if registry:
        plan.warnings += [line for each in natives for line in each.warnings]
    plan.warnings += [f"{harness.title}: {line}" for line in dict.fromkeys(result.warnings)]
    plan.conflicts += [_conflict(harness.scope, each) for each in (*result.edited, *local.edited)]
    # Taking our entries out can move the user's, which then need trust again.
    moved = harness.config.trusts_by_position and _moves_groups(changes[0])
    if _real(changes) and harness.config.next_step and (registry or moved):
        again = "Its entries have changed, so it must trust them again. "
        again *= harness.config.trusts_by_position and (moved or result.has_replaced)
        plan.next_steps.append(f"{harness.title}: {again}{harness.config.next_step}")
    return changes


def _moves_groups(change: Change) -> bool:
    if not (change.before and change.after) or len(merge_conflicts.sides(change.before)) > 1:
        return False
    before, after = (
        atomic.parse_json(change.path, text).root.value.get("hooks") or {}
        for text in (change.before, change.after)
    )
    lists = ((event, groups) for event, groups in after.items() if isinstance(groups, list))
    return any(before.get(event, [])[: len(groups)] != groups for event, groups in lists)


def _folders(change: Change, undo_notes: dict[str, str | None]) -> list[Path]:
    """The folders that we made for a file which now goes, the innermost first."""
    if change.after is not None:
        return []
    levels = [key for key in undo_notes if key.startswith("folder")]
    for key in levels:
        del undo_notes[key]
    return list(change.path.parents[: len(levels)])


def _conflict(scope: Scope, located: LocatedEntry) -> str:
    return (
        f"{scope.name(located.file.path)}: {located.entry} was edited by hand, and is left as it "
        "is. Delete it there to have agnos.json's version, or make the same edit in agnos.json."
    )


def _refuse_shared_files(changes: list[Change]) -> None:
    seen: dict[str, Path] = {}
    for each in changes:
        if (other := seen.setdefault(os.path.realpath(each.path), each.path)) != each.path:
            cause = "two harnesses cannot share their entries. Replace the link with a copy."
            raise RegistryError(f"{each.path}: it is the same file as {other}, and {cause}")


def _back_up(plan: Plan) -> None:
    lines = [
        json.dumps({"harness": name, "event": e.event, "matcher": e.matcher, **e.handler}) + "\n"
        for name, result in plan.harnesses.items()
        for e in result.overwritten
    ]
    if lines:
        before = atomic.read_text(path := Path(plan.scope.saved.folder, "overwritten.jsonl"))
        plan.backups.append(Change(path, before, (before or "") + "".join(lines)))


def _retired(plan: Plan) -> list[Change]:
    """Takes out the files that only an install with a receipt of format 1 has."""
    folder = plan.scope.launcher.parent
    launchers = [] if plan.conflicts else sorted(folder.glob("launch-" + "[0-9a-f]" * 8))
    return [atomic.change(path, None) for path in (folder / "hooks.lock.json", *launchers)]


def _attributes(scope: Scope) -> list[Path]:
    """Our `.gitattributes`, unless the user has one there."""
    path = scope.root / ".agnos/.gitattributes"
    text = (atomic.read_text(path) or _ATTRIBUTES).replace("\r\n", "\n")
    return [path] if text == _ATTRIBUTES else []

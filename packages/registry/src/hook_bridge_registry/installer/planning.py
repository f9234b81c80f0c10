"""Works out every change that an install or an uninstall needs, before any is made."""

import json
import os
from contextlib import suppress
from pathlib import Path

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.files.scope import SCHEMA, InstallScope
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.installer import launcher_files
from hook_bridge_registry.installer.adoption import import_into
from hook_bridge_registry.installer.harness_plan import plan_harness
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model import receipts
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.model.remarks import plain
from hook_bridge_runner.harnesses import ADAPTERS


def plan_install(scope: InstallScope, registry: RegistryFile) -> Plan:
    """Plan an install. `registry` gains, in memory, the hooks of each newly named harness."""
    plan, receipt = Plan(scope), receipts.read_receipt(scope.receipt)
    named = {agent for each in registry.hooks for agent in each.handler.get("agents") or ()}
    for agent in sorted({*registry.agents, *named} - set(ADAPTERS)):
        plan.remarks.append(
            plain(f"{agent!r} is skipped: the harnesses are {', '.join(ADAPTERS)}.")
        )
    for agent in (each for each in ADAPTERS if each in registry.agents):
        if not scope.reaches(CONFIGS[agent]):
            text = (
                f"{ADAPTERS[agent].title} runs no project's hooks, so none of these hold there. "
                f"Guard it with `hook-bridge protect --user --agents {agent}`."
            )
            plan.remarks.append(plain(text, "user-only"))
    if ADAPTERS.keys().isdisjoint(registry.agents):
        text = "`agents` names no harness: add one with `hook-bridge init --agents`."
        plan.remarks.append(plain(text))
    all_files = [
        _read(harness, receipt, is_active=harness.id in registry.agents)
        for harness in Harness.known([*registry.agents, *receipt.harnesses], scope)
    ]
    new = [files for files in all_files if files.harness.id not in receipt.harnesses]
    plan.imported = import_into(registry, receipt, new)

    plan.hooks, plan.pack_hooks = registry.hooks, registry.pack_hooks
    journal = receipt.model_copy(deep=True)
    natives = []
    for files in all_files:
        is_active = files.harness.id in registry.agents
        natives += plan_harness(plan, files, registry if is_active else None, receipt, journal)
    _refuse_shared_files(natives)
    plan.journal = atomic.change(scope.receipt, receipts.receipt_text(journal.harnesses))
    _back_up(plan)
    launcher = launcher_files.write(scope)
    if registry.schema == SCHEMA:
        launcher += launcher_files.schema(scope)
    retired = launcher_files.remove_retired(scope, keep_launchers=bool(plan.conflicts))
    done = atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses))
    plan.changes = atomic.effective([registry.change(), *launcher, *natives, *retired, done])
    return plan


def plan_uninstall(scope: InstallScope) -> Plan:
    receipt = receipts.read_receipt(scope.receipt)
    plan = Plan(scope)
    agents = list(receipt.harnesses)
    with suppress(RegistryError):  # a broken registry must not prevent an uninstall
        registry = RegistryFile(scope.registry)
        agents, plan.hooks = agents + registry.agents, registry.hooks
    natives = []
    for harness in Harness.known(agents, scope):
        files = _read(harness, receipt, is_active=False)
        natives += plan_harness(plan, files, None, receipt, receipt.model_copy(deep=True))
    # An entry that was edited by hand stays, and so must its launcher.
    if plan.conflicts:
        ours = [atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses))]
    else:
        ours = [*launcher_files.remove_retired(scope), *launcher_files.remove(scope)]
        ours.append(atomic.change(scope.receipt, None))
        plan.leftover_folders.append(scope.launcher.parent)
    plan.changes = atomic.effective([*natives, *ours])
    return plan


def _read(harness: Harness, receipt: Receipt, *, is_active: bool) -> HarnessFiles:
    notes = receipt.harnesses.get(harness.id, HarnessReceipt())
    return harness.read(notes.made, leave_gaps=is_active)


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

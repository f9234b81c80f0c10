"""The work ledger: what agents, and a project's own commands, are doing."""

from importlib import import_module
from typing import TYPE_CHECKING

from hook_bridge.versions import require_contract
from hook_bridge_work._generated.records import (
    Call,
    Change,
    ChangedFile,
    HookResult,
    Latency,
    RuleResult,
    RuleStats,
    Session,
    Stats,
    Step,
)
from hook_bridge_work._generated.version import CONTRACT_VERSION
from hook_bridge_work.errors import WorkError

if TYPE_CHECKING:
    from hook_bridge_work.entry_points.active import ActiveWork
    from hook_bridge_work.entry_points.nesting import current
    from hook_bridge_work.entry_points.scopes import Scope, preflight, session, step
    from hook_bridge_work.entry_points.starting import start_session, start_step
    from hook_bridge_work.record.classifier import Classification, classify
    from hook_bridge_work.store.ledger import Ledger
else:

    def __getattr__(name: str) -> object:
        """Imported on first use: a reader of the ledger needs none of what writers do."""
        if name not in __all__:
            raise AttributeError(name)
        writers = (f"entry_points.{each}" for each in ("active", "nesting", "starting", "scopes"))
        modules = ("store.ledger", "record.classifier", *writers)
        found = (vars(import_module(f"{__name__}.{each}")) for each in modules)
        return next(each[name] for each in found if name in each)


__all__ = [
    "ActiveWork",
    "Call",
    "Change",
    "ChangedFile",
    "Classification",
    "HookResult",
    "Latency",
    "Ledger",
    "RuleResult",
    "RuleStats",
    "Scope",
    "Session",
    "Stats",
    "Step",
    "WorkError",
    "classify",
    "current",
    "preflight",
    "session",
    "start_session",
    "start_step",
    "step",
]

require_contract(CONTRACT_VERSION, "hook-bridge-work")

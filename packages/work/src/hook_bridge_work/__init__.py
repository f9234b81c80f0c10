"""The work ledger: what agents, and a project's own commands, are doing."""

from importlib import import_module
from typing import TYPE_CHECKING

from hook_bridge.versions import require_contract
from hook_bridge_work._generated.records import HookResult, Session, Step
from hook_bridge_work._generated.version import CONTRACT_VERSION
from hook_bridge_work.errors import WorkError

if TYPE_CHECKING:
    from hook_bridge_work.active import ActiveWork
    from hook_bridge_work.classifier import Classification, classify
    from hook_bridge_work.ledger import Ledger
    from hook_bridge_work.nesting import current
    from hook_bridge_work.scopes import Scope, preflight, session, step
    from hook_bridge_work.starting import start_session, start_step
else:

    def __getattr__(name: str) -> object:
        """Imported on first use: a reader of the ledger needs none of what writers do."""
        if name not in __all__:
            raise AttributeError(name)
        modules = ("ledger", "classifier", "active", "nesting", "starting", "scopes")
        found = (vars(import_module(f"{__name__}.{each}")) for each in modules)
        return next(each[name] for each in found if name in each)


__all__ = [
    "ActiveWork",
    "Classification",
    "HookResult",
    "Ledger",
    "Scope",
    "Session",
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

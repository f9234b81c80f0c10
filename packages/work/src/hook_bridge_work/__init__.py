"""The work ledger: what agents, and a project's own commands, are doing."""

from hook_bridge.versions import require_contract
from hook_bridge_work._generated.records import HookResult, Session, Step
from hook_bridge_work._generated.version import CONTRACT_VERSION
from hook_bridge_work.classifier import Classification, classify
from hook_bridge_work.errors import WorkError
from hook_bridge_work.ledger import Ledger

__all__ = ["Classification", "HookResult", "Ledger", "Session", "Step", "WorkError", "classify"]

require_contract(CONTRACT_VERSION, "hook-bridge-work")

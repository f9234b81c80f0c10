"""Declare hooks once in `agnos.json`, and install them into every harness."""

from hook_bridge.versions import require_contract
from hook_bridge_registry._generated.version import CONTRACT_VERSION
from hook_bridge_registry.api import (
    Imported,
    Protected,
    add_hook,
    extend,
    import_hooks,
    init,
    install,
    list_hooks,
    policies,
    protect,
    remove_hooks,
    uninstall,
    update,
)
from hook_bridge_registry.checks.doctor import doctor
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.installer.pinning import Pinned
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.findings import Finding

require_contract(CONTRACT_VERSION, "hook-bridge-registry")

__all__ = [
    "Declaration",
    "Finding",
    "Imported",
    "Pinned",
    "Plan",
    "Protected",
    "RegistryError",
    "add_hook",
    "doctor",
    "extend",
    "import_hooks",
    "init",
    "install",
    "list_hooks",
    "policies",
    "protect",
    "remove_hooks",
    "uninstall",
    "update",
]

"""Declare hooks once in `agnos.json`, and install them into every harness."""

from importlib import import_module
from typing import TYPE_CHECKING

from hook_bridge.versions import require_contract
from hook_bridge_registry._generated.version import CONTRACT_VERSION
from hook_bridge_registry.errors import RegistryError

if TYPE_CHECKING:
    from hook_bridge_registry.api import (
        Imported,
        Protected,
        add_hook,
        extend,
        import_hooks,
        init,
        install,
        protect,
        remove_hooks,
        uninstall,
        update,
    )
    from hook_bridge_registry.checks.doctor import doctor
    from hook_bridge_registry.installer.pinning import Pinned
    from hook_bridge_registry.installer.plan import Plan
    from hook_bridge_registry.model.declaration import Declaration
    from hook_bridge_registry.model.findings import Finding
    from hook_bridge_registry.model.reading import list_hooks, policies
else:

    def __getattr__(name: str) -> object:
        """Imported on first use: a reader of the registry needs none of the installer."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = ("model.reading", "api", "checks.doctor")
        found = (vars(import_module(f"{__name__}.{each}")) for each in modules)
        return next(each[name] for each in found if name in each)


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

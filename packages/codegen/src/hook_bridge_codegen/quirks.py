"""Finds the hand-written quirks that a mapping names, in the runner's source."""

from importlib import import_module
from importlib.util import find_spec

from hook_bridge_codegen.contract import ContractError, Json, module_name

PACKAGE = "hook_bridge_runner.harnesses.quirks"


def own_module(harness: str) -> str | None:
    """The name of the harness's module of quirks, if it has one."""
    name = module_name(harness)
    return name if find_spec(f"{PACKAGE}.{name}") else None


def owner(mapping: Json) -> str:
    """The harness whose quirks a mapping names: itself, unless it is a fork with none."""
    harness: str = mapping["id"]
    return harness if own_module(harness) else mapping.get("fork_of", harness)


def reference(harness: str, name: str, kind: type | None = None) -> str:
    """The quirk as `module.name`, from the harness's own module or else from `shared`.

    `kind` is the quirk's class, if it is no function.
    """
    for module in filter(None, (own_module(harness), "shared")):
        found = getattr(import_module(f"{PACKAGE}.{module}"), name, None)
        if isinstance(found, kind) if kind else callable(found):
            return f"{module}.{name}"
    what = kind.__name__.lower() if kind else "function"
    raise ContractError(
        f"harnesses/{harness}/mapping.json: there is no {what} "
        f"{name} in the runner's harnesses/quirks/{module_name(harness)}.py or shared.py"
    )

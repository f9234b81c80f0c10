"""Finds the hand-written quirks that a mapping names, in the runner's source."""

from importlib import import_module
from importlib.util import find_spec

from hook_bridge_codegen.contract import ContractError, module_name
from hook_bridge_runner.harnesses.links import Codec

PACKAGE = "hook_bridge_runner.harnesses.quirks"


def own_module(harness: str) -> str | None:
    """The name of the harness's module of quirks, if it has one."""
    name = module_name(harness)
    return name if find_spec(f"{PACKAGE}.{name}") else None


def reference(harness: str, name: str, *, is_codec: bool = False) -> str:
    """The quirk as `module.name`, from the harness's own module or else from `shared`."""
    for module in filter(None, (own_module(harness), "shared")):
        found = getattr(import_module(f"{PACKAGE}.{module}"), name, None)
        if isinstance(found, Codec) if is_codec else callable(found):
            return f"{module}.{name}"
    raise ContractError(
        f"harnesses/{harness}/mapping.json: there is no {'codec' if is_codec else 'function'} "
        f"{name} in the runner's harnesses/quirks/{module_name(harness)}.py or shared.py"
    )

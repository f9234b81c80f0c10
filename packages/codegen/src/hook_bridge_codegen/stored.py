"""The generated models of the files that we read and write, and each harness's config facts."""

from hook_bridge_codegen.contract import Contract, ContractError
from hook_bridge_codegen.models import run_datamodel_codegen


def models(contract: Contract, *schemas: str) -> str:
    return run_datamodel_codegen(
        contract.bundle(*schemas),
        "--base-class=hook_bridge_runner.system.stored_model.StoredModel",
        "--snake-case-field",
        "--collapse-root-models",
    )


def registry_keys(contract: Contract) -> str:
    """The registry's name for each event, for code that must work without the SDK."""
    keys = {event: contract.event(event)["registry_key"] for event in contract.contexts}
    return f"REGISTRY_KEYS = {keys!r}"


def setting_keys(contract: Contract) -> str:
    """The keys that may stand in `hookBridge`, for code that has no other need of the models."""
    schemas = contract.bundle("registry", "work", "policy")
    return f"""
POLICY_KEYS = {tuple(schemas["PolicySettings"]["properties"])!r}
OTHER_KEYS = {tuple(schemas["Settings"]["properties"])!r}
"""


def configs(contract: Contract) -> str:
    facts = {
        harness: {key: value for key, value in config.items() if key != "$schema"}
        for harness, config in contract.of_harnesses("config").items()
    }
    for harness, each in facts.items():
        if (each.get("shape") == "plugin") != ("plugin" in each):
            raise ContractError(f"{harness}: the shape `plugin` and the key `plugin` go together")
    rows = "".join(
        f"{harness!r}: Config.model_validate({each!r})," for harness, each in facts.items()
    )
    return f"""
from hook_bridge_registry._generated.config import Config

CONFIGS = {{{rows}}}
"""

"""Checks a registry's packs: that each can be used, and that its hooks would run."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hook_bridge_registry.checks import of_hooks
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model import pack_changes
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.translate.to_native import warn_of_packs


def check(registry: RegistryFile, harnesses: Sequence[Harness]) -> Iterator[Problem]:
    """A pack that is missing is fetched, as on an event. A damaged one is only reported."""
    registry.fetch_packs()
    for cause in registry.pack_faults():
        yield fault("pack", cause, "Until then, tool calls are denied.")
    for message, fix in pack_changes.doubts(registry.policy):
        yield warning("pack-pin", message, fix)
    hooks = registry.pack_hooks
    for pack in dict.fromkeys(each.pack for each in hooks if each.pack):
        fix = f"Mend that in the pack {pack.pin}, then run `hook-bridge update`."
        own = [each for each in hooks if each.pack is pack]
        problems = of_hooks.check(InstallScope(Path(pack.cached.files)), own, registry.agents)
        yield from (each._replace(fix=fix) for each in problems)
    for harness in harnesses:
        for each in warn_of_packs(harness, hooks):
            yield warning("dropped", each, "Change the hook in its pack.")

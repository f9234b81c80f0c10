"""Checks what only the administrator's registry needs: who can write it, and who can read it."""

from collections.abc import Iterator

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer import managed_files
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.model.remarks import plain


def check(scope: InstallScope, registry: RegistryFile) -> Iterator[Problem]:
    try:
        managed_files.check(scope, registry)
    except RegistryError as error:
        yield fault("unsafe", str(error), "Then run `hook-bridge install`.")
        return
    for message in managed_files.unreadable(scope, registry):
        yield warning("closed", message, "Move what they need out of it, or open it to them.")
    for harness in Harness.known(registry.agents, scope):
        if harness.way_round:
            yield Problem("note", "way-round", plain(harness.way_round), "")

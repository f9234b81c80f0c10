"""The functions behind the commands that only read a registry. They need none of the installer."""

import os

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import Folder, InstallScope
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.project import in_force, pauses
from hook_bridge_runner.system import folders


def list_hooks(
    folder: Folder = ".", *, user: bool = False, managed: bool = False
) -> list[Declaration]:
    return RegistryFile(InstallScope.find(folder, user, managed).registry, trust_saved=True).hooks


def policies(
    folder: Folder = ".", *, user: bool = False, managed: bool = False, even_if_faulty: bool = False
) -> list[Policy]:
    """The policies that judge in `folder`: the project's, and any installed for all projects.

    Raises RegistryError if there is none, or for any fault in one. With `even_if_faulty`, each is
    read as the runner would on an event.
    """
    own = InstallScope.find(folder, user=True)
    project = InstallScope.find(folder)
    asked = InstallScope.find(folder, user, managed)
    scopes = [project] * (
        asked.is_project and project.registry.exists() and project.root != own.root
    )
    scopes += [own] * (not managed and own.registry.exists() and (user or own.launcher.exists()))
    is_managed = not user and os.path.exists(os.path.join(folders.MANAGED, folders.RECEIPT))
    is_managed |= asked.managed and asked.registry.exists()
    if not scopes and not is_managed:
        command = f"hook-bridge protect{asked.flag}"
        raise RegistryError(f"There is no {asked.registry}. Start one with `{command}`.")
    paused = list(pauses.read(str(project.root)))
    found = []
    for scope in scopes:
        if not even_if_faulty:
            RegistryFile(scope.registry, trust_saved=True).check_policy()
        try:
            read = in_force.read(scope.saved.root)
        except Refusal as refusal:
            raise RegistryError(str(refusal)) from None
        found += [Policy(read.values, read.root, paused)] if read else []
    return [*found, _managed_policy()] if is_managed else found


def _managed_policy() -> Policy:
    from hook_bridge_runner.policy import managed  # needs pydantic

    try:
        return managed.read()
    except Refusal as refusal:
        raise RegistryError(str(refusal)) from None

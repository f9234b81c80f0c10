"""Reads the settings by which a project, a user or an administrator turns a harness's hooks off."""

import os
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry._generated.config import Switch
from hook_bridge_registry.checks.settings import strongest
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_runner.system.folders import SYSTEM


def check(harness: Harness) -> Iterator[Problem]:
    for switch in harness.config.switches:
        places = settings_files(harness, switch)
        if harness.scope.managed:  # only the administrator's own switch for all hooks counts
            if switch.off_if_listed or switch.effect != Switch.model_fields["effect"].default:
                continue
            places = {path: name for path, name in places.items() if name.startswith("@/")}
        path, value = strongest(list(places), switch.path)
        is_listed = isinstance(value, list) and switch.off_if_listed in value
        if path and (value is switch.off or is_listed):
            message = f"{harness.title}: `{switch.path}` in {path} {switch.effect}."
            is_admins = places[path].startswith("@/")
            fix = "Ask your administrator to remove it." if is_admins else "Remove that setting."
            yield fault("switched-off", message, fix)


def settings_files(harness: Harness, switch: Switch) -> dict[Path, str]:
    """The files that may set a switch, the strongest first, each with its name in the config."""
    folders = {"~": user_folder(harness.config), "@": Path(switch.admin_folders.get(SYSTEM, ""))}
    found: dict[Path, str] = {}
    for name in switch.files:
        mark, _, rest = name.partition("/")
        if moved := os.environ.get(switch.moved_by.get(name, "")):
            paths, folders[mark] = [Path(moved)], Path(moved).parent
        elif mark == "@" and folders[mark] == Path():  # it has no such folder on this system
            paths = []
        elif mark not in folders:
            paths = [harness.scope.root / name]
        elif "*" in rest:
            paths = sorted(folders[mark].glob(rest), reverse=True)
        else:
            paths = [folders[mark] / rest]
        found |= dict.fromkeys(paths, name)
    return found

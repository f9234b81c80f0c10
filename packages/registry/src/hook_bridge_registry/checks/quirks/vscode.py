"""Reads the settings that turn VS Code's hooks off."""

import os
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_guards.hooks.editor_settings import hook_settings
from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_runner.system.folders import SYSTEM


def _users_settings() -> Path:
    variable, usual = {
        "macos": ("", "Library/Application Support"),
        "windows": ("APPDATA", "AppData/Roaming"),
    }.get(SYSTEM, ("XDG_CONFIG_HOME", ".config"))
    return Path(os.environ.get(variable) or Path.home() / usual, "Code/User/settings.json")


def _check_settings(files: HarnessFiles) -> Iterator[Problem]:
    scope = files.harness.scope
    paths = [_users_settings(), *([] if scope.user else [scope.root / ".vscode/settings.json"])]
    ours = "~/.copilot/hooks" if scope.user else ".github/hooks"
    off: dict[str, Path | None] = {}
    for path in paths:  # the weakest first
        found = hook_settings(atomic.read_text(path) or "")
        if "useHooks" in found:
            off["useHooks"] = path if found["useHooks"] == "false" else None
        if f'"{ours}":' in (locations := found.get("hookFilesLocations", "")):
            off["hookFilesLocations"] = path if f'"{ours}":false' in locations else None
    for name, file in off.items():
        if file:
            message = f"VS Code: `chat.{name}` in {file} turns our hooks off."
            yield fault("switched-off", message, "Remove that setting.")


QUIRKS = Quirks(check_trust=_check_settings)

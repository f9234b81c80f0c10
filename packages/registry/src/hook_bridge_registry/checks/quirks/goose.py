"""Finds out whether Goose has our plugin turned off."""

import re
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import read_settings
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault

_FOLDER = ".config/goose"


def _check(files: HarnessFiles) -> Iterator[Problem]:
    plugin, scope = files.own.path.parents[1], files.harness.scope
    message = f"Goose runs none of our hooks: the plugin `{plugin.name}` is disabled in"
    own = [scope.root / _FOLDER / each for each in ("settings.local.json", "settings.json")]
    for path in [*own * scope.is_project, Path.home() / _FOLDER / "settings.json"]:
        settings = read_settings(path)
        if _lists(settings.get("disabledPlugins"), plugin.name):
            yield fault("switched-off", f"{message} {path}.", "Take it out of `disabledPlugins`.")
        if any(
            _lists(settings.get(key), plugin.name) for key in ("disabledPlugins", "enabledPlugins")
        ):
            break
    # Goose writes this part of its YAML itself, and always in this form.
    entry = rf"""{re.escape(str(plugin))}['"]?\s*:\s+enabled: false\b"""
    if re.search(entry, atomic.read_text(path := Path.home() / _FOLDER / "config.yaml") or ""):
        yield fault("switched-off", f"{message} {path}.", "Set its `enabled` to true.")


def _lists(names: object, name: str) -> bool:
    return isinstance(names, list) and name in names


QUIRKS = Quirks(check_trust=_check)

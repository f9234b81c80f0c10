"""Reads Cline's list of disabled plugins."""

from collections.abc import Iterator

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import read_settings
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    config = files.harness.config
    path = user_folder(config) / "data" / "settings" / "global-settings.json"
    disabled = read_settings(path).get("disabledPlugins")
    if isinstance(disabled, list) and str(files.harness.scope.native_file(config)) in disabled:
        message = f"Cline has our plugin in `disabledPlugins` of {path}."
        yield fault("switched-off", message, "Take it out of that list.")


QUIRKS = Quirks(check_trust=_check_trust)

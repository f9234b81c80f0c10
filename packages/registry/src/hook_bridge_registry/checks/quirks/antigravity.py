"""Reads the switch that Antigravity gives each named set of hooks."""

from collections.abc import Iterator

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import strongest
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault


def _check_enabled(files: HarnessFiles) -> Iterator[Problem]:
    key = f"{files.harness.config.events_key}.enabled"
    path, value = strongest([files.own.path], key)
    if value is False:
        message = f"Antigravity: `{key}` in {path} turns our hooks off."
        yield fault("switched-off", message, "Remove that setting.")


QUIRKS = Quirks(check_trust=_check_enabled)

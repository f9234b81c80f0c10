"""Reads the ledger's settings from a registry."""

import os

from hook_bridge import BoundaryError, wire
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.project import registry
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.errors import WorkError


def read(root: str) -> WorkSettings:
    """The settings of the registry in `root`, or the defaults if there is none."""
    found = links.get(registry_in(root), "hookBridge.work")
    try:
        return wire.validate(WorkSettings, found or {}, "hookBridge.work")
    except BoundaryError as error:
        raise WorkError(f"{os.path.join(root, 'agnos.json')}: {error}") from None


def registry_in(root: str) -> links.Json:
    """The values of the registry in `root`, which are none if it has no registry."""
    try:
        text = registry.read_bytes(root)
        return {} if text is None else registry.parse(text)
    except registry.InvalidRegistry as error:
        raise WorkError(f"{os.path.join(root, registry.NAME)}: {error}") from None


def is_silenced(settings: WorkSettings) -> bool:
    return settings.record is False or os.environ.get("HOOK_BRIDGE_RECORD") == "0"

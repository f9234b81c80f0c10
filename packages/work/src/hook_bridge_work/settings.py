"""Reads the ledger's settings from a registry."""

import os

from hook_bridge import BoundaryError, wire
from hook_bridge_runner import folders, links
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.errors import WorkError


def read(root: str) -> WorkSettings:
    """Those of the registry in `root`, or the defaults if it has none."""
    path = os.path.join(root, "agnos.json")
    try:
        found = links.get(wire.parse(folders.read(path), path), "hookBridge.work")
        return wire.validate(WorkSettings, found or {}, f"{path}, in hookBridge.work")
    except (FileNotFoundError, NotADirectoryError):
        return WorkSettings()
    except (OSError, BoundaryError) as error:
        raise WorkError(str(error)) from None


def is_silenced(settings: WorkSettings) -> bool:
    return settings.record is False or os.environ.get("HOOK_BRIDGE_RECORD") == "0"

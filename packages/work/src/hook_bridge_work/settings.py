"""Reads the ledger's settings from a registry."""

import os
import re

from hook_bridge import BoundaryError, wire
from hook_bridge_runner import folders, links
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.errors import WorkError

_STRING_OR_COMMENT = re.compile(rb'("(?:[^"\\]++|\\.)*+")|//[^\n]*+|/\*.*?\*/', re.DOTALL)


def read(root: str) -> WorkSettings:
    """Those of the registry in `root`, or the defaults if it has none."""
    found = links.get(registry_in(root), "hookBridge.work")
    try:
        return wire.validate(WorkSettings, found or {}, "hookBridge.work")
    except BoundaryError as error:
        raise WorkError(f"{os.path.join(root, 'agnos.json')}: {error}") from None


def registry_in(root: str) -> links.Json:
    """Its values alone. The registry package, which keeps every byte, is too heavy for an event."""
    path = os.path.join(root, "agnos.json")
    try:
        return wire.parse(_STRING_OR_COMMENT.sub(rb"\1", folders.read(path)), path)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, BoundaryError) as error:
        raise WorkError(str(error)) from None


def is_silenced(settings: WorkSettings) -> bool:
    return settings.record is False or os.environ.get("HOOK_BRIDGE_RECORD") == "0"

"""Reads the ledger's settings from a registry."""

import os
import re
from contextlib import suppress

from hook_bridge import BoundaryError, wire
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.saved import Saved
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.errors import WorkError


def read(root: str) -> WorkSettings:
    """The settings of the registry in `root`, or the defaults if there is none."""
    return of(registry_in(root), root)


def of(values: links.Json, root: str) -> WorkSettings:
    """The settings in these values of the registry in `root`."""
    found = links.get(values, "hookBridge.work")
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


def in_force(root: str, session: str) -> links.Json:
    """The registry's values, or those of its last valid version if it broke or went in `session`.

    A broken registry is when the ledger is most needed. Its `"record": false` holds even then.
    """
    text = b""
    with suppress(registry.InvalidRegistry):
        if (found := registry.read_bytes(root)) is None and not Saved(root).knows(session):
            return {}
        text = found or b""
    saved = Saved(root).text()
    if text != saved:  # the runner saves each version that is valid
        with suppress(registry.InvalidRegistry, WorkError):
            from hook_bridge_runner.project.validation import validate  # few events need this

            validate(values := registry.parse(text))
            of(values, root)
            return values
    said = re.search(rb'"record"\s*:\s*(true|false)', text)
    if text == saved or not (said and said[1] == b"false"):
        with suppress(registry.InvalidRegistry, WorkError):
            of(values := registry.parse(saved or b""), root)
            return values
    return {"hookBridge": {"work": {"record": said[1] == b"true"}}} if said else {}


def is_silenced(settings: WorkSettings) -> bool:
    return settings.record is False or os.environ.get("HOOK_BRIDGE_RECORD") == "0"

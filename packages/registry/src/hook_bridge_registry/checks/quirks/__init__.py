"""Each harness's module here has the checks that its config cannot state as data."""

from importlib import import_module
from importlib.util import find_spec

from hook_bridge_registry.checks.harness_quirks import Quirks


def of(harness_id: str) -> Quirks:
    """The `QUIRKS` of the module that is named for the harness, with `_` for each `-`."""
    name = f"{__name__}.{harness_id.replace('-', '_')}"
    quirks: Quirks = import_module(name).QUIRKS if find_spec(name) else Quirks()
    return quirks

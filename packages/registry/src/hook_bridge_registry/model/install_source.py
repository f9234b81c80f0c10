"""Checks `installFrom`, which the launcher shows to a machine that lacks hook-bridge."""

import re
from collections.abc import Iterator

from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy.settings import Fault

_KEY = "installFrom"
# `launcher/install_from.awk` shows no value that one of the first two matches.
_FAULTS = {
    r"^-|[^ -~]|^.{1001}": (
        "it must be at most 1000 plain ASCII characters, and not start with `-`. "
        "In a URL, percent-encode any other."
    ),
    r"://[^/:]*+:[^/@]*+@|https?://([^/@]*+@|[^?]*+\?)": (
        "it may hold a credential, and this file is shared. Take out the user's name or the query."
    ),
    r"^(?!.*(/|\.whl$))": (
        "it must be a git URL or a wheel. A name would be fetched from the public index, where "
        "ours are held by an earlier project."
    ),
}


def faults(settings: Json) -> Iterator[Fault]:
    """No fault quotes the value."""
    if (source := settings.get(_KEY)) is None:
        return
    if cause := next((why for form, why in _FAULTS.items() if re.search(form, source)), None):
        yield Fault(("hookBridge", _KEY), cause)

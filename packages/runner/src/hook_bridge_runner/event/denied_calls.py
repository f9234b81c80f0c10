"""Remembers the calls that we denied, for a harness that then reports each as a failed call."""

import os
from contextlib import suppress

from hook_bridge import Verdict
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.system import folders

_KEEP_SECONDS = 24 * 3600


def note(firing: Firing, sent: list[Verdict]) -> None:
    if not any(each.is_deny for each in sent) or not (path := _path(firing)):
        return
    if any(each.reports_denied for each in firing.adapter.events.values()):
        with suppress(OSError):
            folders.keep_session(os.path.dirname(path), _KEEP_SECONDS)
            folders.replace(path, b"")


def is_reported_by(firing: Firing) -> bool:
    """Whether this event is only the report of a call that never ran."""
    return firing.event.reports_denied and os.path.exists(_path(firing))


def _path(firing: Firing) -> str:
    """Empty if the event names no call."""
    ctx = firing.ctx
    if not (call := getattr(ctx, "call_id", None)):
        return ""
    session = folders.digest((ctx.harness, ctx.session_id))
    return folders.state("denied", session, folders.digest((ctx.agent_id, call)))

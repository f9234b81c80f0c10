"""Lets only the first of our entries judge an event that a guest sends to several of them.

The guest gives each the same time, so the first leaves a note that the others find. Unlike a look
at the guest's files, this holds when it has not loaded one of them, as after an install in a
running session.
"""

import os
import time
from datetime import datetime

from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.system import folders

_FRESH_SECONDS = 900
"""Longer than a harness waits for one entry. An older payload is a saved one, sent by hand."""


def is_taken(firing: Firing, time_field: str, call: object) -> bool:
    """Whether another entry has taken this event. If none has, this one does.

    `call` tells apart the entries that run different hooks. When in doubt, the answer is no.
    """
    ctx = firing.ctx
    stamp = links.get(ctx.native, time_field)
    try:
        sent = datetime.fromisoformat(stamp).timestamp()
    except (TypeError, ValueError, OverflowError, OSError):
        return False
    if abs(time.time() - sent) > _FRESH_SECONDS:
        return False
    event = ctx.harness, ctx.session_id, ctx.agent_id, firing.event.name, vars(ctx).get("call_id")
    folder = folders.state("taken-events", str(int(sent // _FRESH_SECONDS)))
    note = os.path.join(folder, folders.digest((event, stamp, call)))
    try:
        folders.keep_session(folder, 2 * _FRESH_SECONDS)
        os.close(os.open(note, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError:
        return os.path.isfile(note)
    return False

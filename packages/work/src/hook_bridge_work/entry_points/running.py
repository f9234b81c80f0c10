"""Runs a command as a step, for `work run`."""

import signal
from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge_work.entry_points import heartbeats
from hook_bridge_work.entry_points.child import Child
from hook_bridge_work.entry_points.starting import go_on_as, start_command


class Ending(NamedTuple):
    code: int
    """The exit code, or minus a signal."""
    complaint: str | None = None
    """Why the command could not be started."""


def run(
    words: Sequence[str],
    *,
    role: str | None = None,
    name: str | None = None,
    is_preflight: bool = False,
) -> Ending:
    """Run the command. This takes over the process's signals, so only `leave_as` may follow."""
    child = Child()
    same = go_on_as(role) if role and is_preflight else None
    work = same or start_command(words, role=role, name=name, may_be_inspection=not is_preflight)
    heartbeats.keep(work)
    try:
        code = child.run(words, {} if work.is_inspection else work.variables)
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError)
        code, cause = (127, "command not found") if is_missing else (126, str(error.strerror))
        work.fail(cause, exit_code=code)
        return Ending(code, f"{words[0]}: {cause}")
    if code == 0:
        work.complete(exit_code=0)
    elif code > 0:
        work.fail(f"exit code {code}", exit_code=code)
    else:
        work.fail(f"signal {-code} ({signal.strsignal(-code)})", exit_code=128 - code)
    return Ending(code)

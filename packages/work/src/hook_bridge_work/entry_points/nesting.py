"""Tracks which work is the current one: for this code, for new threads, and for child processes.

Tasks inherit a context variable. Threads do not, so they join what the main thread is in. The
environment is one for all, so it names the innermost work that all threads and tasks are in.
"""

import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from typing import NamedTuple

from hook_bridge_work.entry_points.active import LOCK, VARIABLES, ActiveWork


class Strand(NamedTuple):
    thread: int
    task: int


class Entered(NamedTuple):
    """What `leave` needs in order to make the earlier work current again."""

    strand: Strand
    in_context: ActiveWork | None
    in_strand: ActiveWork | None


_current: ContextVar[ActiveWork | None] = ContextVar("hook_bridge_work", default=None)
_strands: dict[Strand, ActiveWork] = {}
_replaced: dict[str, str] = {}
"""The variables as they were, while ours stand in their place."""


def current() -> ActiveWork | None:
    """The work that new work would be nested in."""
    with LOCK:
        main = threading.main_thread().ident
        return (
            next(iter(_lineage(_current.get())), None)
            or _shared(work for strand, work in _strands.items() if strand.thread == main)
            or ActiveWork.inherited(_replaced or _variables())
        )


def this_strand() -> Strand:
    task = None
    if asyncio := sys.modules.get("asyncio"):
        with suppress(RuntimeError, AttributeError):  # no loop runs, or it is being imported
            task = asyncio.current_task()
    return Strand(threading.get_ident(), id(task))


def enter(work: ActiveWork) -> Entered:
    with LOCK:
        strand = this_strand()
        before = Entered(strand, _current.get(), _strands.get(strand))
        if not work.is_inspection:
            _current.set(work)
            _strands[strand] = work
            _publish()
        return before


def leave(before: Entered) -> ActiveWork | None:
    """Make the earlier work current again. Returns the work that was current until now."""
    with LOCK:
        left = _current.get()
        _current.set(before.in_context)
        _strands.pop(before.strand, None)
        if before.in_strand:
            _strands[before.strand] = before.in_strand
        _publish()
        return left


def _lineage(work: ActiveWork | None) -> list[ActiveWork]:
    """`work` and the work that it is nested in, as far as they are open."""
    found = []
    while work:
        if work.is_open:
            found.append(work)
        work = work.parent
    return found


def _shared(works: Iterable[ActiveWork]) -> ActiveWork | None:
    lines = [line for work in works if (line := _lineage(work))]
    return next((e for e in lines[0] if all(e in line for line in lines)), None) if lines else None


def _variables() -> dict[str, str]:
    return {name: os.environ.get(name, "") for name in VARIABLES}


def _publish() -> None:
    for strand in [strand for strand, work in _strands.items() if not work.is_open]:
        del _strands[strand]
    if _strands and not _replaced:
        _replaced.update(_variables())
    shared = _shared(_strands.values())
    os.environ.update(shared.variables if shared else _replaced)
    if not _strands:
        # To take a name out could break another thread's loop over the environment.
        if threading.current_thread() is threading.main_thread():
            for name in [name for name, value in _replaced.items() if not value]:
                del os.environ[name]
        _replaced.clear()

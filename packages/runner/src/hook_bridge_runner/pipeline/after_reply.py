"""The work that the harness must not wait for: workers finish, and observers are told."""

import os
from contextlib import suppress

from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.pipeline.reply import Reply
from hook_bridge_runner.system import die_with_parent, process_id


def finish_event(reply: Reply, workers: Workers, caller_parent: int) -> None:
    """For a warm handler. `caller_parent` is the pid of the client's parent."""
    _finish(reply, workers, _harness_to_tell(reply, caller_parent))


def finish_event_in_background(reply: Reply, workers: Workers) -> None:
    """For a cold runner, whose exit the harness waits for. The caller must exit next."""
    harness = _harness_to_tell(reply, os.getppid())
    if harness is None and not workers.running:
        return
    if hasattr(os, "fork"):
        with suppress(OSError):  # without a fork, making the harness wait beats losing the work
            if _hand_over_to_fork(workers):
                return
    _finish(reply, workers, harness)


def _hand_over_to_fork(workers: Workers) -> bool:
    """Fork a process that holds nothing of the harness's. Returns True in the parent."""
    detached, held_by_fork = os.pipe()
    if os.fork():
        os.close(held_by_fork)
        os.read(detached, 1)  # a harness may kill our process group as soon as we exit
        return True
    os.setsid()
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    die_with_parent.close_all_but(*(fd for each in workers.running for fd in each.descriptors))
    return False


def _harness_to_tell(reply: Reply, caller_parent: int) -> str | None:
    """The harness's process as observers know it, or None if no observer wants this event."""
    is_wanted = reply.observation and reply.observation.is_wanted
    return process_id.harness_from(caller_parent) if is_wanted else None


def _finish(reply: Reply, workers: Workers, harness: str | None) -> None:
    with workers.finishing():
        if reply.observation and harness is not None:
            reply.observation.tell(harness)

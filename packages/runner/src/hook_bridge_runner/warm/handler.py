"""A handler is a fork of the server that waits at one slot, answers one event, and exits."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.pipeline.after_reply import finish_event
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.reply import Reply
from hook_bridge_runner.system import die_with_parent
from hook_bridge_runner.warm import caller_match
from hook_bridge_runner.warm.prefork import PreforkedWorker
from hook_bridge_runner.warm.preload import Preloaded
from hook_bridge_runner.warm.protocol import BLOCKING, DECLINED, LONG, MARK, SILENT, STALE
from hook_bridge_runner.warm.request import Caller, Request
from hook_bridge_runner.warm.sample_project import add_guards_to_sample
from hook_bridge_runner.warm.slots import Slot
from hook_bridge_runner.warm.standbys import Standbys

BUSY_SECONDS = 0.025
_PATIENCE_SECONDS = 5
_GRACE_SECONDS = 0.002
_SHORT = 2048


class _Taken(NamedTuple):
    invocation: Invocation
    callers_parent: int
    standbys: Standbys


def serve(slot: Slot, preloaded: Preloaded, is_busy: bool, server: int) -> None:
    """`server` is a socket that closes when the server ends. It takes `STALE` or an `ORDER`.

    While events come back to back, `is_busy`, warming up would only take time from them.
    """
    worker = PreforkedWorker()
    os.write(slot.reply, b"\n")  # a client may now send its payload, and has no other copy
    request = Request(slot.request)
    try:
        with _declining_on_error(slot, request):
            select.select([slot.request], [], [], BUSY_SECONDS * is_busy)
            if not slot.is_claimed:
                _warm_up(slot, preloaded, worker)
            if not _wait_for_client(slot, server):
                return
            taken = _take(slot, request, server, preloaded, worker)
        if taken:
            _judge_and_reply(slot, request, worker, taken, server)
        else:
            _decline(slot, request)
    finally:
        slot.close()
        worker.dismiss()


@contextmanager
def _declining_on_error(slot: Slot, request: Request) -> Iterator[None]:
    """On a fault of ours, give the event back to the client. No hook may have run yet."""
    try:
        yield
    except EOFError:  # the client has gone
        raise
    except Exception:
        if not slot.claim():
            _decline(slot, request)
        raise


def _decline(slot: Slot, request: Request) -> None:
    slot.leave_to_client()
    request.skip_to_payload()
    _write(slot, b"\n", DECLINED + b"\n", request.read_payload())


def _warm_up(slot: Slot, preloaded: Preloaded, worker: PreforkedWorker) -> None:
    """Handle a made-up event, so that each memory page that a real one writes to is copied now."""
    reader, writer = os.pipe()
    environment = b"".join(b"SAMPLE_%d=%s\0" % (number, b"x" * 40) for number in range(100))
    head = b"77\n%d\0%d\0.\0%d\0" % (os.getpid(), slot.request, 0)
    os.write(writer, head + environment + MARK + MARK)
    request = Request(reader)
    caller = request.read_caller()
    preloaded.freshness.holds()
    _join(caller, slot, preloaded)
    preloaded.suits(request.read_environment())
    request.read_payload()
    worker.wake()
    worker.adopt(caller, dict(os.environb))
    die_with_parent.wait_or_die([], 0, reader)
    worker.warm_up(os.path.dirname(slot.folder), reader)
    os.close(reader)
    os.close(writer)


def _wait_for_client(slot: Slot, server: int) -> bool:
    watched, overdue = [slot.request, server], False
    while slot.request not in (ready := select.select(watched, [], [], _PATIENCE_SECONDS)[0]):
        if overdue or (ready and slot.claim()):
            return False
        overdue, watched = bool(ready) or slot.is_claimed, watched[: 1 if ready else 2]
    return True


def _take(
    slot: Slot, request: Request, server: int, preloaded: Preloaded, worker: PreforkedWorker
) -> _Taken | None:
    """Take on the caller's surroundings. Returns None if we cannot serve the caller."""
    slot.leave_to_client()
    caller = request.read_caller()
    # The steps before `read_environment` run while the client is still starting `cat`.
    if not preloaded.freshness.holds():
        with suppress(OSError):
            os.write(server, STALE)
        return None
    if (parent := _join(caller, slot, preloaded)) is None:
        return None
    invocation = Invocation(caller.argv)
    invocation.read_ahead()
    worker.wake()
    environment = request.read_environment()
    if not preloaded.suits(environment):
        return None
    worker.adopt(caller, environment)
    return _Taken(invocation, parent, Standbys(os.path.dirname(slot.folder), caller, environment))


def _judge_and_reply(
    slot: Slot, request: Request, worker: PreforkedWorker, taken: _Taken, server: int
) -> None:
    payload = request.read_payload()
    client = slot.request if request.is_whole else None
    if client is not None:  # no hook must run for a client that has already gone
        die_with_parent.wait_or_die([], 0, client)
    workers = Workers(worker if worker.is_awake else None, client, taken.standbys.take)
    reply = judge_or_refuse(taken.invocation, payload, workers)
    if not request.is_whole:
        slot.stop_reading()
    _send(slot, reply)
    slot.end_reply()
    time.sleep(_GRACE_SECONDS)  # leaves the processor to the client, and then to the harness
    finish_event(reply, workers, taken.callers_parent)
    taken.standbys.order(workers.finished, server)
    if reply.observation and any(run.is_guard for run in reply.observation.runs):
        add_guards_to_sample(os.path.dirname(slot.folder))


def _join(caller: Caller, slot: Slot, preloaded: Preloaded) -> int | None:
    """Returns the caller's parent, or None if we cannot stand in for the caller.

    A confined caller's hooks must stay confined, and so run cold or on a server of its own.
    """
    try:
        if sys.platform == "linux":  # a pid from another namespace fails this check
            theirs = os.stat(f"/proc/{caller.pid}/fd/{caller.descriptor}")
            if not os.path.samestat(theirs, os.fstat(slot.request)):
                return None
        process = caller_match.Process(caller.pid)
        if process.confinement != preloaded.confinement or not slot.is_claimed:
            return None
        caller.join()
    except (OSError, ValueError):
        return None
    return process.parent


def _send(slot: Slot, reply: Reply) -> None:
    said = reply.stderr
    for byte in b"\\\n\0":
        said = said.replace(bytes([byte]), b"\\0%03o" % byte)
    line = reply.stdout.removesuffix(b"\n") or SILENT
    if len(line) > _SHORT:
        with suppress(OSError):  # a server that has left took the slot along, or the disk is full
            Path(slot.folder, "reply").write_bytes(reply.stdout)
            line = LONG
    _write(slot, said + b"\n" + BLOCKING * bool(reply.code) + line + b"\n")
    if line == LONG:  # the slot is removed when we end
        select.select([slot.request], [], [], _PATIENCE_SECONDS)


def _write(slot: Slot, *parts: bytes | bytearray) -> None:
    for part in parts:
        rest = memoryview(part)
        while rest:
            rest = rest[os.write(slot.reply, rest) :]

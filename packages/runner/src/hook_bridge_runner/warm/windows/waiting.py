"""A runner that gets ready, waits in a seat, answers one event, and exits."""

import marshal
import os
import site
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn, cast

from hook_bridge_runner import collect_garbage_seldom
from hook_bridge_runner.system import folders
from hook_bridge_runner.warm import idle_seconds, unfit
from hook_bridge_runner.warm.freshness import Freshness

assert sys.platform == "win32"

from hook_bridge_runner.warm.windows import client, pipes, rights, seats  # noqa: E402

if TYPE_CHECKING:
    from hook_bridge_runner.warm.windows.ready_worker import ReadyWorker

_SECRET_BYTES = 16
_SEAT_SECONDS = 1  # whoever looks at a seat has its lock for a moment


def main(install: str, seat: str) -> NoReturn:
    if (lock := seats.take(seat, _SEAT_SECONDS)) is None:
        os._exit(0)
    collect_garbage_seldom()
    try:
        worker, freshness = _get_ready(seat)
    except Exception as error:
        unfit.note(install, sys.executable, f"{type(error).__name__}: {error!s:.300}")
        os._exit(1)
    with suppress(OSError):  # no event came, or its client has gone
        pipe = _wait_for_client(seat)
        argv, cwd, variables, payload = cast(
            "tuple[list[str], str, dict[str, str], bytes]", pipe.receive()
        )
        lock.release()
        try:
            is_fit = rights.are_ours_those_of_client(pipe.handle) and freshness.holds()
            if is_fit:
                worker.adopt(cwd, variables)
        except (OSError, EOFError):
            is_fit = False
        if is_fit:
            _answer(pipe, argv, payload, worker, install)
        else:
            pipe.send(None)
    os._exit(0)


def _get_ready(seat: str) -> tuple["ReadyWorker", Freshness]:
    # Installing anything changes a site folder. Look first, in case an install is running.
    sites = *site.getsitepackages(), site.getusersitepackages()
    freshness = Freshness([sys.executable, *sites])
    from hook_bridge_runner.warm.windows.ready_worker import ReadyWorker

    worker = ReadyWorker(os.path.join(os.path.dirname(seat), "libraries"))
    worker.warm_up(f"{seat}.sample")
    ours = (each.__file__ for name, each in sys.modules.items() if name.startswith("hook_bridge"))
    freshness.add_modules([each for each in ours if each and not each.startswith(sites)])
    return worker, freshness


def _wait_for_client(seat: str) -> pipes.Pipe:
    """Returns once a client has shown that it could read the ticket."""
    theirs, ours = os.urandom(_SECRET_BYTES), os.urandom(_SECRET_BYTES)
    pipe = pipes.create(name := rf"\\.\pipe\hook-bridge-{os.urandom(_SECRET_BYTES).hex()}")
    ticket = seat + client.TICKET
    folders.replace(ticket, marshal.dumps((name, theirs, ours, os.getpid(), sys.executable)))
    try:
        pipe.accept(idle_seconds(os.environ.get("HOOK_BRIDGE_IDLE_SECONDS", "")))
    finally:
        with suppress(OSError):  # another client has it open, and will find the pipe taken
            os.unlink(ticket)
    if pipe.read(_SECRET_BYTES, client.GREETING_SECONDS) != theirs:
        raise PermissionError
    pipe.write(ours)
    return pipe


def _answer(
    pipe: pipes.Pipe, argv: list[str], payload: bytes, worker: "ReadyWorker", install: str
) -> None:
    from hook_bridge_runner.execution.workers import Workers
    from hook_bridge_runner.pipeline.after_reply import finish_event
    from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse

    is_judged = threading.Event()
    threading.Thread(target=_die_with_client, args=[pipe, is_judged], daemon=True).start()
    reply = judge_or_refuse(argv, payload, workers := Workers(worker))
    is_judged.set()
    pipe.send((reply.stdout, reply.stderr, reply.code))
    with suppress(OSError):  # leaves the processor to the client, until that has gone
        pipe.read(1, client.GREETING_SECONDS)
    seats.fill(install)
    finish_event(reply, workers, caller_parent=0)


def _die_with_client(pipe: pipes.Pipe, is_judged: threading.Event) -> None:
    """The workers' job objects then end the hooks."""
    with suppress(OSError):
        pipe.read(1)
    if not is_judged.is_set():
        os._exit(1)

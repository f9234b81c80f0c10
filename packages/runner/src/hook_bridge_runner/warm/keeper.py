"""A keeper is a fork of the server that starts standby workers, and lends them to one event."""

import os
import pickle
import select
import socket
import sys
import time
from contextlib import chdir, suppress
from pathlib import Path

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.head_start import Sources
from hook_bridge_runner.system.locks import Lock
from hook_bridge_runner.warm import standbys
from hook_bridge_runner.warm.freshness import Freshness
from hook_bridge_runner.warm.prefork import PreforkedWorker
from hook_bridge_runner.warm.standbys import Order

_MOST = 4
_MOST_MEGABYTES = 88  # a Node that has loaded its reader of TypeScript must fit
_START_SECONDS = 10
_CLOCK_STEP_SECONDS = 1  # of the times of files, on the coarsest usual file system


def keep(folder: str, handler: int, server: int) -> None:
    """`handler` is a socket that holds the order. `server` closes when the server ends."""
    with open(handler, "rb") as stream:
        order: Order = pickle.load(stream)
    note = Path(folder, standbys.FOLDER, order.key)
    try:
        lock = Lock(str(note), deadline=time.monotonic())
    except (TimeoutError, FileNotFoundError):  # another keeper has the job, or the server has left
        return
    workers = {name: PreforkedWorker() for name in order.head_starts}
    try:
        freshness = _prepare(workers, order, folder, server)
        if freshness and (taker := _wait_for_taker(note, workers, server)):
            lock.release()
            if freshness.holds():
                _lend(workers, taker)
    except (HookFailure, TimeoutError, EOFError):
        note.write_bytes(standbys.NOT_WORTH_IT)
    except (FileNotFoundError, ConnectionError):  # the server or the taker has left
        pass
    finally:
        for worker in workers.values():
            if worker.is_usable:
                worker.kill()


def _prepare(
    workers: dict[str, PreforkedWorker], order: Order, folder: str, server: int
) -> Freshness | None:
    """Give each worker its head start. Returns None if a file may have changed meanwhile."""
    started, deadline = time.time(), time.monotonic() + _START_SECONDS
    sources: list[Sources] = []
    for name, worker in workers.items():
        if order.head_starts[name].files:  # for Node it would cost 5 MB, and save little
            worker.warm_up(folder)
        worker.wake()
    for name, worker in workers.items():
        worker.adopt(order.caller, order.environment)
        found = worker.call(order.head_starts[name].take, deadline, client=server)
        if isinstance(found, HookFailure):
            raise found
        sources.append(found)
    freshness = Freshness([path for each in sources for path in each.others])
    freshness.add_modules([path for each in sources for path in each.modules])
    return freshness if freshness.last_change < started - _CLOCK_STEP_SECONDS else None


def _wait_for_taker(
    note: Path, workers: dict[str, PreforkedWorker], server: int
) -> socket.socket | None:
    address = note.with_suffix(f".{os.getpid()}{standbys.SOCKET}")
    with socket.socket(socket.AF_UNIX) as listener:
        with chdir(note.parent):  # the path of a socket must be short
            listener.bind(address.name)
        listener.listen()
        watched = [listener.fileno(), server, *(each.descriptors[0] for each in workers.values())]
        try:
            # Node has its full size only some time after its start.
            if not (ready := select.select(watched, [], [], 1)[0]):
                _make_room(address)
                ready = select.select(watched, [], [], standbys.IDLE_SECONDS)[0]
            return listener.accept()[0] if ready == watched[:1] else None
        finally:
            address.unlink(missing_ok=True)


def _make_room(ours: Path) -> None:
    """End the oldest other standbys while there are too many, or they take too much memory."""
    others = sorted(set(ours.parent.glob(f"*{standbys.SOCKET}")) - {ours}, key=os.path.getmtime)
    sizes = {each: _megabytes(each.suffixes[0][1:]) for each in (*others, ours)}
    if sizes[ours] > _MOST_MEGABYTES:
        raise HookFailure("takes too much memory")
    while len(sizes) > _MOST or sum(sizes.values()) > _MOST_MEGABYTES:
        del sizes[oldest := others.pop(0)]
        for worker in standbys.take(oldest).values():
            worker.kill()


def _megabytes(pid: str) -> float:
    """The proportional set size of a process and all below it. Only Linux tells it."""
    if sys.platform == "linux":
        with suppress(OSError, IndexError):
            own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            return int(own) / 1024 + sum(map(_megabytes, children))
    return 0


def _lend(workers: dict[str, PreforkedWorker], taker: socket.socket) -> None:
    """Pass the workers on, and then report how each ended, which only their parent can learn."""
    reports = {each.pid: os.pipe() for each in workers.values()}
    loans = [standbys.Loan(name, each.pid, each.printed) for name, each in workers.items()]
    passed = [fd for each in workers.values() for fd in (*each.descriptors, reports[each.pid][0])]
    socket.send_fds(taker, [b"."], passed)
    taker.sendall(pickle.dumps(loans))
    taker.shutdown(socket.SHUT_WR)
    taker.recv(1)  # until it closes: macOS can lose a descriptor that is closed on its way
    taker.close()
    while workers:
        workers.popitem()[1].let_go()
    while reports:
        pid, status = os.wait()
        os.write(reports.pop(pid)[1], b"%d" % os.waitstatus_to_exitcode(status))

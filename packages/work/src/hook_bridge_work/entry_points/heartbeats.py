"""Tells the ledger that open work goes on, from one thread that lives only while there is some."""

import signal
import threading
from contextlib import suppress
from time import sleep

from hook_bridge_work.entry_points.active import LOCK, ActiveWork

SECONDS = 15.0

_beating: set[ActiveWork] = set()
_thread: threading.Thread | None = None


def keep(work: ActiveWork) -> None:
    global _thread
    with LOCK, suppress(RuntimeError):  # no thread can be started
        _beating.add(work)
        if _thread is None or not _thread.is_alive():  # a fork has none
            _thread = threading.Thread(target=_beat, name="hook-bridge heartbeats", daemon=True)
            _thread.start()


def release(work: ActiveWork) -> None:
    with LOCK:
        _beating.discard(work)


def _beat() -> None:
    global _thread
    if hasattr(signal, "pthread_sigmask"):  # signals are for the program's own threads
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    while True:
        sleep(SECONDS)
        with LOCK:
            if not (works := list(_beating)):
                _thread = None
                return
        for work in works:
            work.heartbeat()

"""Inside a worker: does what Python does when a script ends.

A real exit would also run the clean-up of the process that the worker was forked from, and taking
the interpreter apart costs more than an event.
"""

import atexit
import gc
import io
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

THREAD_SECONDS = 5

_FILE: type[io.IOBase] = io.IOBase.__mro__[1]  # the concrete base, which is quick to test for


def disown_inherited() -> None:
    """Keep `finish` away from the exit handlers and files of the process that forked us."""
    atexit._clear()
    if logging := sys.modules.get("logging"):
        atexit.register(logging.shutdown)
    gc.freeze()


def finish(unload_modules: Callable[[], None]) -> None:
    """Wait for threads, run exit handlers, and then flush and close what hooks left open."""
    _join_threads()
    atexit._run_exitfuncs()
    _flush_files()  # the collector may close a file before the buffer on top of it
    unload_modules()
    _flush_files()  # finalizers may have written more
    gc.collect()


def _join_threads() -> None:
    """Give up after `THREAD_SECONDS`, so that a stuck thread does not hold up the other steps."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    if sys.platform == "win32":  # where nothing interrupts a wait, so another thread does it
        waiter = threading.Thread(target=_join_for_main_thread, daemon=True)
        waiter.start()
        waiter.join(THREAD_SECONDS)
        return
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(THREAD_SECONDS)
    with suppress(Exception):
        vars(threading)["_shutdown"]()  # unlike `join`, this also ends idle thread pools
    signal.alarm(0)


def _join_for_main_thread() -> None:
    """As `threading._shutdown`, which only the main thread may call."""
    for end_idle_pool in reversed(vars(threading)["_threading_atexits"]):
        end_idle_pool()
    main = threading.main_thread()
    while left := [each for each in threading.enumerate() if not (each.daemon or each is main)]:
        left[0].join()


def _flush_files() -> None:
    for each in gc.get_objects():
        if issubclass(type(each), _FILE):
            with suppress(Exception):
                if each.writable():
                    each.flush()

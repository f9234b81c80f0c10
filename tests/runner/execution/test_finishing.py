"""What a hook leaves unfinished ends as it would in a script, but after the reply."""

from pathlib import Path

import pytest

from support import eventually, is_running, run_runner, write, write_hook

pytestmark = pytest.mark.usefixtures("project", "every_way")

WAIT_FOR_GO = """
import atexit, threading
from concurrent.futures import ThreadPoolExecutor
def work():
    while not os.path.exists("go"): time.sleep(0.01)
    print("x" * 200_000)
    open("log", "w").write("seen")
"""


def comes_to_hold(name, text):
    return eventually(lambda: Path(name).exists() and Path(name).read_text() == text)


def test_a_file_that_the_hook_left_open_is_flushed():
    run_runner(
        write_hook("h.py", "log.write('seen'); return defer()", top="log = open('log', 'w')")
    )
    assert comes_to_hold("log", "seen")


@pytest.mark.parametrize(
    "neighbour",
    [
        "log = open('log', 'w')",
        "class log:\n    file = open('log', 'w')\n    write = file.write",
        """
        from pathlib import Path
        class Log(list):
            write = list.append
            def __del__(self): Path("log").write_text("".join(self))
        log = Log()
        """,
    ],
    ids=["global", "class attribute", "finalizer"],
)
def test_what_a_hook_writes_through_a_neighbouring_module_is_kept(neighbour):
    write("audit.py", neighbour)
    run_runner(write_hook("h.py", "audit.log.write('seen'); return defer()", top="import audit"))
    assert comes_to_hold("log", "seen")


@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=work).start()",
        "ThreadPoolExecutor().submit(work)",
        "atexit.register(work)",
    ],
    ids=["thread", "pool", "exit handler"],
)
def test_work_that_the_hook_started_ends_after_the_harness_has_the_reply(start):
    hook = write_hook("h.py", f"{start}; return deny('no')", top=WAIT_FOR_GO)
    assert run_runner(hook).denial == "no"
    write("go", "")
    assert comes_to_hold("log", "seen")


def test_a_thread_that_never_ends_does_not_cost_the_exit_handlers_their_turn():
    body = """
        threading.Thread(target=work).start()
        atexit.register(lambda: open("bye", "w").write("seen"))
        return defer()
    """
    run_runner(write_hook("h.py", body, top=WAIT_FOR_GO))
    assert comes_to_hold("bye", "seen")


def test_a_worker_that_never_finishes_is_killed():
    body = "atexit.register(re.match, '(a+)+$', 'a' * 99 + '!'); return deny(str(os.getpid()))"
    worker = int(run_runner(write_hook("h.py", body, top="import atexit, re")).denial)
    assert eventually(lambda: not is_running(worker))

"""Inside a worker: cuts it off from the harness, then does the runner's tasks one by one."""

import atexit
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, NoReturn

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import python_host
from hook_bridge_runner.execution.declared_hook import Plan
from hook_bridge_runner.system import die_with_parent

_lifelines: list[int] = []


class Unanswered(NamedTuple):
    """A task that the runner does not wait for."""

    task: Callable[[], object]


class Ahead(NamedTuple):
    """Tasks to do without being asked. Each result is sent with its key, and then None."""

    plan: Callable[[], Plan]
    is_last: bool
    """Whether the worker has nothing more to do after the whole plan."""

    def steps(self) -> Plan:
        if (is_whole := (yield from self.plan())) and self.is_last:
            yield "leave", leave
        return is_whole


def serve_forked(channel: Connection, output: int, runner: int) -> NoReturn:
    """`runner` is a pipe that closes when the runner dies, and then we die with our children."""
    os.setsid()  # no terminal, as under the warm runner
    os.dup2(output, 2)
    die_with_parent.close_all_but(channel.fileno(), runner)
    die_with_parent.tie_group(runner)
    _lifelines.append(runner)
    os.register_at_fork(after_in_child=_drop_lifelines)
    if sys.platform == "darwin":
        from hook_bridge_runner.execution import system_proxies

        system_proxies.divert()
    atexit._clear()  # those of the process that we were forked from
    if logging := sys.modules.get("logging"):
        atexit.register(logging.shutdown)
    serve(channel)


def _drop_lifelines() -> None:
    while _lifelines:
        os.close(_lifelines.pop())


def serve(channel: Connection) -> NoReturn:
    os.dup2(2, 1)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    while True:
        try:
            message = pickle.loads(channel.recv_bytes())
        except EOFError:
            os._exit(0)
        if isinstance(message, Unanswered):
            message.task()
        elif isinstance(message, Ahead):
            plan, result = message.steps(), None
            with suppress(StopIteration):
                while True:
                    key, task = plan.send(result)
                    result = _do(task)
                    channel.send_bytes(pickle.dumps((key, result)))
            channel.send_bytes(pickle.dumps(None))
        else:
            channel.send_bytes(pickle.dumps(_do(message)))


def _do(task: Callable[[], object]) -> object:
    pid = os.getpid()
    # New for each task, and UTF-8 in any locale: printing must not be a way to fail.
    stream = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = stream
    try:
        result = task()
    except HookFailure as failure:
        result = failure
    except Exception as error:
        result = HookFailure(f"could not be run: {type(error).__name__}: {error!s:.300}")
    with suppress(OSError, ValueError):
        stream.flush()
    if os.getpid() != pid:  # the hook forked, and only one of the two may answer
        os._exit(0)
    return result


def leave() -> None:
    """Do what a script does as it exits, without the cost of taking the interpreter apart."""
    atexit._run_exitfuncs()
    python_host.release()
    _drop_lifelines()

"""Inside a worker: cuts the process off from the harness, then does the runner's tasks."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import script_exit
from hook_bridge_runner.execution.messages import FINISH, Finished, SetupTask, TaskBatch
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.system import die_with_parent


def serve_forked(channel: Connection, output: int, runner: int) -> NoReturn:
    """`runner` is a pipe that closes when the runner dies. We then die, with our children."""
    os.setsid()  # hooks have no terminal under the warm server, and so must have none here
    os.dup2(output, 2)
    die_with_parent.close_all_but(channel.fileno(), runner)
    lifeline = die_with_parent.Lifeline(runner)
    if sys.platform == "darwin":
        from hook_bridge_runner.execution import system_proxies

        system_proxies.divert()
    script_exit.disown_inherited()
    serve(channel, lifeline)


if sys.platform == "win32":

    def serve_spawned(channel: int) -> NoReturn:
        """`channel` is a handle. The runner's job object has us die with it."""
        from multiprocessing.connection import PipeConnection

        os.set_handle_inheritable(channel, False)
        _send(connection := PipeConnection(channel), "started")
        serve(connection)


def serve(channel: Connection, lifeline: die_with_parent.Lifeline | None = None) -> NoReturn:
    os.dup2(2, 1)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    host = Host()
    while (message := _receive(channel)) != FINISH:
        if isinstance(message, SetupTask):
            message.task(host)
        elif isinstance(message, TaskBatch):
            tasks, result = message.tasks(), None
            with suppress(StopIteration):
                while True:
                    key, task = tasks.send(result)
                    result = _do(partial(task, host))
                    _send(channel, (key, result))
            _send(channel, None)
        else:
            _send(channel, _do(partial(message, host)))
    _do(partial(script_exit.finish, host.unload_modules))
    if lifeline:  # the background jobs of hooks live on
        lifeline.drop()
    _send(channel, Finished(host.head_start()))
    os._exit(0)


def _receive(channel: Connection) -> Any:
    try:
        return pickle.loads(channel.recv_bytes())
    except (EOFError, ConnectionError):  # the runner has gone
        os._exit(0)


def _send(channel: Connection, message: object) -> None:
    try:
        channel.send_bytes(pickle.dumps(message))
    except ConnectionError:
        os._exit(0)


def _do(task: Callable[[], object]) -> object:
    """The task's result, or the HookFailure that stands for what the task raised."""
    pid = os.getpid()
    # The stream is new for each task, and UTF-8 in any locale: printing must never fail a hook.
    stream = open(2, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = stream
    try:
        result = task()
    except HookFailure as failure:
        result = failure
    except Exception as error:
        result = HookFailure(f"could not be run: {type(error).__name__}: {error!s:.300}")
    with suppress(OSError, ValueError):
        stream.flush()
    if os.getpid() != pid:  # the hook forked, and only one of the two processes may answer
        os._exit(0)
    return result

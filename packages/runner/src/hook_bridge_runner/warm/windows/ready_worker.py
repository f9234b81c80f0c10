"""The worker of a waiting runner, and the sample event that warms both up."""

import os
import sys
import time
from functools import partial
from multiprocessing import Pipe
from pathlib import Path

from hook_bridge_runner.execution.workers import Worker
from hook_bridge_runner.system import environment
from hook_bridge_runner.warm.unfit import Unfit
from hook_bridge_runner.warm.windows import library_copies

assert sys.platform == "win32"

from hook_bridge_runner.execution.spawned import Spawned  # noqa: E402

_USE_COPIES = "from hook_bridge_runner.warm.windows import library_copies as c; c.start({!r})"
_ADOPT_SECONDS = 5


class ReadyWorker(Worker):
    def __init__(self, libraries: str) -> None:
        """`libraries` is the folder for the copies that this process and the worker load."""
        library_copies.start(libraries)
        ours, theirs = Pipe()
        with theirs:
            super().__init__((ours, Spawned(theirs.fileno(), _USE_COPIES.format(libraries))))

    def warm_up(self, folder: str) -> None:
        """Judge a sample in `folder`, for each shell. Raises Unfit if the verdict is wrong."""
        from hook_bridge_runner.pipeline import observers
        from hook_bridge_runner.warm import sample, sample_project

        Path(folder).mkdir(exist_ok=True)
        sample_project.prepare_sample(Path(folder))
        sample_project.add_guards_to_sample(folder)
        sample_project.judge_sample(self, folder, tool="PowerShell")
        reply = sample_project.judge_sample(self, folder)
        if sample.REASON.encode() not in reply.stdout:
            raise Unfit(f"a test event got the reply {reply.stdout!r}")
        observers.load()

    def adopt(self, cwd: str, variables: dict[str, str]) -> None:
        """Give both processes the caller's surroundings. Raises EOFError if the worker has died."""
        _become(cwd, variables)
        deadline = time.monotonic() + _ADOPT_SECONDS
        if not self.is_usable or self.call(partial(_become, cwd, variables), deadline):
            raise EOFError


def _become(cwd: str, variables: dict[str, str], _host: object = None) -> None:
    library_copies.stop()
    os.chdir(cwd)
    environment.replace(variables)

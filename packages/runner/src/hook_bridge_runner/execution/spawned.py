"""Windows: a worker's process, which is a new Python since there is no `fork`."""

import os
import subprocess
import sys
from contextlib import suppress

assert sys.platform == "win32"

import _winapi  # noqa: E402
import msvcrt  # noqa: E402

from hook_bridge_runner.system import windows_python  # noqa: E402
from hook_bridge_runner.system.windows_job import JobProcess  # noqa: E402

_SERVE = "from hook_bridge_runner.execution.worker_main import serve_spawned; serve_spawned({})"
_PIPE_BYTES = 1 << 20


class Spawned:
    """A process in a job of its own, whose output goes into a pipe."""

    def __init__(self, channel: int, first: str = "pass") -> None:
        """`channel` is the handle of the worker's end. `first` is Python to run before imports."""
        self.exitcode: int | None = None
        self._output, theirs = _winapi.CreatePipe(None, _PIPE_BYTES)
        os.set_handle_inheritable(channel, True)
        with open(msvcrt.open_osfhandle(theirs, os.O_WRONLY), "wb") as output:
            self._process = JobProcess(
                windows_python.command(f"{first}; {_SERVE.format(channel)}"),
                creationflags=subprocess.CREATE_NO_WINDOW,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [channel]}),
                env=os.environ | windows_python.VARIABLES,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def read(self) -> bytes:
        """What is in the output pipe, without waiting."""
        with suppress(BrokenPipeError):
            if waiting := _winapi.PeekNamedPipe(self._output)[0]:
                return bytes(_winapi.ReadFile(self._output, waiting)[0])
        return b""

    def kill(self) -> None:
        self._process.kill()

    def join(self) -> None:
        self.exitcode = self._process.wait()
        self._process.release()  # the background jobs of hooks live on
        _winapi.CloseHandle(self._output)

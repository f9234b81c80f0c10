"""Windows: a worker's process, which is a new Python since there is no `fork`."""

import os
import subprocess
import sys
from contextlib import suppress

assert sys.platform == "win32"

import _winapi  # noqa: E402
import msvcrt  # noqa: E402

from hook_bridge_runner.system.windows_job import JobProcess  # noqa: E402

_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from hook_bridge_runner.execution.worker_main import serve_spawned; "
    "serve_spawned(int(sys.argv[1]))"
)
_PIPE_BYTES = 1 << 20


class Spawned:
    """A process in a job of its own, whose output goes into a pipe."""

    def __init__(self, channel: int) -> None:
        """`channel` is the handle of the worker's end."""
        self.exitcode: int | None = None
        self._output, theirs = _winapi.CreatePipe(None, _PIPE_BYTES)
        os.set_handle_inheritable(channel, True)
        # PYTHONPATH is for hooks and not for our imports. A hook's files are UTF-8, as elsewhere.
        flags = ["-E", "-P", "-X", "utf8", *["-B"] * sys.dont_write_bytecode]
        # A virtual environment's python.exe would only start this one, as `multiprocessing` knows.
        python = vars(sys)["_base_executable"]
        launcher = {} if python == sys.executable else {"__PYVENV_LAUNCHER__": sys.executable}
        with open(msvcrt.open_osfhandle(theirs, os.O_WRONLY), "wb") as output:
            self._process = JobProcess(
                [python, *flags, "-c", _START, str(channel), *sys.path],
                creationflags=subprocess.CREATE_NO_WINDOW,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [channel]}),
                env=os.environ | launcher,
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

"""Sends test events to a new server through each real client, before any harness can use it."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from hook_bridge_runner.errors import Lost
from hook_bridge_runner.system import die_with_parent
from hook_bridge_runner.warm import client, sample
from hook_bridge_runner.warm.sample_project import sample_arguments, sample_payload
from hook_bridge_runner.warm.unfit import Unfit

_SECONDS = 5
_PASSED = "passed"
_LAUNCH = 'hook_bridge() { command . "$0"; }; hook_bridge "$@"'
# The payload is larger than a FIFO holds on macOS.
_PAYLOAD = json.dumps(sample_payload() | {"padding": " " * 10_000}).encode()


class Trial:
    """The trial runs in a fork, because the server must answer meanwhile and may have no thread."""

    def __init__(self, server: Path, shells: list[str]) -> None:
        self.descriptor, writer = os.pipe()
        """This descriptor becomes readable when the trial is over."""
        self._pid = os.fork()
        if not self._pid:
            try:
                die_with_parent.close_all_but(writer)
                os.write(writer, _outcome(server, shells).encode(errors="backslashreplace"))
            finally:
                os._exit(0)
        os.close(writer)

    def conclude(self) -> None:
        """Collect the result of the trial. Raises Unfit if the server failed."""
        with open(self.descriptor, encoding="utf-8") as pipe:
            outcome = pipe.read()
        os.waitpid(self._pid, 0)
        if outcome != _PASSED:
            raise Unfit(outcome or "the process that sends the test events died")


def _outcome(server: Path, shells: list[str]) -> str:
    who = "hook-bridge-runner"
    try:
        _try_runner(server)
        for who in shells:
            _try_shell(server, who)
    except (subprocess.TimeoutExpired, _Overdue):
        return f"a test event through {who} got no answer within {_SECONDS} s"
    except Exception as error:
        return f"a test event through {who} failed: {error}"
    return _PASSED


class _Overdue(BaseException):
    """A timeout. The client would mistake a TimeoutError for a failed system call."""


def _try_runner(server: Path) -> None:
    def give_up(*_: object) -> None:
        raise _Overdue

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(_SECONDS)
    streams = None
    with suppress(Lost, client.Declined):
        arguments = sample_arguments(str(server))
        streams = client.ask_slots(str(server), os.listdir(server), arguments, "/", _PAYLOAD)
    signal.alarm(0)
    if streams is None:
        raise Unfit("the server gave no verdict")
    _require_verdict(streams[0])


def _try_shell(server: Path, shell: str) -> None:
    _require_verdict(_launch(server, shell, {}))
    # The server declines a caller whose Python would have started otherwise.
    if _launch(server, shell, {"PYTHON_STARTS_OTHERWISE": "1"}) != _PAYLOAD:
        raise Unfit("an event that the server declined did not come back whole")


def _launch(server: Path, shell: str, variables: dict[str, str]) -> bytes:
    launcher = Path(__file__).with_suffix(".sh")
    done = subprocess.run(
        [shell, "-c", _LAUNCH, launcher, *sample_arguments(str(server))],
        input=_PAYLOAD,
        env=os.environ | variables | {"agnos_server": str(server)},
        capture_output=True,
        timeout=_SECONDS,
    )
    if done.returncode:
        last_words = " ".join(done.stderr.decode(errors="replace").split())[-300:]
        raise Unfit(f"the shell exited with code {done.returncode}: {last_words}")
    return done.stdout


def _require_verdict(reply: bytes) -> None:
    if sample.REASON.encode() not in reply:
        raise Unfit(f"the reply was {reply.decode(errors='replace').strip()[:300]!r}")

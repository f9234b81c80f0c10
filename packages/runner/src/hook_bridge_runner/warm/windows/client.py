"""Passes an event to a waiting runner."""

import marshal
import os
import sys
from zlib import crc32

from hook_bridge_runner.errors import Lost
from hook_bridge_runner.system import folders
from hook_bridge_runner.warm import caller_match

assert sys.platform == "win32"

from hook_bridge_runner.warm.windows import pipes  # noqa: E402

GREETING_SECONDS = 2
TICKET = ".ticket"


def install_name() -> str:
    """The path with which the names of our seats start. Other installs and settings have others."""
    key = sys.executable, sys.path, caller_match.of_interpreter(encoded_environment())
    return os.path.join(folders.state("warm"), f"{crc32(ascii(key).encode()):08x}")


def encoded_environment() -> dict[bytes, bytes]:
    return {os.fsencode(name): os.fsencode(value) for name, value in os.environ.items()}


def seats_of(install: str) -> list[str]:
    """There are two, since the event after a quick tool comes before a new runner is ready."""
    return [f"{install}-1", f"{install}-2"]


def read_ticket(seat: str) -> tuple[str, bytes, bytes, int, str]:
    """The pipe's name, the client's secret, and the runner's secret, pid and Python."""
    with open(seat + TICKET, "rb", buffering=0) as file:
        try:
            name, ours, theirs, pid, python = marshal.loads(file.readall())
        except (EOFError, ValueError, TypeError):
            raise FileNotFoundError(f"{file.name} is damaged") from None
    return name, ours, theirs, pid, python


def ask(argv: list[str], payload: bytes) -> tuple[bytes, bytes, int] | None:
    """A runner's standard output, standard error and exit code, or None if none has judged."""
    if os.path.isabs(install := install_name()):
        for seat in seats_of(install):
            try:
                if answer := _ask_seat(seat, argv, payload):
                    return answer
            except OSError:  # the seat is empty, or another event has its runner
                continue
    return None


def _ask_seat(seat: str, argv: list[str], payload: bytes) -> tuple[bytes, bytes, int] | None:
    name, ours, theirs, *_ = read_ticket(seat)
    pipe = pipes.connect(name)
    try:
        pipe.write(ours)
        if pipe.read(len(theirs), GREETING_SECONDS) != theirs:
            return None
        pipe.send((argv, os.getcwd(), dict(os.environ), payload))
        try:
            return pipe.receive()  # type: ignore[return-value]
        except OSError:
            raise Lost from None
    finally:
        pipe.close()

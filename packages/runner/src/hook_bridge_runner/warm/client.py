"""The Python client, which passes an event to a server, or starts a server for later events.

Launchers have a client of their own, `client.sh`, but rely on this one to start the server.
"""

import os
import sys
import time
from _signal import SIGCONT  # type: ignore[import-not-found]  # `signal` costs more than an event
from zlib import crc32

from hook_bridge_runner.errors import Lost
from hook_bridge_runner.warm import caller_match, locations
from hook_bridge_runner.warm.protocol import BLOCKING, DECLINED, LONG, MARK, SILENT

_START_SECONDS = 3


class Declined(Exception):
    """The server is out of date, or not for this caller."""


def ask(argv: list[str], payload: bytes) -> tuple[bytes, bytes, int] | None:
    """A server's standard output, standard error and exit code, or None if it has not judged."""
    try:
        if (base := locations.private_base()) is None:
            return None
        runner, cwd = os.path.realpath(sys.argv[0]), os.getcwd()
        interpreter = caller_match.of_interpreter(dict(os.environb))
        confinement = caller_match.Process(os.getpid()).confinement
        key = runner, os.uname().nodename, interpreter, confinement
        server = os.path.join(base, f"{crc32(ascii(key).encode()):08x}")
        deadline = time.monotonic() + _START_SECONDS
        while (reply := _ask_server(server, argv, cwd, payload)) is None:
            from hook_bridge_runner.warm import unfit

            if unfit.reason(server):
                return None
            if (lock := locations.lock(server)) is not None:
                _start(runner, server, lock)
                return None
            if time.monotonic() > deadline:
                return None
            time.sleep(0.02)  # the server is starting or full, and waiting beats importing
    except (OSError, Declined):
        return None
    return reply


def _start(runner: str, server: str, lock: int) -> None:
    """Start a server. Of the caller's variables, pass only those that Python reads at start."""
    import subprocess

    environment = caller_match.startup_variables(dict(os.environb))
    if caller_match.has_coerced_locale():  # the server's interpreter will set LC_CTYPE again
        del environment[b"LC_CTYPE"]
    # Large payloads then cost a few page faults, and not thousands.
    environment[b"GLIBC_TUNABLES"] = b"glibc.malloc.hugetlb=1"
    idle = os.environ.get("HOOK_BRIDGE_IDLE_SECONDS", "")
    nothing = subprocess.DEVNULL
    try:
        subprocess.run(
            [sys.executable, runner, "--serve", server, str(lock), idle, *_shells()],
            env=environment,
            cwd="/",
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            pass_fds=[lock],
            start_new_session=True,
        )
    finally:
        os.close(lock)


def _shells() -> list[str]:
    """The shells that a harness may run a launcher in. A shell behaves as its name says."""
    import shutil

    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    found = (shutil.which(each, path=path) for each in ("sh", "bash", "/bin/sh", "/bin/bash"))
    distinct = {(os.path.realpath(each), os.path.basename(each)): each for each in found if each}
    return list(distinct.values())


def _ask_server(
    server: str, argv: list[str], cwd: str, payload: bytes
) -> tuple[bytes, bytes, int] | None:
    try:
        names = os.listdir(server)
    except FileNotFoundError:
        return None
    return ask_slots(server, names, argv, cwd, payload) if "runner" in names else None


def ask_slots(
    server: str, names: list[str], argv: list[str], cwd: str, payload: bytes
) -> tuple[bytes, bytes, int] | None:
    """Use the first free slot among `names`, the contents of that server's folder."""
    for slot in sorted(filter(str.isdigit, names)):
        try:
            os.close(os.open(f"{server}/{slot}/claim", os.O_CREAT | os.O_EXCL, 0o600))
        except (FileExistsError, FileNotFoundError):
            continue
        return _ask_slot(f"{server}/{slot}", argv, cwd, payload)
    return None


def _open_fifo(path: str, flags: int) -> int:
    """Open a FIFO without waiting for the other end, whose process may be dead."""
    descriptor = os.open(path, flags & os.O_ACCMODE | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _ask_slot(
    slot: str, argv: list[str], cwd: str, payload: bytes
) -> tuple[bytes, bytes, int] | None:
    sent = False
    try:
        with (
            open(f"{slot}/out", "rb", opener=_open_fifo) as theirs,
            open(f"{slot}/in", "wb", opener=_open_fifo) as ours,
        ):
            os.umask(umask := os.umask(0o077))
            head = f"{umask:o}\n{os.getpid()}", str(ours.fileno()), cwd, str(len(argv)), *argv
            ours.write(b"".join(os.fsencode(each) + b"\0" for each in head))
            ours.flush()
            os.killpg(int(theirs.readline()), SIGCONT)
            if not theirs.readline():
                return None
            sent = True
            environment = b"".join(b"%s=%s\0" % each for each in os.environb.items())
            ours.writelines([environment, MARK, payload, MARK])
            ours.flush()
            said, reply = theirs.readline(), theirs.readline()
            if reply == DECLINED + b"\n":
                raise Declined
            if reply == SILENT + b"\n":
                return b"", _unescape(said[:-1]), 0
            stdout = reply.removeprefix(BLOCKING)
            code = 0 if stdout == reply else 2
            if stdout == LONG + b"\n":
                with open(f"{slot}/reply", "rb") as file:
                    stdout = file.read()
            if stdout.startswith(b"{") and stdout.endswith(b"}\n"):
                return stdout, _unescape(said[:-1]), code
    except (OSError, ValueError, OverflowError):
        pass
    if sent:
        raise Lost
    return None


def _unescape(text: bytes) -> bytes:
    first, *rest = text.split(b"\\0")
    return first + b"".join(bytes([int(part[:3], 8)]) + part[3:] for part in rest)

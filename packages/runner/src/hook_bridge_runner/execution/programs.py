"""Inside a worker: runs a hook that is a program of its own."""

import json
import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

from hook_bridge import BoundaryError, Context, wire
from hook_bridge.state import encode
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import early_node
from hook_bridge_runner.execution.declared_hook import DeclaredHook, HookOutput
from hook_bridge_runner.execution.state_files import StateFile, StateRequest, States
from hook_bridge_runner.harnesses.links import Json

_DRAIN_SECONDS = 0.2
_NODE_STACK = re.compile(r"(?m)^(?: +at .*|Node\.js v.*)$")


class Finished(NamedTuple):
    code: int
    stdout: str
    stderr: str


class Programs:
    """Runs the programs of one worker. Each is known by its command and its folder."""

    def __init__(self) -> None:
        self.slow_to_start: list[tuple[str, str]] = []
        """Those that have been asked, and that `start_early` can take."""
        self._waiting: dict[tuple[str, str], subprocess.Popen[bytes]] = {}

    def start_early(self, command: str, folder: str) -> list[str]:
        """Start a program and hold it. Returns the paths that the process depends on."""
        waiting_form, paths = early_node.waiting_form(command, folder)
        self._waiting[command, folder] = _start(waiting_form, folder)
        return paths

    def ask(
        self, hook: DeclaredHook, packed_context: bytes, states: States, request: StateRequest
    ) -> HookOutput:
        """Send a Context over the generic wire, and check the verdicts that come back.

        A program that has no state yet runs without the lock, since most programs never use state.
        If a parallel event stores the first state meanwhile, the program is asked again.
        """
        ctx: Context = pickle.loads(packed_context)
        command, folder = hook.command, hook.folder
        if early_node.suits(command) and (command, folder) not in self.slow_to_start:
            self.slow_to_start.append((command, folder))
        if hook.options:
            ctx.__dict__["options"] = hook.options
        owner = os.path.join(os.path.abspath(folder), command)
        with states.use(ctx, owner, request) as use:
            has_state = not request.is_stored or StateFile(ctx, owner).exists()
            verdicts, changed = self._ask_once(command, folder, ctx, use() if has_state else {})
            if changed is not None and not has_state and use():
                verdicts, changed = self._ask_once(command, folder, ctx, use())
            try:
                if changed is not None:
                    encode(changed)
                    use().clear()
                    use().update(changed)
                return HookOutput(verdicts, None, use.save())
            except BoundaryError as error:
                raise HookFailure(f"gave no valid state: {error}") from None

    def _ask_once(
        self, command: str, folder: str, ctx: Context, state: Json
    ) -> tuple[list[Json], Any]:
        """The program's verdicts, and the new state that it sent, if any."""
        message = wire.encode_context(ctx) | {"state": state}
        waiting = self._waiting.pop((command, folder), None)
        if waiting and waiting.poll() is None:
            code, stdout, stderr = _converse(waiting, early_node.GO + json.dumps(message))
        else:
            code, stdout, stderr = run(command, message, folder)
        sys.stderr.write(stderr)
        if code:
            raise failure(code, stderr)
        try:
            found = _find_verdicts(stdout)
            verdicts = (wire.check_verdict(wire.decode_verdict(each), ctx) for each in found)
            return [wire.dump(each) for each in verdicts], found[-1].get("state") if found else None
        except BoundaryError as error:
            raise HookFailure(f"gave no valid verdict: {error}") from None


def failure(code: int, stderr: str) -> HookFailure:
    last_words = " ".join(_NODE_STACK.sub("", stderr).split())[-300:]
    return HookFailure(f"exited with code {code}" + (last_words and f": {last_words}"))


def _find_verdicts(stdout: str) -> list[Json]:
    """The verdicts in the whole output, or else in the last line that holds only verdicts."""
    for text in (stdout, *(line for line in reversed(stdout.split("\n")) if '"outcome"' in line)):
        with suppress(ValueError, RecursionError):
            value = json.loads(text)
            items = value if isinstance(value, list) else [value]
            if all(isinstance(each, dict) and "outcome" in each for each in items):
                return items
    raise BoundaryError(f"it printed {stdout.strip()[:200]!r}")


def run(
    command: str,
    message: Json,
    folder: str,
    environment: Mapping[str, str] | None = None,
    shell: str | None = None,
) -> Finished:
    """Run `command` in a shell and return on its exit, even if its children hold the pipes."""
    return _converse(_start(command, folder, environment, shell), json.dumps(message))


def _start(
    command: str,
    folder: str,
    environment: Mapping[str, str] | None = None,
    shell: str | None = None,
) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    return subprocess.Popen(
        _in_shell(command, folder, shell),
        bufsize=0,
        cwd=folder or None,
        env=environment,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )


def _converse(process: "subprocess.Popen[bytes]", line: str) -> Finished:
    outputs = bytearray(), bytearray()
    threads = [
        threading.Thread(target=_collect, args=(process.stdout, outputs[0]), daemon=True),
        threading.Thread(target=_collect, args=(process.stderr, outputs[1]), daemon=True),
        threading.Thread(target=_feed, args=(process.stdin, line), daemon=True),
    ]
    for thread in threads:
        thread.start()
    code = process.wait()
    for thread in threads[:2]:
        thread.join(_DRAIN_SECONDS)
    return Finished(code, *(bytes(each).decode("utf-8-sig", "replace") for each in outputs))


def _in_shell(command: str, folder: str, shell: str | None) -> str | list[str]:
    if sys.platform == "win32":
        from hook_bridge_runner.system import windows_programs

        return windows_programs.for_hook(command, folder)
    return [shell or "/bin/sh", "-c", command]


def _feed(pipe: IO[bytes], line: str) -> None:
    with suppress(OSError), pipe:  # a hook need not read its input
        rest = memoryview(f"{line}\n".encode())
        while rest:
            rest = rest[pipe.write(rest) :]


def _collect(pipe: IO[bytes], into: bytearray) -> None:
    with pipe:
        while len(into) <= wire.MAX_BYTES and (chunk := pipe.read(1 << 16)):
            into += chunk

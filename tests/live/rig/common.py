"""What every driver shares: the scripted model server and the clean launch."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import Any

from live.rig import terminal

Json = dict[str, Any]
Reply = tuple[str, bytes]  # content type, body
# A deny in Claude Code's protocol, which several harnesses share, and a hook that leaves a trace.
DECISION: Json = {"permissionDecision": "deny", "permissionDecisionReason": "REASON"}
CLAUDE_DENY: Json = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **DECISION}}
TOUCH: Json = {"type": "command", "command": "touch loaded"}
NUMBERS = count(1)  # for the ids of calls, which a resumed session must not repeat
EVERY_RUN = {"LANG": "C.UTF-8"}  # variables


@dataclass
class Scenario:
    """One run. The model makes `calls` in order, one a turn, then says "done".

    A call is {"kind": "shell", "command"}, {"kind": "write", "path", "content"},
    {"kind": "edit", "path", "old", "new"}, {"kind": "read", "path"},
    {"kind": "agent", "prompt", "calls"}, whose subagent makes those calls,
    or {"kind": "native", "name", "input"}. At {"kind": "wait", "until"} the model holds back
    its answer until that function returns true, and at {"kind": "done"} it ends a turn.
    {"kind": "later", "calls"} stands for the calls that this function gives when it is reached.
    """

    project: Path
    home: Path
    calls: list[Json]
    prompt: str = "go"
    approve_all: bool = True  # True: the harness runs any tool that no hook stops
    trust: bool = True  # True: do whatever the harness needs to trust project hooks
    compact: bool = False  # True: have the harness compact the conversation after the calls
    resume: bool = False  # True: the prompt goes to the last session of this project and home
    person: Callable[[terminal.Terminal], None] | None = None  # uses the terminal interface
    # The events that the run must reach. If the harness fires one of them only in its terminal
    # interface, the prompt is typed there, and the turn is over some time after `until()` is true.
    events: tuple[str, ...] = ()
    until: Callable[[], object] = lambda: True
    flags: tuple[str, ...] = ()  # for the harness's command line; only OpenCode's driver takes any
    cwd: Path | None = None  # where the harness starts; the project root if None
    timeout: float = 300
    env: dict[str, str] = field(default_factory=dict)


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str
    seconds: float
    requests: list[Json] = field(default_factory=list)  # all that the model was sent

    @property
    def sent(self) -> str:
        """All that the model was sent, as one text."""
        return json.dumps(self.requests, ensure_ascii=False)


@contextmanager
def model_server(answer: Callable[[str, Json], Reply]) -> Iterator[tuple[str, list[Json]]]:
    """Serve `answer(path, body)` on loopback. Yields the base URL and the bodies received."""
    received: list[Json] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            raw = self.rfile.read(int(self.headers.get("content-length") or 0))
            body = json.loads(raw) if raw else {}
            if raw:
                received.append(body)
            content_type, data = answer(self.path, body)
            self.send_response(200)
            self.send_header("content-type", content_type)
            self.send_header("content-length", str(len(data)))
            self.end_headers()
            with suppress(ConnectionError):  # a harness may leave without the answer
                self.wfile.write(data)

        do_GET = do_HEAD = do_POST

        def log_message(self, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}", received
    finally:
        server.shutdown()
        server.server_close()


def launch_all(commands: list[list[str]], scenario: Scenario, env: dict[str, str]) -> Result:
    """The result of the last command, or of the first that fails."""
    for argv in commands:
        if (result := launch(argv, scenario, env)).code:
            break
    return result


def launch(argv: list[str], scenario: Scenario, env: dict[str, str], stdin: str = "") -> Result:
    """Run a harness with a clean environment, and end its process group at the time limit."""
    base = {"HOME": str(scenario.home), "PATH": os.environ["PATH"]} | EVERY_RUN
    cwd, env = scenario.cwd or scenario.project, base | env | scenario.env
    started = time.monotonic()
    if scenario.person:
        with terminal.opened(argv, cwd, env) as screen:
            scenario.person(screen)
            return Result(0, screen.screen, "", time.monotonic() - started)
    process = subprocess.Popen(
        argv,
        cwd=cwd,
        env=env,
        stdin=subprocess.PIPE if stdin else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        out, err = process.communicate(stdin or None, timeout=scenario.timeout)
    except subprocess.TimeoutExpired:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        out, err = process.communicate()
    return Result(process.returncode, out, err, time.monotonic() - started)

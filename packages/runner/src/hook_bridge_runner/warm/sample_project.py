"""The project in which the processes that wait for an event judge a sample, to warm up."""

import json
import os
import pickle
import time
from contextlib import suppress
from pathlib import Path

import hook_bridge_guards
from hook_bridge import shell, tool_before
from hook_bridge_runner.execution import guard_host
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.execution.workers import Worker, Workers
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.pipeline.reply import Reply
from hook_bridge_runner.project import registry

_WITH_GUARDS = "with-guards.json"
_REHEARSED = (
    'cd src && git -C . status --short "$HOME" 2>&1 | tail -n 5 >log',
    "rm -rf build; cat .env | grep A; git push --force",
    'npm test -- -x && docker compose down -v; python -c "print(1)"',
)
_REHEARSALS = 10
_RESET_SECONDS = 1


def sample_arguments(folder: str) -> list[str]:
    """What a launcher would send for the sample project in `folder`."""
    return ["--root", folder, "--harness", "claude-code", "--event", "PreToolUse"]


def sample_payload(tool: str = "Bash") -> dict[str, object]:
    call = {"tool_name": tool, "tool_input": {"command": _REHEARSED[0]}}
    return {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": "/", **call}


def judge_sample(
    worker: Worker, folder: str, client: int | None = None, tool: str = "Bash"
) -> Reply:
    """The worker then forgets the sample's hook, or is killed. `Workers` explains `client`."""
    payload = json.dumps(sample_payload(tool)).encode()
    reply = judge_or_refuse(sample_arguments(folder), payload, Workers(worker, client))
    if worker.is_usable:
        try:
            worker.call(Host.reset, time.monotonic() + _RESET_SECONDS)
        except (EOFError, TimeoutError):
            worker.kill()
    return reply


def prepare_sample(folder: Path) -> None:
    """Make `folder` a project with one hook, whose state and cache stay in that folder too."""
    hook = {"type": "command", "command": "sample.py", "protocol": registry.BRIDGE, "timeout": 5}
    values = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [hook]}]}}
    guarded = values | {"hookBridge": {"guards": hook_bridge_guards.DEFAULT}}
    (folder / registry.NAME).write_text(json.dumps(values))
    (folder / _WITH_GUARDS).write_text(json.dumps(guarded))
    (folder / "sample.py").write_bytes(Path(__file__).with_name("sample.py").read_bytes())
    os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = str(folder)


def add_guards_to_sample(folder: str) -> None:
    """For a server whose events use the guards. They double the cost of warming up."""
    with suppress(OSError):
        os.rename(f"{folder}/{_WITH_GUARDS}", f"{folder}/{registry.NAME}")


def rehearse_guards(folder: Path) -> None:
    """Python rewrites code as it runs it. If that is done before the fork, no fork pays for it."""
    guards: list[tuple[str, Json]] = [(each, {}) for each in hook_bridge_guards.DEFAULT]
    for number in range(_REHEARSALS):
        for command in _REHEARSED:
            ctx = tool_before(shell(f"{command} # {number}"), cwd=str(folder))
            guard_host.ask(guards, pickle.dumps(ctx), None)

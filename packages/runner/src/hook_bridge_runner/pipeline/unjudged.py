"""Makes the observation of an event that the runner refused, from what can be read of it."""

import json
import os
import time

from hook_bridge import Verdict, deny, wire
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.true_caller import true_caller
from hook_bridge_runner.pipeline.arguments import salvage
from hook_bridge_runner.pipeline.observers import Observation
from hook_bridge_runner.pipeline.refuse import has_no_hooks, salvage_payload
from hook_bridge_runner.pipeline.reply import Reply
from hook_bridge_runner.system import folders

_NAME = "hook-bridge"
"""The runner stands in the ledger as a hook that failed."""


def observation_of(reply: Reply, argv: list[str], payload: bytes | bytearray) -> Observation | None:
    """None if not even the harness and the event can be told."""
    native = salvage_payload(payload)
    if (named := ADAPTERS.get(salvage(argv, "--harness") or "")) is None:
        return None
    adapter = true_caller(named, native)
    names = (adapter.event_name(native), salvage(argv, "--event"))
    event = next(filter(None, (adapter.events.get(each or "") for each in names)), None)
    if event is None:
        return None
    project = folders.find_project(adapter.start_folder(native))
    root = os.path.realpath(salvage(argv, "--root") or project)
    problem = reply.stderr.decode(errors="replace").strip()
    try:
        firing = Firing.read(adapter, event, native, project)
    except Exception:
        firing = unreadable_firing(adapter, event, native, project)
    is_denied = event.gate and not has_no_hooks(argv, adapter, event)
    sent: list[Verdict] = [deny(problem)] if is_denied else []
    runs = [HookRun(_NAME, sent, 0, problem)]
    return Observation(firing, time.time(), root, repr(argv), runs, sent, [])


def unreadable_firing(adapter: Adapter, event: NativeEvent, native: Json, project: str) -> Firing:
    """The payload is put where observers expect private text, since the refusal may quote it."""
    ids = (native.get(key) for key in ("session_id", "sessionId", "conversation_id"))
    message = {
        "event": event.event,
        "harness": adapter.id,
        "session_id": next((each for each in ids if isinstance(each, str)), ""),
        "cwd": project,
        "project_dir": project,
        "tool": {"kind": "other", "name": "unreadable call", "arguments": {"input": [native]}},
        "prompt": json.dumps(native),
        "failed": True,
    }
    return Firing(adapter, event, wire.decode_context(message))


def only_recorded(firing: Firing, root: str, argv: list[str], problem: str) -> Observation:
    """For an event that we could not judge, and let pass because every hook only observes."""
    observed = (deny(problem),) if firing.event.gate else ()
    run = HookRun(_NAME, [], 0, observed=observed, observed_error=problem)
    return Observation(firing, time.time(), root, repr(argv), [run], [], [])

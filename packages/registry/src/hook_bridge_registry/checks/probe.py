"""Runs our installed commands as a harness would, on a harmless sample.

A command shows whether the launcher reaches a runner that answers. A runner that met a failure also
writes to standard error. Only then are the hooks run again in this process, which gives each
failure as data.
"""

import json
import os
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from hook_bridge import wire
from hook_bridge_registry.harnesses import windows_shells
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.launcher import refusals
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.system import folders

_MEND = "Mend it: `hook-bridge try` shows more."
_REINSTALL = "Reinstall hook-bridge."


def check(harness: Harness, plan: Plan) -> Iterator[Problem]:
    if not (harness.scope.managed or harness.scope.launcher.exists()):
        return
    result = plan.harnesses[harness.id]
    # Only commands that we would write ourselves are run, whatever else the file holds.
    there = {each.entry.key for each in result.files.entries}
    ours = [e for e in result.matching.written if e.call and not e.call.script and e.key in there]
    events = harness.adapter.events
    hooks = [*plan.hooks, *plan.pack_hooks]
    in_use = {EVENT_OF_KEY.get(each.event) for each in hooks if _is_bridge(each, harness)}
    with_hooks = [entry for entry in ours if events[entry.event].event in in_use]
    # Of the other entries, one is enough to show that the runner is found.
    gates = [entry for entry in ours if events[entry.event].event == "tool.before"]
    shell = None
    if folders.SYSTEM == "windows" and not (shell := windows_shells.find(harness.config)):
        if windows := harness.config.windows:  # any other harness has been reported already
            names = " or ".join(windows_shells.TITLES[each] for each in windows.shells)
            message = (
                f"{harness.title} needs {names}, which doctor cannot start: nothing was tried."
            )
            yield warning("no-shell", message, "Install it, and put it on the PATH.")
        return
    for entry in with_hooks or (gates or ours)[:1]:
        command = ["/bin/sh", "-c", entry.command]
        if shell:
            text = windows_shells.command_for(harness.config, entry)
            command = windows_shells.command_line(shell, text)
        yield from _probe(harness, entry, command)


def _is_bridge(hook: Declaration, harness: Harness) -> bool:
    return hook.protocol == BRIDGE and hook.goes_to(harness.id)


def _probe(harness: Harness, entry: NativeEntry, command: list[str]) -> Iterator[Problem]:
    from hook_bridge_runner.pipeline.samples import sample_context  # slow to import

    adapter, root = harness.adapter, str(harness.scope.root)
    event = adapter.events[entry.event]
    context = wire.dump(sample_context(event.event, root)) | {
        "session_id": f"doctor-{uuid.uuid4()}"
    }
    payload = adapter.encode(event, context | event.constants)
    try:
        done = subprocess.run(
            command,
            cwd=root,
            env=os.environ | _variables(harness),
            input=json.dumps(payload),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=event.limit,
        )
    except subprocess.TimeoutExpired:
        yield fault(
            "probe", f"{harness.title}, {event.name}: our command gave no answer.", _REINSTALL
        )
        return
    if refusals.NO_RUNNER in done.stderr:
        fix = "Run `hook-bridge install` again, or put hook-bridge-runner on the PATH."
        yield fault("no-runner", "The launcher cannot find or start hook-bridge-runner.", fix)
        return
    start, said = f"On a sample {event.event}", f"{done.stderr.strip():.300}"
    if done.returncode and not (done.returncode == 2 and event.denies_by_exit):
        yield fault(
            "probe", f"{start}, our command exited with code {done.returncode}: {said}", _MEND
        )
    elif said:
        failures, hooks_deny = _run_here(harness, event, payload)
        for failure in failures:
            yield fault("probe", f"{start}: {failure}", _MEND)
        if not failures and not hooks_deny and _denies(adapter, event, payload, done.stdout):
            yield fault(
                "probe", f"{start}, our command denies, and no hook does: {said}", _REINSTALL
            )


def _run_here(harness: Harness, event: NativeEvent, payload: Json) -> tuple[list[str], bool]:
    """Run the hooks that match the sample. Returns their failures, and whether they deny."""
    from hook_bridge_runner.pipeline.samples import try_policies

    root = str(harness.scope.root)
    firing = Firing.read(harness.adapter, event, payload, root)
    policy = RegistryFile(harness.scope.registry).policy
    with _environment(_variables(harness)):
        result = try_policies(harness.adapter, [policy], firing.ctx)
    failures = [run.error for run in result.runs if run.error]
    return failures, any(verdict.is_deny for verdict in result.sent)


def _denies(adapter: Adapter, event: NativeEvent, payload: Json, stdout: str) -> bool:
    try:
        reply = json.loads(stdout)
    except ValueError:
        return False
    return any(each["outcome"] == "deny" for each in adapter.decode_reply(event, payload, reply))


def _variables(harness: Harness) -> dict[str, str]:
    """The harness's variable for the project, and one that keeps the sample out of the ledger."""
    name = harness.adapter.project_variable
    return {"HOOK_BRIDGE_RECORD": "0"} | ({name: str(harness.scope.root)} if name else {})


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """Set variables for a while, for the workers that hooks run in to inherit."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)

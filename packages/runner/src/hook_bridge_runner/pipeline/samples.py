"""Runs hooks on made-up events, for `try`, `doctor` and authors' tests."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module

import hook_bridge_guards
from hook_bridge import EVENTS, BoundaryError, Context, OtherTool, Tool, shell, wire
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.execution.hook_file import HookFile
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.execution.run_hooks import WorkerJudges
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.true_caller import true_caller
from hook_bridge_runner.pipeline.dispatch import DispatchResult, dispatch
from hook_bridge_runner.policy.hooks import hooks_of_all
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.system.folders import find_project

_LOAD_SECONDS = 60


def sample_context(
    event: str, cwd: str, *, tool: Tool | None = None, prompt: str | None = None
) -> Context:
    """A harmless Context for `event`, from a session in the folder `cwd`."""
    fields = EVENTS[event].context.model_fields
    for name, value in (("tool", tool), ("prompt", prompt)):
        if value is not None and name not in fields:
            raise BoundaryError(f"a {event} event has no {name}")
    message = {"event": event, "session_id": "sample", "cwd": cwd, "project_dir": find_project(cwd)}
    if event.startswith("subagent."):
        message |= {"agent_id": "sample", "agent_type": "general-purpose"}
    return wire.decode_context(
        message | {"tool": tool or shell("true"), "prompt": "hello" if prompt is None else prompt}
    )


def context_of(message: Json, harnesses: Sequence[str] = ()) -> Context:
    """Read a generic Context, or a native payload of the first harness that knows its event."""
    if isinstance(message.get("event"), str):
        return wire.decode_context(message)
    contexts, errors = [], []
    for adapter in (*map(ADAPTERS.__getitem__, harnesses), *ADAPTERS.values()):
        adapter = true_caller(adapter, message)
        if event := adapter.events.get(adapter.event_name(message) or ""):
            try:
                contexts.append(Firing.read(adapter, event, message, find_project(".")).ctx)
            except BoundaryError as error:
                errors.append(error)
    if not contexts:
        raise errors[0] if errors else BoundaryError("the payload names no event that we know")
    # Several harnesses share event names. Prefer a harness that knows the payload's tool.
    known = (ctx for ctx in contexts if not isinstance(getattr(ctx, "tool", None), OtherTool))
    return next(known, contexts[0])


def firing_of(adapter: Adapter, ctx: Context) -> Firing:
    """`ctx` as it would arrive from that harness. Raises Inexpressible if none would."""
    unsent = {"state": ctx.state, "options": ctx.options}
    own = adapter.events.get(adapter.event_name(ctx.native) or "")
    if own and ctx.harness == adapter.id:
        return _with(Firing.read(adapter, own, ctx.native, ctx.project_dir), **unsent)
    message = wire.dump(ctx)
    if code := message.get("exit_code"):  # only some harnesses count that code as a failure
        failures = (each for each in adapter.installed(ctx.event) if each.constants.get("failed"))
        message["failed"] = any(each.exit_code for each in failures)
    event = adapter.event_for(message)
    firing = Firing.read(adapter, event, adapter.encode(event, message), ctx.project_dir)
    if code is not None and event.exit_code:
        firing = _with(firing, exit_code=code)
    return _with(firing, **unsent)


def _with(firing: Firing, **fields: object) -> Firing:
    """Add fields that a made-up payload does not hold."""
    return firing._replace(ctx=wire.decode_context(wire.dump(firing.ctx) | fields))


def events_of(path: str, root: str) -> list[str]:
    """Load a Python hook file in a worker, and list the events it handles. Raises HookFailure."""
    file = HookFile.read(os.path.abspath(path), root)
    with Workers() as workers:
        try:  # the limit is long enough to install the file's dependencies
            hooks = workers.call(
                "", partial(Host.load, file=file), time.monotonic() + _LOAD_SECONDS
            )
        except TimeoutError:
            raise HookFailure(f"does not load within {_LOAD_SECONDS} s") from None
    return list(dict.fromkeys(event for _, events in hooks for event in events))


def try_hooks(adapter: Adapter, hooks: Sequence[DeclaredHook], ctx: Context) -> DispatchResult:
    """Run hooks as the runner would for that harness, and store nothing."""
    _import_for_forks([])
    return _try(firing_of(adapter, ctx), lambda _: hooks)


def try_policies(adapter: Adapter, policies: Sequence[Policy], ctx: Context) -> DispatchResult:
    """As `try_hooks`, with all guards, rules and bridge hooks of some registries."""
    if adapter.user_only and not (policies := [each for each in policies if each.flag]):
        raise Inexpressible(f"{adapter.title} runs no project's hooks, only those of `--user`")
    _import_for_forks([guard for each in policies for guard in each.guards])
    return _try(firing_of(adapter, ctx), partial(hooks_of_all, policies))


def _import_for_forks(guards: Sequence[str]) -> None:
    """Import once what each harness's forked worker would import anew."""
    if hasattr(os, "fork"):
        with suppress(Exception):  # the worker then meets the error too, and reports it
            import_module("hook_bridge.shell_analysis.walk")
            for guard in guards:
                hook_bridge_guards.load(guard)


def _try(firing: Firing, hooks_for: Callable[[Firing], Sequence[DeclaredHook]]) -> DispatchResult:
    with Workers() as workers:
        result = dispatch(firing, WorkerJudges(hooks_for, workers, stores_state=False))
    return result._replace(printed=workers.printed())  # with what they printed as they finished

"""Inside a worker: asks several ready guards in one task, which saves a round trip for each."""

import pickle
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import hook_bridge_guards
from hook_bridge import BoundaryError, Context, Hook, deny, wire
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.declared_hook import TEAM_RULES, HookOutput
from hook_bridge_runner.harnesses.links import Json


class Answer(NamedTuple):
    output: HookOutput | HookFailure
    seconds: float


def ask(guards: Sequence[tuple[str, Json]], packed_context: bytes, _host: object) -> list[Answer]:
    """The answer of each guard, given by its id and its options."""
    ctx: Context = pickle.loads(packed_context)
    answers = []
    for guard, options in guards:
        started = time.monotonic()
        ctx.__dict__["options"] = options  # our own guards change nothing, so they share the copy
        answers.append(Answer(_ask_one(guard, ctx), time.monotonic() - started))
    return answers


def _ask_one(guard: str, ctx: Context) -> HookOutput | HookFailure:
    try:
        hooks = (each for each in _hooks_of(guard) if ctx.event in each.events)
        return HookOutput([wire.dump(verdict) for each in hooks for verdict in each.verdicts(ctx)])
    except Exception as error:
        if isinstance(error, BoundaryError) and ctx.event == "tool.before":  # past a limit
            return HookOutput([wire.dump(deny(f"{error}."))])
        return HookFailure(f"raised {type(error).__name__}: {error!s:.300}")


def _hooks_of(guard: str) -> Sequence[Hook[Any, Any]]:
    if guard != TEAM_RULES:
        return hook_bridge_guards.load(guard).hooks
    from hook_bridge_guards.team_rules import team_rules

    return [team_rules]

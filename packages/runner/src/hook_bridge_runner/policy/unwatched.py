"""Asks before a tool whose own calls no hook would see, such as a subagent on some harnesses."""

from functools import partial

from hook_bridge import ask, wire
from hook_bridge_runner.event.modes import Modes
from hook_bridge_runner.execution.declared_hook import DeclaredHook, HookOutput
from hook_bridge_runner.policy.policy import UNWATCHED


def stand_in(why: str, modes: Modes) -> DeclaredHook:
    """The hook that objects in the place of those that would be passed by."""
    return DeclaredHook(UNWATCHED, task=partial(_answer, why), names=(UNWATCHED,), modes=modes)


def _answer(why: str, _packed_context: bytes) -> HookOutput:
    reason = f"No hook can judge what this call would do: {why}. Do the work with your own tools."
    return HookOutput([wire.dump(ask(reason, rule=UNWATCHED))])

"""The record of one call of a hook, made by the modes and by the rules for a failure."""

import shlex
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hook_bridge import EVENTS, Verdict, deny, replace_output, wire
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.declared_hook import (
    TEAM_RULES,
    DeclaredHook,
    HookOutput,
    ScriptRemarks,
)

_WITHHELD = (
    "hook-bridge: the call ran, but its output is withheld, because the filter {} failed. "
    "Tell the user, who can test the filter with `hook-bridge try`."
)


class HookRun(NamedTuple):
    hook: str
    verdicts: list[Verdict]
    """For a hook that failed: a deny on a gate, a replacement for a filter, or else nothing."""
    seconds: float
    error: str | None = None
    remarks: ScriptRemarks | None = None
    observed: tuple[Verdict, ...] = ()
    """What the hook answered in the mode `observe`, which counts for nothing."""
    observed_error: str | None = None
    """How the hook failed in that mode. Only the ledger is told."""
    name: str = ""
    """The id of the rule behind a verdict that names none."""
    is_guard: bool = False

    def rule_of(self, verdict: Verdict) -> str:
        """The id of the rule behind one of this run's verdicts."""
        return getattr(verdict, "rule", None) or self.name


def rules_behind(runs: Sequence[HookRun], *outcomes: str) -> list[str]:
    """The ids of the rules that gave these outcomes, in the order of the outcomes."""
    ids = (
        run.rule_of(each)
        for outcome in outcomes
        for run in runs
        for each in run.verdicts
        if each.outcome == outcome
    )
    return list(dict.fromkeys(ids))


def record(
    hook: DeclaredHook, label: str, event: str, output: HookOutput | HookFailure, seconds: float
) -> HookRun:
    run = partial(HookRun, label, seconds=seconds, name=hook.name, is_guard=hook.is_guard)
    if isinstance(output, HookOutput):
        given = [wire.decode_verdict(each) for each in output.verdicts]
        verdicts, observed = hook.modes.apply(hook.names, event, given)
        return run(verdicts, observed=tuple(observed), remarks=output.remarks)
    error, given = _on_failure(hook, label, event, output)
    verdicts, observed = hook.modes.apply(hook.names, event, given)
    if hook.modes.of(hook.names) in ("observe", "off"):
        return run([], observed=tuple(observed), observed_error=error)
    return run(verdicts, error=error)


def _on_failure(
    hook: DeclaredHook, label: str, event: str, failure: HookFailure
) -> tuple[str, list[Verdict]]:
    """The message for the user, and the verdicts that stand for the hook's."""
    message = f"hook-bridge: the {'ready guard' if hook.is_guard else 'hook'} {label} {failure}."
    if hook.on_error != "defer" and hook.is_filter and event == "tool.after":
        # The cause may quote the output, so the model is not given it.
        return f"{message} The output is withheld.", [replace_output(_WITHHELD.format(label))]
    if hook.on_error == "defer" or not EVENTS[event].gate:
        return f"{message} It was skipped. Fix it, with `hook-bridge try` to test it.", []
    message += "\nA guard that fails denies. The user can "
    if hook.is_managed:
        message += "ask their administrator to mend it, since it is a managed one."
        return message, [deny(message)]
    if hook.is_declared:
        name = shlex.quote("*" if hook.command == TEAM_RULES else hook.name)
        message += f"run `hook-bridge pause {name} --for 10m` in their own terminal, and "
    if hook.is_guard:
        message += "report the fault to hook-bridge."
    else:
        message += "test a fix with `hook-bridge try`."
    return message, [deny(message)]

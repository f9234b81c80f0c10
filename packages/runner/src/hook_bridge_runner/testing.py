"""In your own tests, ask what each harness would really do, with no harness present."""

import json
import os
from typing import Any, NamedTuple

from hook_bridge import Context, Hook, Verdict, defer, wire
from hook_bridge.combine import Judge
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.dispatch import dispatch
from hook_bridge_runner.pipeline.samples import firing_of, try_hooks

__all__ = ["HARNESSES", "Effect", "effect"]

HARNESSES: tuple[str, ...] = tuple(ADAPTERS)


class Effect(NamedTuple):
    fires: bool
    """False if the harness has no such event or tool, so that no hook is called."""
    verdicts: list[Verdict]
    """What the harness acts on: at most one decision, one rewrite and one context."""
    degraded: list[str]
    """What the harness could not do, and why."""
    reply: Json | None
    """The native reply."""

    @property
    def verdict(self) -> Verdict:
        """The strongest of `verdicts`, or `defer()` if there is none."""
        return self.verdicts[0] if self.verdicts else defer()


def effect(
    harness: str, ctx: Context, judge: Verdict | Hook[Any, Any] | str | os.PathLike[str]
) -> Effect:
    """What `harness` would do on `ctx`, given a verdict, a hook, or a hook's file or command.

    A hook sees the event as that harness would send it: on Codex, a read is a `cat`. A file runs
    in a worker, under the runner's failure rules.
    """
    if harness not in ADAPTERS:
        raise ValueError(f"{harness!r} is no harness: use {', '.join(ADAPTERS)}")
    try:
        firing = firing_of(ADAPTERS[harness], ctx)
    except Inexpressible:
        return Effect(False, [], [], None)
    if isinstance(judge, str | os.PathLike):
        result = try_hooks(firing.adapter, [DeclaredHook(os.fspath(judge))], ctx)
    else:
        result = dispatch(firing, _GivenJudge(judge, firing))
    messages = [each.message for each in result.degradations]
    return Effect(True, result.sent, messages, json.loads(result.reply.stdout or "null"))


class _GivenJudge:
    """A test's own hook or verdict, which judges in the test's process."""

    def __init__(self, given: Verdict | Hook[Any, Any], firing: Firing) -> None:
        self.runs: list[HookRun] = []
        self._given = given
        self._firing = firing

    def of(self, firing: Firing) -> list[tuple[Context, list[Judge]]]:
        return [(ctx, [self._judge] if self._is_asked(firing) else []) for ctx in firing.contexts]

    def printed(self) -> bytes:
        return b""

    def _is_asked(self, firing: Firing) -> bool:
        """A verdict answers only the test's event. A hook also judges the event's implied calls.

        A hook that handles none of these is asked anyway, so that it raises for the test's mistake.
        """
        if not isinstance(self._given, Hook):
            return firing is self._firing
        events = self._given.events
        if firing.ctx.event in events:
            return True
        return firing is self._firing and all(e.ctx.event not in events for e in firing.implied())

    def _judge(self, ctx: Context) -> list[Verdict]:
        if isinstance(self._given, Hook):
            return self._given.verdicts(ctx)
        return [wire.check_verdict(self._given, ctx)]

"""In your own tests, ask what each harness would really do, with no harness present."""

import json
import os
from typing import Any, NamedTuple

from hook_bridge import Context, Hook, Verdict, defer, wire
from hook_bridge.combine import settle
from hook_bridge_runner.event.degrade import degrade
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.samples import firing_of, rehearse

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
        """The strongest of them."""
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
        outcome = rehearse(firing.adapter, [DeclaredHook(os.fspath(judge))], ctx)
        messages = [each.message for each in outcome.degradations]
        return Effect(True, outcome.sent, messages, json.loads(outcome.reply.stdout or "null"))

    def answer(seen: Context) -> list[Verdict]:
        return [judge.dispatch(seen) if isinstance(judge, Hook) else wire.check_verdict(judge, ctx)]

    sent, degradations = degrade(firing, settle(firing.ctx, [answer], firing.rewritten))
    reply = firing.adapter.encode_reply(firing.event, firing.ctx.native, map(wire.dump, sent))
    return Effect(True, sent, [each.message for each in degradations], reply)

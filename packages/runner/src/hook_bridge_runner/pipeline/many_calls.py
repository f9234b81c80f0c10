"""Asks hooks about many made-up tool calls, with workers that last from one call to the next."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from hook_bridge import ToolBeforeContext, Verdict, wire
from hook_bridge.combine import settle
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.execution.hook_runs import rules_behind
from hook_bridge_runner.execution.run_hooks import WorkerJudges
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.policy.hooks import hooks_of_all
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.project import registry

MOST_FAILURES = 3
"""A hook that hangs would do so on each call, so a share of the calls ends after this many."""
_CALLS_FOR_A_PROCESS = 1000
_STATE = r"""\.state\b|["']state["']|[{,]\s*state\s*[,}]"""


class Judgement(NamedTuple):
    outcome: str
    """`deny`, `ask`, `modify`, or `pass` for all else."""
    rules: list[str]
    reason: str
    observed: dict[str, str]
    """The outcome that each observed rule would have given."""
    errors: list[str]


class Judging(NamedTuple):
    """Some hooks, and all the hooks of some policies."""

    hooks: Sequence[DeclaredHook]
    policies: Sequence[Policy]

    def with_state(self) -> list[str]:
        """The commands of the hooks before a tool whose source speaks of `ctx.state`."""
        hooks = [(each.command, each.folder) for each in self.hooks]
        hooks += [
            (command, source.root)
            for policy in self.policies
            for source in policy.sources
            for command, _ in registry.bridge_hooks(source.values, source.root, "tool.before")
        ]
        return [
            command
            for command, root in dict.fromkeys(hooks)
            if any(re.search(_STATE, each) for each in hook_rules.sources_of(command, root))
        ]

    def judge(self, calls: Sequence[Json]) -> list[Judgement | None]:
        """Judge `tool.before` Contexts, given as JSON. None is for a call that was not reached.

        The calls of one session are judged in their order, and share a state that is not stored.
        """
        count = min(os.cpu_count() or 1, len(calls) // _CALLS_FOR_A_PROCESS)
        if count < 2:
            return self._judge_share(calls)
        shares: list[list[int]] = [[] for _ in range(count)]
        share_of: dict[str, list[int]] = {}
        for index, call in enumerate(calls):
            share_of.setdefault(call["session_id"], min(shares, key=len)).append(index)
        judged: dict[int, Judgement | None] = {}
        with ProcessPoolExecutor(count) as pool:
            answers = pool.map(self._judge_share, [[calls[i] for i in each] for each in shares])
            for share, judgements in zip(shares, answers, strict=True):
                judged.update(zip(share, judgements, strict=True))
        return [judged[index] for index in range(len(calls))]

    def _judge_share(self, calls: Sequence[Json]) -> list[Judgement | None]:
        judged: list[Judgement | None] = []
        failures = 0
        for each in self._each(calls):
            judged.append(each)
            if (failures := failures + bool(each.errors)) == MOST_FAILURES:
                break
        return judged + [None] * (len(calls) - len(judged))

    def _each(self, calls: Sequence[Json]) -> Iterator[Judgement]:
        chosen: dict[tuple[str, str], list[DeclaredHook]] = {}

        def hooks_for(firing: Firing) -> list[DeclaredHook]:
            key = firing.adapter.id, vars(firing.ctx)["tool"].name
            if key not in chosen:
                chosen[key] = [*self.hooks, *hooks_of_all(self.policies, firing)]
            return chosen[key]

        with Workers() as workers:
            judges = WorkerJudges(hooks_for, workers, stores_state=False)
            for call in calls:
                judges.runs.clear()
                ctx, in_order = next(judges.of(_firing(call)))
                yield _judgement(settle(ctx, in_order), judges)


def _firing(call: Json) -> Firing:
    adapter = ADAPTERS[call["harness"]]
    event = adapter.installed("tool.before")[0]
    native: Json = {}
    with suppress(Inexpressible):
        native = adapter.encode(event, call)
    fields = {"native": native, "output_replaceable": adapter.when_replaceable(call["tool"], None)}
    ctx = wire.validate(ToolBeforeContext, call | fields, "a recorded call")
    return Firing(adapter, event, ctx)


def _judgement(verdicts: list[Verdict], judges: WorkerJudges) -> Judgement:
    runs = judges.runs
    first = next((each for each in verdicts if each.outcome in ("deny", "ask", "modify")), None)
    observed: dict[str, str] = {
        run.rule_of(each): each.outcome
        for run in runs
        for each in run.observed
        if each.is_deny or each.is_ask
    }
    errors = [error for run in runs if (error := run.error or run.observed_error)]
    if first is None:
        return Judgement("pass", [], "", observed, errors)
    rules = rules_behind(runs, first.outcome)
    return Judgement(first.outcome, rules, first.reason or "", observed, errors)

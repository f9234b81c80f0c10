"""Asks hooks about the calls in the ledger, to show what they would change. No call is run."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.many_calls import Judgement, Judging
from hook_bridge_work._generated.records import Step
from hook_bridge_work.replay.calls import context_of, is_a_call, recorded_outcome


class Difference(NamedTuple):
    step: Step
    was: str
    """The outcome that the same hooks gave at the time."""
    now: Judgement


class Replay(NamedTuple):
    counts: Counter[str]
    """The calls that were `judged`, that are too `redacted` to be, and that are `unreached`."""
    differences: list[Difference]
    errors: list[str]


def replay(steps: Iterable[Step], judging: Judging) -> Replay:
    """Judge each recorded tool call again.

    Calls that are alike are judged once, unless a hook has a state. That hook gets all the calls of
    a session in their order, so that its state builds up as it did.
    """
    has_state = bool(judging.with_state())
    counts = Counter(judged=0, redacted=0, unreached=0)
    calls: dict[str, tuple[Json, list[Step]]] = {}
    for step in sorted(filter(is_a_call, steps), key=lambda each: each.started):
        if step.approval == "used":  # it repeats the call that was held
            continue
        if (context := context_of(step)) is None:
            counts["redacted"] += 1
        elif has_state:
            calls[step.id] = context | {"session_id": step.session}, [step]
        else:
            key = json.dumps(context | {"session_id": ""})
            calls.setdefault(key, (context, []))[1].append(step)
    only = [each.command for each in judging.hooks]
    differences, errors = [], []
    judgements = judging.judge([context for context, _ in calls.values()])
    for (_, alike), now in zip(calls.values(), judgements, strict=True):
        counts["judged" if now and not now.errors else "unreached"] += len(alike)
        if now and now.errors:
            errors += now.errors
        elif now:
            compared = (Difference(step, recorded_outcome(step, only), now) for step in alike)
            differences += [each for each in compared if each.was != now.outcome or now.observed]
    differences.sort(key=lambda each: each.step.started)
    return Replay(counts, differences, list(dict.fromkeys(errors)))

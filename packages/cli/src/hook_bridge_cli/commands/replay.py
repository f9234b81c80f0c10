"""`try --history` and `try --step`, which take their calls from the ledger."""

from collections import Counter
from typing import NoReturn

from hook_bridge import decode_context
from hook_bridge_cli.commands.work.common import moment, one_line, opened
from hook_bridge_cli.terminal import Failure, print_json, say
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.many_calls import Judging
from hook_bridge_runner.pipeline.samples import try_hooks, try_policies
from hook_bridge_work import Step
from hook_bridge_work.replay import Difference, Replay, replay, unit_test
from hook_bridge_work.replay.calls import context_of, is_a_call, recorded_outcome
from hook_bridge_work.store import reading

_SHOWN = 50
_COLOURS = {"deny": "red", "ask": "yellow"}


__all__ = ["Judging", "replay_history", "replay_step"]


def _find_step(start: str) -> Step:
    """The tool call whose id starts so."""
    with opened() as ledger:
        step = ledger.step(start) if ledger else None
    if step is None or not is_a_call(step):
        raise Failure(f"No tool call has the id {start!r}. `hook-bridge work list` shows the ids.")
    return step


def replay_history(
    judging: Judging, since: float, only: tuple[str, ...], as_json: bool
) -> NoReturn:
    """Show what would change among this project's recent calls. Exits 1 if a hook fails."""
    with opened() as ledger:
        steps = ledger.steps(project=reading.current_project(), since=since) if ledger else []
    result = replay((each for each in steps if not only or each.harness in only), judging)
    if as_json:
        changes = [_as_json(each) for each in result.differences]
        print_json({**result.counts, "changes": changes, "errors": result.errors})
    else:
        _show(result)
        _note_state(judging, "what the replayed calls of the same session have stored")
    raise SystemExit(1 if result.errors else 0)


def replay_step(judging: Judging, start: str, *, as_json: bool, only_test: bool) -> NoReturn:
    """Judge one recorded call again, and print a unit test for it. Exits 1 if a hook fails."""
    step = _find_step(start)
    if (context := context_of(step)) is None:
        if as_json:
            print_json({"step": step.id, "call": _call(step), "redacted": True})
        else:
            say(f"Step {step.id} cannot be judged, because it was redacted or cut.", err=only_test)
        raise SystemExit(0)
    [now] = judging.judge([context])
    assert now is not None
    hooks = [each.command for each in judging.hooks]
    difference = Difference(step, recorded_outcome(step, hooks), now)
    test = "" if now.errors else unit_test.source(context, _sent(judging, context), *hooks[:1])
    if as_json:
        print_json(_as_json(difference) | {"errors": now.errors, "test": test})
    elif not only_test:
        _show_one(difference)
        _note_state(judging, "nothing, since one call is judged alone")
    for error in now.errors if not as_json else ():
        say(error, colour="red", err=True)
    if test and not as_json:
        say(test if only_test else f"\n{test}")
    raise SystemExit(1 if now.errors else 0)


def _note_state(judging: Judging, held: str) -> None:
    if hooks := judging.with_state():
        say(f"The state of {', '.join(hooks)} holds {held}.")


def _sent(judging: Judging, context: Json) -> str:
    """The outcome that the call's harness would act on, for the test's hook or for the policy."""
    adapter, ctx = ADAPTERS[context["harness"]], decode_context(context)
    try:
        if judging.hooks:
            sent = try_hooks(adapter, judging.hooks[:1], ctx).sent
        else:
            sent = try_policies(adapter, judging.policies, ctx).sent
    except Inexpressible:
        sent = []
    return sent[0].outcome if sent else "defer"


def _as_json(difference: Difference) -> Json:
    step, was, now = difference
    return {
        "step": step.id,
        "started": step.started,
        "harness": step.harness,
        "call": _call(step),
        "was": was,
        "outcome": now.outcome,
        "rules": now.rules,
        "reason": now.reason,
        "observed": now.observed,
    }


def _call(step: Step) -> str:
    call = step.original or step
    paths = [each.removeprefix(f"{step.project}/") for each in call.paths]
    return call.command or " ".join([call.name, *paths])


def _show_one(difference: Difference) -> None:
    step, was, now = difference
    line = f"{step.id[:8]}  {moment(step.started)}  {was} -> {now.outcome}"
    say(f"{line}  {one_line(_call(step)):.200}", colour=_COLOURS.get(now.outcome))
    for line in now.reason.splitlines()[:3]:
        say(f"    {line}")
    for rule, outcome in now.observed.items():
        say(f"    observed: {rule} would {outcome}")


def _let_go(difference: Difference) -> set[str]:
    """The rules that objected to a call that would now pass."""
    step, was, now = difference
    said = (rule for hook in step.hooks if hook.event == "tool.before" for rule in hook.rules)
    return {e.id for e in said if e.outcome == was and not e.observed and now.outcome == "pass"}


def _show(result: Replay) -> None:
    if (hidden := len(result.differences) - _SHOWN) > 0:
        say(f"{hidden:,} earlier ones are left out. --json has them all.")
    for each in result.differences[-_SHOWN:]:
        _show_one(each)
    changed = [each.now for each in result.differences if each.was != each.now.outcome]
    counts = result.counts
    say(f"{counts['judged']:,} judged, of which {len(changed):,} would change.")
    by_rule = Counter((rule, each.outcome) for each in changed for rule in each.rules)
    for each in result.differences:
        by_rule.update((rule, f"{its}, if enforced") for rule, its in each.now.observed.items())
    by_rule.update((rule, "now passes") for each in result.differences for rule in _let_go(each))
    for (rule, outcome), count in by_rule.most_common():
        say(f"  {count:>6,}  {rule}: {outcome}")
    if counts["redacted"]:
        say(f"{counts['redacted']:,} cannot be judged, because they were redacted or cut.")
    if counts["unreached"]:
        say(f"{counts['unreached']:,} were not judged, because a hook failed:")
    for error in result.errors:
        say(f"  {error}", colour="red")

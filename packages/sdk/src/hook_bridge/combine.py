"""How the verdicts of several hooks on one event add up."""

from collections.abc import Callable, Iterable

from hook_bridge._generated.models import (
    Context,
    Deny,
    Modify,
    ReplaceOutput,
    Tool,
    ToolBeforeContext,
    Verdict,
)
from hook_bridge._generated.verdicts import VERDICT_RULES
from hook_bridge._verdict_rule import VerdictRule

Judge = Callable[[Context], list[Verdict]]
Rewrite = Callable[[ToolBeforeContext, Tool], ToolBeforeContext]

MAX_ROUNDS = 4
REWRITES = ("modify", "replace_output")
"""The verdicts that change the Context which the next hook gets."""
_UNSETTLED = (
    "The hooks keep rewriting each other's form of this call, so none was judged by all. "
    "Tell the user: a hook must defer() on a call that already has its change."
)


def _with_tool(ctx: ToolBeforeContext, tool: Tool) -> ToolBeforeContext:
    return ctx.model_copy(update={"tool": tool})


def settle(ctx: Context, judges: Iterable[Judge], rewrite: Rewrite = _with_tool) -> list[Verdict]:
    """The verdicts that `gather` gives, combined."""
    return combine(gather(ctx, judges, rewrite))


def gather(ctx: Context, judges: Iterable[Judge], rewrite: Rewrite = _with_tool) -> list[Verdict]:
    """Ask each judge in order, and ask a judge again if another has since rewritten the call.

    Returns the judges' latest verdicts. After a deny, no judge is asked again.
    Nor is one after `replace_output`: each sees the output as those before it left it.
    """
    original = ctx
    asked: list[Judge] = []
    answers: dict[int, list[Verdict]] = {}
    judged: dict[int, Context] = {}
    denied = False

    def consult(index: int) -> None:
        nonlocal ctx, denied
        answers[index] = asked[index](ctx)
        for verdict in answers[index]:
            denied = denied or verdict.is_deny
            if isinstance(verdict, Modify) and isinstance(ctx, ToolBeforeContext) and not denied:
                tool = verdict.tool.within(ctx.tool.cwd)
                tool = tool.model_copy(update={"name": tool.name or ctx.tool.name})
                if tool != ctx.tool:
                    tool.__dict__["_project_dir"] = ctx.project_dir
                    ctx = rewrite(ctx, tool)
            elif isinstance(verdict, ReplaceOutput):
                ctx = ctx.model_copy(update={"output": verdict.text})
                judged.update(dict.fromkeys(judged, ctx))
        judged[index] = ctx

    for judge in judges:
        asked.append(judge)
        consult(len(asked) - 1)
    for _ in range(MAX_ROUNDS):
        for index in range(len(asked)):
            if judged[index] is not ctx and not denied:
                consult(index)

    verdicts = [verdict for each in answers.values() for verdict in each if not verdict.is_modify]
    if not denied and any(seen is not ctx for seen in judged.values()):
        verdicts.append(Deny(reason=_UNSETTLED))
    elif isinstance(ctx, ToolBeforeContext) and ctx is not original:
        verdicts.append(Modify(tool=ctx.tool))
    return verdicts


def combine(verdicts: list[Verdict]) -> list[Verdict]:
    """Add up verdicts by the Contract's rules, to at most one of each kind, the strongest first.

    Of the verdicts that decide, such as deny, ask and allow, only the strongest is kept.
    An empty list means defer.
    """
    by_outcome: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        by_outcome.setdefault(verdict.outcome, []).append(verdict)
    kept: dict[str, Verdict] = {}
    is_decided = False
    for outcome, rule in VERDICT_RULES.items():
        if outcome not in by_outcome or rule.merge == "none" or (rule.decides and is_decided):
            continue
        if kept.keys().isdisjoint(rule.dropped_by):
            kept[outcome] = _merge(by_outcome[outcome], rule)
            is_decided |= rule.decides
    return list(kept.values())


def _merge(alike: list[Verdict], rule: VerdictRule) -> Verdict:
    """Make one verdict of several of the same kind."""
    if len(alike) == 1 or rule.merge == "first":
        return alike[0]
    if rule.merge == "last":
        return alike[-1]
    field = str(rule.text_field)
    texts = [getattr(each, field) for each in alike]
    text = "\n".join(dict.fromkeys(texts)) if rule.merge == "lines" else "\n\n".join(texts)
    return alike[0].model_copy(update={field: text})

"""How the verdicts of several hooks on one event add up."""

from collections.abc import Callable, Iterable

from hook_bridge._generated.models import (
    AddContext,
    Allow,
    Ask,
    Context,
    Deny,
    KeepGoing,
    Modify,
    Tool,
    ToolBeforeContext,
    Verdict,
)

Judge = Callable[[Context], list[Verdict]]
Rewrite = Callable[[ToolBeforeContext, Tool], ToolBeforeContext]

MAX_ROUNDS = 4
_UNSETTLED = (
    "The hooks keep rewriting each other's form of this call, so none was judged by all. "
    "Tell the user: a hook must defer() on a call that already has its change."
)


def _with_tool(ctx: ToolBeforeContext, tool: Tool) -> ToolBeforeContext:
    return ctx.model_copy(update={"tool": tool})


def settle(ctx: Context, judges: Iterable[Judge], rewrite: Rewrite = _with_tool) -> list[Verdict]:
    """Ask each judge in order, and again if another has since rewritten the call.

    Returns what `combine` makes of each judge's last word. A deny is final.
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
                    ctx = rewrite(ctx, tool)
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
    return combine(verdicts)


def combine(verdicts: list[Verdict]) -> list[Verdict]:
    """At most one decision, one rewrite and one context, in that order. None means defer.

    Deny beats ask beats allow, and a deny drops the rewrite. Reasons and contexts add up.
    """
    combined: list[Verdict] = []
    for kind in (Deny, Ask, KeepGoing):
        if reasons := [each.reason for each in verdicts if isinstance(each, kind)]:
            combined.append(kind(reason="\n".join(dict.fromkeys(map(str, reasons)))))
            break
    else:
        combined += [each for each in verdicts if isinstance(each, Allow)][:1]
    if not any(each.is_deny for each in combined):
        combined += [each for each in verdicts if isinstance(each, Modify)][-1:]
    if texts := [each.text for each in verdicts if isinstance(each, AddContext)]:
        combined.append(AddContext(text="\n\n".join(texts)))
    return combined

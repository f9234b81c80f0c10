"""Judges a call once for each shell that may run it."""

from collections.abc import Callable
from functools import wraps

from hook_bridge import Ask, Deny, Tool, ToolBeforeContext
from hook_bridge_guards.calls.commands import ON_WINDOWS, only_dialect, shell_tools
from hook_bridge_guards.targets import paths

Judge = Callable[[ToolBeforeContext], list[Deny | Ask]]


def in_each_dialect(judge: Judge) -> Judge:
    """Keep the readings apart: in one list, what one shell does could excuse what another does."""

    @wraps(judge)
    def judge_each(ctx: ToolBeforeContext) -> list[Deny | Ask]:
        paths.judge_from(ctx)
        first: dict[str | None, Deny | Ask] = {}
        if not (readings := _readings(ctx.tool)):
            return judge(ctx)
        for dialect, tool in readings:
            before = only_dialect.set(dialect)
            try:
                for each in judge(ctx.model_copy(update={"tool": tool})):
                    first.setdefault(each.rule, each)
            finally:
                only_dialect.reset(before)
        return list(first.values())

    return judge_each


def _readings(tool: Tool) -> list[tuple[str, Tool]]:
    """A copy of the call for each dialect. Empty if there is only one way to read it."""
    if tool.kind == "shell":
        return [(e.dialect, e) for e in tool.in_each_dialect()] if tool.other_dialects else []
    has_lines = tool.kind in ("mcp", "other") and paths.is_windows(tool.cwd) and shell_tools(tool)
    return [(each, tool.model_copy()) for each in ON_WINDOWS] if has_lines else []

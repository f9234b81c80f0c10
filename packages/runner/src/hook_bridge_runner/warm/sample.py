"""What a handler judges to warm itself up."""

from hook_bridge import ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook


@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    return deny("A sample.") if ctx.tool.paths else defer()

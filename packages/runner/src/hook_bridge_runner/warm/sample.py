"""The hook that a handler runs to warm itself up, and that judges a new server's test events."""

from hook_bridge import ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook

REASON = "A sample."


@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    return deny(REASON) if ctx.tool.paths else defer()

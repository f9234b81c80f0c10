"""Deny a force-push."""

import re

from hook_bridge import ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook

FORCE_PUSH = re.compile(r"\bgit\b[^;&|\n]*\spush\b[^;&|\n]*\s(--force(?![-\w])|-[a-z]*f|\+\w)")


@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    if ctx.tool.kind == "shell" and FORCE_PUSH.search(ctx.tool.command):
        return deny("A force-push can destroy others' work. Use --force-with-lease.")
    return defer()


if __name__ == "__main__":
    guard.run()

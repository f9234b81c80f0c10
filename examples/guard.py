"""Deny a force-push, however the command is spelt."""

from hook_bridge import Command, ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook


@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    if ctx.tool.kind == "shell" and any(map(is_force_push, ctx.tool.commands)):
        return deny("A force-push can destroy others' work. Use --force-with-lease.")
    return defer()


def is_force_push(command: Command) -> bool:
    if not command.runs("git", "push"):
        return False
    refspecs_force = any(each.startswith("+") for each in command.operands)
    return refspecs_force or command.has_flag("-f", "--force", "--mirror")


if __name__ == "__main__":
    guard.run()

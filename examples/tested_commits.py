"""Deny `git commit` until the tests have passed since the last edit."""

from hook_bridge import Defer, Deny, ToolAfterContext, ToolBeforeContext, defer, deny, hook

TESTS = "pytest -q"


@hook
def guard(ctx: ToolBeforeContext) -> Deny | Defer:
    commands = ctx.tool.commands if ctx.tool.kind == "shell" else []
    others = [c for c in commands if not (c.runs("git", "add") or c.runs("git", "commit"))]
    if ctx.tool.kind in ("file_write", "agent") or any(c.work != "shell_read" for c in others):
        ctx.state.clear()  # the call may edit a file
    tests = ctx.state.get("tests", "has not run since the last edit")
    if tests != "passed" and any(c.runs("git", "commit") for c in commands):
        return deny(f"`{TESTS}` {tests}. It must pass, as a command of its own, before a commit.")
    return defer()


@hook
def note_tests(ctx: ToolAfterContext) -> Defer:
    if ctx.tool.kind == "shell" and ctx.tool.command.strip() == TESTS:
        unknown = f"gave no result that {ctx.harness} shows to hooks"
        ctx.state["tests"] = "passed" if ctx.succeeded else "failed" if ctx.failed else unknown
    return defer()

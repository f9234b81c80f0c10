"""After a turn that changed something, send the agent back to work while the tests fail."""

import os
import subprocess

from hook_bridge import (
    StopContext,
    StopVerdict,
    ToolAfterContext,
    ToolAfterVerdict,
    defer,
    hook,
    keep_going,
    run,
)

TESTS = ["pytest", "-q", "-x"]
PASSED = (0, 5)  # pytest exits with 5 when there are no tests


@hook
def note_changes(ctx: ToolAfterContext) -> ToolAfterVerdict:
    tool = ctx.tool
    if tool.kind in ("file_write", "mcp", "agent") or (
        tool.kind == "shell" and not tool.is_read_only
    ):
        ctx.state["changed"] = True
    return defer()


@hook
def until_tests_pass(ctx: StopContext) -> StopVerdict:
    if not (ctx.state.pop("changed", False) or ctx.continued):
        return defer()
    done = subprocess.run(
        TESTS,
        cwd=ctx.project_dir,
        env=os.environ | {"PATH": f"{ctx.project_dir}/.venv/bin:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode not in PASSED:
        return keep_going(f"The tests fail. Fix them, or say why not.\n{done.stdout[-3000:]}")
    return defer()


if __name__ == "__main__":
    run(note_changes, until_tests_pass)

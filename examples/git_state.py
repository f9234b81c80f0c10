"""Tell the agent the branch, the uncommitted changes and the last commits as a session starts."""

import subprocess

from hook_bridge import SessionStartContext, SessionStartVerdict, add_context, defer, hook

MAX_LINES = 30


@hook
def git_state(ctx: SessionStartContext) -> SessionStartVerdict:
    status = git(ctx.project_dir, "status", "--short", "--branch")
    if not status:  # not a repository
        return defer()
    if len(status) > MAX_LINES:
        status[MAX_LINES:] = [f"... and {len(status) - MAX_LINES} more"]
    log = git(ctx.project_dir, "log", "-5", "--format=%h %<(72,trunc)%s") or ["none yet"]
    return add_context("\n".join(["Git status:", *status, "Last commits:", *log]))


def git(folder: str, *args: str) -> list[str]:
    command = ["git", "--no-optional-locks", "-c", "color.status=never", "-C", folder, *args]
    output = subprocess.run(command, capture_output=True, errors="replace").stdout
    return [line.rstrip() for line in output.splitlines()]


if __name__ == "__main__":
    git_state.run()

"""Keep the agent from changing the hooks, or the files that switch them on. It may read them."""

import glob
from fnmatch import fnmatch
from pathlib import Path

from hook_bridge import (
    PROTECTED_FILES,
    ShellTool,
    ToolBeforeContext,
    ToolBeforeVerdict,
    ask,
    defer,
    deny,
    hook,
)

# Each of these is protected both in the project and in the home folder. Add your own.
SETTINGS = [each.removeprefix("~/") for each in PROTECTED_FILES]
REINSTALL = ["init", "import", "install", "uninstall", "hooks"]
HERE = Path(__file__).resolve()
REFUSAL = "The hooks and their settings are the user's to change. Say what you need changed."


@hook
def protect_hooks(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    tool, project = ctx.tool, Path(ctx.project_dir).resolve()
    if tool.kind == "file_write" and touches(tool.paths, project):
        return deny(REFUSAL)
    if tool.kind == "shell" and not tool.is_read_only:
        written = [each.path for each in tool.redirections if each.writes and each.path]
        written += [
            p for each in tool.commands if each.work == "filesystem_write" for p in each.paths
        ]
        if touches(written, project):
            return deny(REFUSAL)
        handled = [p for each in tool.commands if each.work != "shell_read" for p in each.paths]
        reinstalls = any(tool.runs("hook-bridge", each) for each in REINSTALL)
        if reinstalls or touches(handled, project) or mentions_them(tool):
            return ask("This may change the hooks or their settings.")
    if tool.kind in ("mcp", "other") and touches(tool.paths, project):
        return ask("This may change the hooks or their settings.")
    return defer()


def touches(paths: list[str], project: Path) -> bool:
    """Whether a path is protected, is in a protected folder, or is a folder such as `.claude`."""
    roots = [Path(glob.escape(str(each))) for each in (project, Path.home())]
    own = HERE if HERE.parent == project else HERE.parent
    protected = [Path(glob.escape(str(own))), *(root / each for root in roots for each in SETTINGS)]
    found = [Path(each) for path in paths for each in (path, *glob.glob(path))]
    return any(
        all(map(fnmatch, Path(str(path).lower()).parts, Path(str(pattern).lower()).parts))
        for path in [*found, *(each.resolve() for each in found)]
        if not project.is_relative_to(path)  # as in `git add .`
        for pattern in protected
    )


def mentions_them(tool: ShellTool) -> bool:
    """Inline code, computed paths and what is not understood leave only the text to go by."""
    is_clear = all(each.is_literal and each.work != "unknown" for each in tool.commands)
    names = [f" {HERE.parent.name}/", HERE.name, *(each.partition("*")[0] for each in SETTINGS)]
    return any(name in tool.command for name in names) and not (is_clear and tool.is_understood)


if __name__ == "__main__":
    protect_hooks.run()

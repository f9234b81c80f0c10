"""Keep the agent away from secret files, whichever tool it uses."""

import glob
import os
import re
from fnmatch import fnmatch

from hook_bridge import ShellTool, ToolBeforeContext, ToolBeforeVerdict, ask, defer, deny, hook

SECRET = re.compile(r"\.env(\.(?!(example|sample|template)$).+)?|id_(rsa|ecdsa|ed25519)|\.netrc")
SAMPLES = [".env", ".env.local", ".env.production", "id_rsa", "id_ed25519", ".netrc"]
FILTERS = ["-g", "--glob", "--iglob", "--include", "-name", "-iname"]  # of rg, grep and find
HANDLE_FILES = ["shell_read", "filesystem_write"]


@hook
def secret_files(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    tool, paths = ctx.tool, ctx.tool.paths
    if tool.kind == "shell":
        filters = [value for each in tool.commands for value in each.flag_values(*FILTERS)]
        paths += [os.path.join(tool.cwd, each) for each in filters if not each.startswith("!")]
    for path in paths:
        if is_secret(path) or aims_at_secrets(path):
            return deny(f"{path} is secret. Ask the user for what you need from it.")
    if tool.kind == "shell" and may_hide_a_secret(tool):
        return ask("This may open a secret file.")
    return defer()


def is_secret(path: str) -> bool:
    """By its own name or, through a glob or a symlink, by that of a file on the disk."""
    found = [path, *glob.glob(path)]
    names = {os.path.basename(name) for each in found for name in (each, os.path.realpath(each))}
    return any(SECRET.fullmatch(name.lower()) for name in names)


def aims_at_secrets(pattern: str) -> bool:
    """`**/.env*` does. `*` matches ordinary files as well, and so does not."""
    name = os.path.basename(pattern).lower()
    return any(fnmatch(each, name) for each in SAMPLES) and not fnmatch("a.txt", name)


def may_hide_a_secret(tool: ShellTool) -> bool:
    """Inline code, computed paths and what is not understood leave only the text to go by."""
    is_opaque = not tool.is_understood or any(
        each.work == "unknown" or (each.work in HANDLE_FILES and not each.is_literal)
        for each in tool.commands
    )
    return is_opaque and any(map(SECRET.fullmatch, re.findall(r"[\w.-]+", tool.command)))


if __name__ == "__main__":
    secret_files.run()

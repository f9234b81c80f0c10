"""Skip the permission prompt for commands that only read the project's own files."""

import glob
import re
from pathlib import Path

from hook_bridge import Command, ToolBeforeContext, ToolBeforeVerdict, allow, defer, hook

# Other readers, such as `env`, `ps` and `docker logs`, show more than the project.
PROGRAMS = {"cat", "cd", "echo", "find", "grep", "head", "ls", "nl", "rg", "sed", "tail", "wc"}
GIT = {"blame", "branch", "diff", "grep", "log", "ls-files", "rev-parse", "show", "status"}
LEAD_ELSEWHERE = ["--follow", "-follow", "--dereference-recursive", "--files0-from", "-files0-from"]
FOLLOW_SYMLINKS = {"find": ["-L"], "rg": ["-L"], "ls": ["-L"], "grep": ["-R", "-S"]}
# `link/..` is not where it seems to be, and some shells match `..` with `.*`.
CLIMBS = re.compile(r"/\.\.|(^|/)\.\.?[*?[]")


@hook
def approve_reads(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    tool, project = ctx.tool, Path(ctx.project_dir).resolve()
    if tool.kind != "shell" or not tool.is_read_only:  # false too if it is not understood
        return defer()
    if not tool.commands or not all(map(is_plain, tool.commands)):
        return defer()
    if any(mark in path for path in tool.paths for mark in ("[^", "[:", "(")):
        return defer()  # a pattern that `glob` would read differently from the shell
    named = [*tool.paths, *(each.folder or "/" for each in tool.commands)]
    found = [each for path in named for each in (path, *glob.glob(path, include_hidden=True))]
    return (
        allow() if all(Path(each).resolve().is_relative_to(project) for each in found) else defer()
    )


def is_plain(command: Command) -> bool:
    """Whether its `paths` are all that it reads."""
    is_listed = command.program in PROGRAMS or any(command.runs("git", each) for each in GIT)
    flags = LEAD_ELSEWHERE + FOLLOW_SYMLINKS.get(command.program or "", [])
    words = [*command.args, *(each.target for each in command.redirections)]
    climbs = any(map(CLIMBS.search, words))
    return is_listed and command.is_literal and not command.has_flag(*flags) and not climbs


if __name__ == "__main__":
    approve_reads.run()

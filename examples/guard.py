"""Deny what cannot be undone, and ask before infrastructure changes."""

import glob
from pathlib import Path

from hook_bridge import Command, ToolBeforeContext, ToolBeforeVerdict, ask, defer, deny, hook

TERRAFORM = ["terraform", "tofu", "terragrunt"]
SCRATCH = "/tmp.XXXXXXXXXX"  # how `paths` shows a folder that the line makes with `mktemp -d`


@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    if ctx.tool.kind != "shell":
        return defer()
    commands, project = ctx.tool.commands, Path(ctx.project_dir).resolve()
    for command in commands:
        if command.runs("git", "push") and forces(command):
            return deny("A force-push can destroy others' work. Use --force-with-lease.")
        if command.runs("git", "reset") and command.has_flag("--hard"):
            return deny("A hard reset throws away uncommitted work. Use git stash.")
        if deletes_a_tree(command) and reaches_outside(command, project):
            return deny("A recursive delete must stay inside the project.")
    if any(ctx.tool.runs(name, verb) for name in TERRAFORM for verb in ("apply", "destroy")):
        return ask("This changes real infrastructure.")
    if not ctx.tool.is_understood or any(map(is_unclear, commands)):
        return ask("The guard cannot tell what this will do. Spelling it out would help.")
    return defer()


def forces(push: Command) -> bool:
    refspecs_force = any(each.startswith("+") for each in push.operands)
    return refspecs_force or push.has_flag("-f", "--force", "--mirror")


def deletes_a_tree(command: Command) -> bool:
    if command.runs("find"):
        return command.has_flag("-delete")
    return command.runs("rm") and command.has_flag("-r", "-R", "--recursive")


def reaches_outside(command: Command, project: Path) -> bool:
    logs = {each.path for each in command.redirections if each.writes}
    named = [path for path in command.paths if path not in logs and SCRATCH not in path]
    targets = [Path(each).resolve() for path in named for each in (path, *glob.glob(path))]
    if command.runs("find"):  # `find . -name '*.pyc' -delete` spares its starting point
        targets = [each / "*" for each in targets or [Path(command.folder or project).resolve()]]
    return any(project not in each.parents for each in targets)


def is_unclear(command: Command) -> bool:
    """Whether a variable could hold the flag or the path that this guard looks for."""
    if deletes_a_tree(command):
        return not command.is_literal or command.folder is None
    is_watched = command.runs("git", "push") or command.runs("git", "reset")
    return is_watched and not command.is_literal


if __name__ == "__main__":
    guard.run()

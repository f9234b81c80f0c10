"""The commands that a call really runs, whichever tool carries them."""

from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from hook_bridge import Command, ShellTool, Tool
from hook_bridge_guards.calls.command_arguments import command_lines
from hook_bridge_guards.targets import paths

ON_WINDOWS = ("powershell", "cmd", "posix")
only_dialect = ContextVar("only_dialect", default="")
"""Set while the lines in a tool's arguments are judged in one dialect at a time."""


class Run(NamedTuple):
    """One command that a call would run."""

    command: Command
    is_remote: bool
    """Whether it runs elsewhere, as over `ssh` or `docker exec`. Its paths are then not ours."""


def shell_tools(tool: Tool) -> list[ShellTool]:
    """The call itself if it is a shell's, or else the command lines among its arguments.

    A line that may be in several dialects comes once for each.
    """
    if tool.kind == "shell":
        return tool.in_each_dialect()
    if tool.kind != "mcp" and tool.kind != "other":
        return []
    lines = command_lines(tool.arguments)
    found = [ShellTool(command=line, cwd=folder).within(tool.cwd) for line, folder in lines]
    if paths.is_windows(tool.cwd):
        in_any = {"dialect": ON_WINDOWS[0], "other_dialects": list(ON_WINDOWS[1:])}
        found = [each for one in found for each in one.model_copy(update=in_any).in_each_dialect()]
        return [each for each in found if only_dialect.get() in ("", each.dialect)]
    return found


def command_text(tool: Tool) -> str:
    """The call's command lines as written, for what is no command, such as an assignment."""
    return "\n".join(dict.fromkeys(each.command for each in shell_tools(tool)))


_last: tuple[Tool, tuple[Run, ...]] | None = None


def runs_of(tool: Tool) -> tuple[Run, ...]:
    """What the call runs here and elsewhere, less what only asks for help or is a dry run."""
    global _last  # a guard asks more than once
    if _last is None or _last[0] is not tool:
        found: tuple[Run, ...] = ()
        for each in shell_tools(tool):
            found += _acting(tuple(each.commands), tuple(each.remote_commands))
        _last = tool, found
    return _last[1]


@lru_cache(maxsize=4)  # every guard asks about the same call
def _acting(local: tuple[Command, ...], remote: tuple[Command, ...]) -> tuple[Run, ...]:
    runs = [Run(each, False) for each in local] + [Run(each, True) for each in remote]
    return tuple(run for run in runs if not run.command.is_dry_run)

"""The commands that a call really runs, whichever tool carries them."""

import shlex
from functools import lru_cache
from typing import NamedTuple

from hook_bridge import Command, ShellTool, Tool

_COMMAND_ARGUMENTS = ("command", "cmd", "script", "commandLine", "command_line", "cli_command")
_FOLDER_ARGUMENTS = ("cwd", "workdir", "working_directory", "directory")

_HELP = frozenset({"--help", "-help", "--usage", "-?"})
_DRY_RUN = frozenset({"--dry-run", "-dry-run", "--dryrun", "--dry_run", "--what-if", "--whatif"})
_NO = frozenset({"false", "none", "no", "off", "0"})
_YES = frozenset({"true", "yes", "on", "1", "client", "server"})
# On macOS these take a flag after an operand for one more operand, and go ahead.
_FLAGS_COME_FIRST = frozenset(
    {"rm", "rmdir", "mv", "cp", "ln", "cat", "head", "tail", "tee", "chmod", "chown", "kill"}
)
_H_MEANS_HALT = frozenset({"shutdown", "halt", "poweroff", "reboot"})


class Run(NamedTuple):
    """One command that a call would run."""

    command: Command
    is_remote: bool
    """Whether it runs elsewhere, as over `ssh` or `docker exec`. Its paths are then not ours."""


def shell_tools(tool: Tool) -> list[ShellTool]:
    """The call itself if it is a shell's, or else the command lines among its arguments."""
    if tool.kind == "shell":
        return [tool]
    if tool.kind != "mcp" and tool.kind != "other":
        return []
    given = tool.arguments
    folders = (given.get(name) for name in _FOLDER_ARGUMENTS)
    folder = next((each for each in folders if isinstance(each, str)), "")
    lines = (_line(given.get(name), given.get("args")) for name in _COMMAND_ARGUMENTS)
    return [ShellTool(command=line, cwd=folder).within(tool.cwd) for line in lines if line]


def command_text(tool: Tool) -> str:
    """The call's command lines as written, for what is no command, such as an assignment."""
    return "\n".join(each.command for each in shell_tools(tool))


def runs_of(tool: Tool) -> tuple[Run, ...]:
    """What the call runs here and elsewhere, less what only asks for help or is a dry run."""
    found: tuple[Run, ...] = ()
    for each in shell_tools(tool):
        found += _acting(tuple(each.commands), tuple(each.remote_commands))
    return found


def is_idle(command: Command) -> bool:
    """Whether the command only asks for help or is a dry run. Its redirections still apply."""
    if not command.flags:
        return False
    args = command.args
    if command.program in _FLAGS_COME_FIRST:
        return args[0] in _HELP
    if args[-1] == "-h" and command.flags[-1].name == "-h":  # before a word, it is often a host
        works_on_files = command.work in ("shell_read", "filesystem_write")
        if not works_on_files and command.program not in _H_MEANS_HALT:
            return True
    return _asks_for_help(command) or _is_dry_run(command)


@lru_cache(maxsize=4)  # every guard asks about the same call
def _acting(local: tuple[Command, ...], remote: tuple[Command, ...]) -> tuple[Run, ...]:
    runs = [Run(each, False) for each in local] + [Run(each, True) for each in remote]
    return tuple(run for run in runs if not is_idle(run.command))


def _asks_for_help(command: Command) -> bool:
    return not _HELP.isdisjoint(command.args) and any(
        word in _HELP and _is_own_flag(command, word) for word in command.args
    )


def _is_dry_run(command: Command) -> bool:
    is_dry = False
    for word, after in zip(command.args, (*command.args[1:], ""), strict=True):
        name, equals, value = word.lower().partition("=")
        if name == "--no-dry-run":
            is_dry = False
        elif name in _DRY_RUN and _is_own_flag(command, word):
            is_dry = value in _YES if equals else after.lower() not in _NO
    return is_dry


def _is_own_flag(command: Command, word: str) -> bool:
    """False for a flag's value, an operand after `--`, and a word that a wrapper passes on."""
    name = word.partition("=")[0]
    if any(flag.name == name for flag in command.flags):
        return True
    is_value = any(flag.value == word for flag in command.flags)
    return not is_value and word not in command.operands and command.has_flag(name)


def _line(command: object, args: object) -> str:
    """A command line, from text or from a list of words, with the words of `args` after it."""
    if isinstance(command, list):
        command = shlex.join(map(str, command))
    if not isinstance(command, str):
        return ""
    return f"{command} {shlex.join(map(str, args))}" if isinstance(args, list) else command

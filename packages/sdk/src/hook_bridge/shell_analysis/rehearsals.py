"""Tells whether a command is a dry run, or only asks for help."""

from typing import TYPE_CHECKING

from hook_bridge.shell_analysis.forms import NO_FORM
from hook_bridge.shell_analysis.table import TABLE

if TYPE_CHECKING:
    from hook_bridge.shell_analysis.command import Command

_HELP = frozenset({"--help", "-help", "--usage", "-?"})
_DRY_RUN = frozenset({"--dry-run", "-dry-run", "--dryrun", "--dry_run", "--what-if", "--whatif"})
_NO = frozenset({"false", "none", "no", "off", "0"})
_YES = frozenset({"true", "yes", "on", "1", "client", "server"})
# On macOS these take a flag after an operand for one more operand, and go ahead.
_FLAGS_COME_FIRST = frozenset(
    {"rm", "rmdir", "mv", "cp", "ln", "cat", "head", "tail", "tee", "chmod", "chown", "kill"}
)
_H_MEANS_HALT = frozenset({"shutdown", "halt", "poweroff", "reboot"})


def is_dry_run(command: "Command") -> bool:
    if not command.flags or not command.args:
        return False
    args = command.args
    if command.written_name is not None and ("/?" in args[-1:] or _has_what_if(command)):
        return True
    if TABLE.forms.get((command.program or "",), NO_FORM).style == "cmdlet":
        return False  # `--help` is a file's name
    if command.program in _FLAGS_COME_FIRST:
        return args[0] in _HELP
    if args[-1] == "-h" and command.flags[-1].name == "-h":  # before a word, it is often a host
        works_on_files = command.work in ("shell_read", "filesystem_write")
        if not works_on_files and command.program not in _H_MEANS_HALT:
            return True
    return _asks_for_help(command) or _has_common_flag(command) or _has_own_flag(command)


def _has_what_if(command: "Command") -> bool:
    return ("-WhatIf", None) in command.flags and not (command.program or "").endswith(".ps1")


def _asks_for_help(command: "Command") -> bool:
    return not _HELP.isdisjoint(command.args) and any(
        word in _HELP and _is_a_flag(command, word) for word in command.args
    )


def _has_common_flag(command: "Command") -> bool:
    is_dry = False
    for word, after in zip(command.args, (*command.args[1:], ""), strict=True):
        name, equals, value = word.lower().partition("=")
        if name == "--no-dry-run":
            is_dry = False
        elif name in _DRY_RUN and _is_a_flag(command, word):
            is_dry = value in _YES if equals else after.lower() not in _NO
    return is_dry


def _is_a_flag(command: "Command", word: str) -> bool:
    """False for a flag's value, an operand after `--`, and a word that a wrapper passes on."""
    name = word.partition("=")[0]
    if any(flag.name == name for flag in command.flags):
        return True
    is_value = any(flag.value == word for flag in command.flags)
    return not is_value and word not in command.operands and command.has_flag(name)


def _has_own_flag(command: "Command") -> bool:
    return any(
        command.has_flag(*flags) and command.runs(name, *subcommand)
        for name in command.names
        for subcommand, flags in TABLE.dry_runs.get(name, ())
    )

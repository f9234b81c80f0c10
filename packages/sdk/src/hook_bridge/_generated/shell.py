# Generated from contract/ by `nox -s generate`. Do not edit.
from collections.abc import Mapping
from typing import Literal, NamedTuple

Work = Literal[
    "shell_read",
    "filesystem_write",
    "test_execute",
    "validation_execute",
    "build_execute",
    "service_action",
    "vcs_write",
    "package_install",
    "network",
    "unknown",
]
"""The class of work that a command does. A wrapper that only starts another command is `shell_read`."""


class Redirection(NamedTuple):
    """One redirection."""

    operator: str
    """The operator with its descriptor, such as `>`, `2>>` or `<<`."""
    target: str
    """The word after the operator. For a heredoc, its delimiter."""
    path: str | None
    """The absolute path of the file. Null for text, a descriptor, a stream such as `/dev/null`, or a target that is wholly computed."""
    writes: bool
    """Whether the redirection can change a file."""


class Flag(NamedTuple):
    """One flag of a command."""

    name: str
    """The flag with its dashes, such as `-f` or `--force`."""
    value: str | None
    """What follows `=`, or the next word if the program is known to take one. Otherwise null."""


class CommandFields(NamedTuple):
    """One simple command of a command line."""

    program: str | None
    """The program's basename. Null when it is computed. In PowerShell, in cmd and on Windows it is in lower case, without `.exe` or `.cmd`, and what an alias stands for."""
    written_name: str | None
    """The basename as written, such as `gci` or `Git.exe`, where letter case does not count: in PowerShell, in cmd and on Windows. Otherwise null."""
    args: tuple[str, ...]
    """The words after the program, with quotes removed and braces expanded. A variable whose value the line gives is filled in. Other variables, substitutions and globs stay as written; a long one is cut to `$(...)`."""
    flags: tuple[Flag, ...]
    """The flags among `args`, with clusters such as `-rf` taken apart."""
    operands: tuple[str, ...]
    """The `args` that are neither a flag nor its value. Subcommands come first."""
    redirections: tuple[Redirection, ...]
    """The command's own redirections, after those of the groups, loops and wrappers around the command."""
    folder: str | None
    """The folder that the command works in, after `cd` and flags such as `git -C`. Null when the text does not tell."""
    paths: tuple[str, ...]
    """The absolute paths that the command's arguments and redirections name."""
    reads: tuple[str, ...]
    """The part of `paths` whose contents the command reads. A program that is not known reads all of its paths."""
    writes: tuple[str, ...]
    """The part of `paths` that the command makes or changes."""
    deletes: tuple[str, ...]
    """The part of `paths` that the command removes or moves away."""
    env: Mapping[str, str]
    """The `NAME=value` prefixes of the command and of the wrappers that start it, those given through `env` too. In PowerShell and cmd, what the line has set before it. Each value is a string."""
    stdin: str | None
    """The text on the command's input: a heredoc, a here-string, or what `echo`, `printf` or `cat` pipes in. Null when the text does not tell."""
    piped_from_index: int | None
    """The place, in the list that holds this command, of the command before it in a pipe. Null when there is none."""
    is_literal: bool
    """False when a variable, a substitution or a wrapper such as `xargs` supplies part of an argument or of a redirection's target."""
    work: Work
    """The command's class of work. Only `shell_read` is proven: the other classes are guessed from names."""

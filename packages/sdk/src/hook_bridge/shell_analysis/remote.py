"""Finds what a program such as `ssh` or `docker exec` runs elsewhere."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge.shell_analysis import fleets
from hook_bridge.shell_analysis.arguments import Call, leads_with
from hook_bridge.shell_analysis.forms import Remote
from hook_bridge.shell_analysis.syntax import tail
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.remote import ANSIBLE_SHELLS
from hook_bridge.shell_analysis.wrappers import joined

_MAX_CLUSTER = 32


class Sent(NamedTuple):
    own_args: list[str]
    """The arguments that are left for the local program."""
    command: str | Sequence[str] | None
    """A line for a shell, or a program with its arguments. None if a shell reads the input."""
    env: Sequence[tuple[str, str]]
    folder: str | None


class _Flag(NamedTuple):
    name: str
    value: str
    at: int
    """The place of the word that holds the value."""


def sent_by(call: Call) -> Sent | None:
    program, args = call.path[0], call.args
    for subcommand, remote in TABLE.remotes.get(program, ()):
        start = 0
        try:
            for word in subcommand:
                start = args.index(word, start) + 1
        except ValueError:
            continue
        if leads_with(program, args, subcommand):
            return _sent(args, start, remote)
    if line := fleets.line_of(program, args):
        return Sent([], line, (), None)
    return None


def _sent(args: Sequence[str], start: int, remote: Remote) -> Sent:
    flags, targets, end = _read(args, start, remote)

    def given(names: str) -> list[_Flag]:
        return [each for each in flags if each.name in names.split()]

    scripts, words = given(remote.script), list(args[end:])
    taken = {each.at for each in (*scripts, *given(remote.entrypoint))}
    own = ["" if at in taken else each for at, each in enumerate(args[:end])]
    command: str | Sequence[str] | None = None
    modules = [m.value for m in given(remote.module) if not re.fullmatch(ANSIBLE_SHELLS, m.value)]
    if remote.module and not {"-C", "--check"}.isdisjoint(args):
        command = ()
    elif modules:
        command = fleets.ansible_line(modules[-1], scripts[-1].value if scripts else "")
    elif scripts:
        command = scripts[-1].value
    elif entrypoints := [each.value for each in given(remote.entrypoint) if each.value]:
        command = [entrypoints[-1], *words]
    elif words and remote.joins:
        command = None if words[0][:1] == "-" else joined(words)
    elif words:
        command = [*_program_of(targets[-1], words[0]), *words] if remote.is_image else words
    env = [each.value.partition("=") for each in given(remote.env)]
    folders = [each.value for each in given(remote.folder)]
    return Sent(
        own,
        command,
        [(name, value) for name, equals, value in env if equals],
        folders[-1] if folders else None,
    )


def _read(args: Sequence[str], at: int, remote: Remote) -> tuple[list[_Flag], list[str], int]:
    """The program's own flags and operands, and the place where the command starts."""
    named = (remote.values, remote.script, remote.env, remote.folder, remote.module)
    values, switches = set(" ".join(named).split()), remote.switches.split()
    dashes = args.index("--", at) if remote.has_dashes and "--" in args[at:] else None
    flags: list[_Flag] = []
    targets: list[str] = []
    while at < (len(args) if dashes is None else dashes):
        word, has_target = args[at], len(targets) >= remote.skip
        if word == "--" and has_target:
            return flags, targets, at + 1
        if has_target and dashes is None and (remote.ends_at_target or word[:1] != "-"):
            break
        if word[:1] != "-":
            targets.append(word)
        for name, value in _spellings(word, values) if word[:1] == "-" and word != "--" else ():
            if name in values or (switches and name not in switches):
                at += value is None
                if at < len(args):
                    flags.append(_Flag(name, args[at] if value is None else value, at))
                break
        at += 1
    return flags, targets, at if dashes is None else dashes + 1


def _spellings(word: str, values: set[str]) -> list[tuple[str, str | None]]:
    """Each flag in a word, with the rest of the word, which is its value if it takes one."""
    name, equals, _ = word.partition("=")
    if word[:2] == "--" or name in values:
        return [(name, tail(word, len(name) + 1) if equals else None)]
    letters = range(1, min(len(name), _MAX_CLUSTER))
    return [(f"-{word[at]}", tail(word, at + 1) if word[at + 1 :] else None) for at in letters]


def _program_of(image: str, first: str) -> list[str]:
    """The program that an image is named after, if the words seem to be that one's arguments."""
    name = re.split("[:@]", image.rpartition("/")[2])[0]
    program = name.removesuffix("-cli")
    is_a_program = (first,) in TABLE.forms or "/" in first
    takes_them = (program, first) in TABLE.forms or (program != name and not is_a_program)
    return [program] if first[:1] == "-" or takes_them else []

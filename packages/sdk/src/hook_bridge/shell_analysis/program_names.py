"""Knows the several names under which one program is installed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hook_bridge.shell_analysis.syntax import COMMA, NEXT, Word, slashed
from hook_bridge.shell_analysis.table import TABLE, WINDOWS_ONLY, names, windows

_VERSIONED = re.compile(
    r"(python|pypy|pip|ruby|perl|php|lua|node|gcc|g\+\+|clang|clang\+\+|clang-format)-?(\d+)[\d.]*t?"
)
_SWITCHES = re.compile(r"(/-?[A-Za-z](:-?[A-Za-z]+)?)+")
_SHARED_WITH_CMDLETS = ("rd", "rmdir", "del", "erase", "move", "copy", "ren")


class Program(NamedTuple):
    """What the first word of a command stands for."""

    name: str | None
    """None if it is computed."""
    written: str | None
    """The name as written, where letter case does not count."""
    key: str
    """The name by which to look in the table."""
    folder: str | None
    args: Sequence[str]
    may_split: bool = False
    """Whether the program may get other arguments than these."""

    @property
    def is_the_systems(self) -> bool:
        """Whether this is the installed program of that name, and no file of the project."""
        if self.written is None:
            return self.folder is None or self.folder in names.SYSTEM_FOLDERS
        if self.folder is None:
            # Windows PowerShell takes `sc` for Set-Content, which makes a file of `sc query a`.
            return not self.written.lower().endswith(".bat") and self.written.lower() != "sc"
        is_known = self.folder in names.SYSTEM_FOLDERS
        return is_known or bool(re.fullmatch(names.WINDOWS_FOLDERS, self.folder))


def on_posix(words: Sequence[str]) -> Program:
    first = words[0]
    is_unnamed = isinstance(first, Word) and bool(first.sources or first.globs)
    if is_unnamed or ("[" in first and first != "["):  # as in `a[1 + 2]=x program`
        return Program(None, None, "", None, words[1:])
    folder, slash, name = first.removeprefix("=").rpartition("/")  # zsh's `=git` is git
    key = "" if name.lower() in WINDOWS_ONLY else name
    return Program(name, None, key, folder if slash else None, words[1:])


def in_git_bash(words: Sequence[str]) -> Program:
    found = on_posix(words)
    return (
        found
        if found.name is None
        else on_windows(words[0].removeprefix("="), words[1:], prefers_gnu=True)
    )


def on_windows(first: str, args: Sequence[str], *, prefers_gnu: bool = False) -> Program:
    """A program's file. Where Windows and GNU share a name, the flags tell which is meant."""
    folder, slash, written = slashed(first).rpartition("/")
    if not written or (isinstance(first, Word) and "\1" in (first.mask or "\1")[-len(written) :]):
        return Program(None, None, "", None, args)
    name = key = re.sub(r"\.(exe|cmd|bat|com)\Z", "", written.lower())
    if name in windows.ALSO_GNU:
        has_dashes = any(re.match(r"--?[A-Za-z]", each) for each in args)
        has_slashes = any(re.fullmatch(r"//?[A-Za-z]\w*(:.*)?", each) for each in args)
        is_own = not has_dashes and (not prefers_gnu or name == "shutdown")
        is_own &= name != "timeout" or has_slashes or not args[1:]
        key = f"win:{name}" if is_own else name
    return Program(name, str(written), key, folder.lower() if slash else None, args)


def in_cmd(words: Sequence[str]) -> Program:
    first = words[0]
    if (name := first.lower()) not in windows.BUILT_INS:
        return on_windows(first, words[1:])
    name = windows.USUAL_NAME.get(name, name)
    key = f"win:{name}" if (f"win:{name}",) in TABLE.forms else name
    return Program(name, str(first), key, None, words[1:])


def is_meant_for_cmd(program: Program) -> bool:
    """Whether `rd /s /q a` and its like, in another shell, can do no more than they do in cmd."""
    written, args = (program.written or "").lower(), program.args
    if written not in windows.BUILT_INS or program.folder is not None:
        return False
    if not any(map(_SWITCHES.fullmatch, args)) or any(each[:1] in ("-", "@") for each in args):
        return False
    form = TABLE.forms.get((program.key,))
    if form and form.style == "cmdlet":  # it refuses more arguments than it has places for
        is_plain = not any(each is COMMA or each is NEXT for each in args)
        return is_plain and written in _SHARED_WITH_CMDLETS and len(args) > len(form.order)
    return written in ("rmdir", "mkdir")  # Git Bash's `/s` is a drive, which neither can change


def table_name(program: str) -> str:
    """The table's name for a program: `python` for `python3.12`, and `rm` for `grm`."""
    if (program,) in TABLE.forms:
        return program
    _, folded, *others = names_of(program)
    return folded if (folded,) in TABLE.forms else others[-1]


@lru_cache(maxsize=64)  # a guard asks many times about each command
def names_of(program: str) -> tuple[str, ...]:
    """A program's own name, and then each more general one: `pip3.12`, `pip3` and `pip`."""
    name = _folded(program)
    if versioned := _VERSIONED.fullmatch(name):
        return program, name, versioned[1] + versioned[2], versioned[1]
    return program, name, names.USUAL_NAME.get(name, name)


def _folded(program: str) -> str:
    return program.lower().removesuffix(".exe")  # file names on macOS and Windows ignore case

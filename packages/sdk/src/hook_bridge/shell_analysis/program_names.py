"""Knows the several names under which one program is installed."""

import re
from functools import lru_cache

from hook_bridge.shell_analysis.table import TABLE, names

_VERSIONED = re.compile(
    r"(python|pypy|pip|ruby|perl|php|lua|node|gcc|g\+\+|clang|clang\+\+|clang-format)-?(\d+)[\d.]*t?"
)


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

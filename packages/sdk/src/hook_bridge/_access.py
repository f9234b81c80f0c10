"""What a call does to a file that it names."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

Access = int
"""Any sum of the bits below. An `enum.Flag` would double the time that a command's paths take."""
NAMES: Final = 0
READS: Final = 1
WRITES: Final = 2
DELETES: Final = 4
EDITS: Final = READS | WRITES

Named = tuple[str, Access]
"""A word or a path, and what the call does to that file."""


class Files(NamedTuple):
    paths: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    deletes: tuple[str, ...] = ()


_NO_FILES = Files()


def sort_files(named: Iterable[Named]) -> Files:
    """List each path once, in the order of first mention, and under all that is done to it."""
    merged: dict[str, Access] = {}
    for path, access in named:
        merged[path] = merged.get(path, NAMES) | access
    if not merged:
        return _NO_FILES
    return Files(
        tuple(merged),
        tuple([path for path, access in merged.items() if access & READS]),
        tuple([path for path, access in merged.items() if access & WRITES]),
        tuple([path for path, access in merged.items() if access & DELETES]),
    )


def by_name(groups: Mapping[str, Access]) -> dict[str, Access]:
    """Spread out a table whose keys are names separated by spaces."""
    return {name: access for names, access in groups.items() for name in names.split()}

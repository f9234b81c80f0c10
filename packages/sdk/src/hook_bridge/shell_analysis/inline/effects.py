"""Collects what inline code does, in the same way for each language."""

from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge._access import EDITS, READS, WRITES, Access, Named
from hook_bridge.shell_analysis.syntax import Word, as_written

UNKNOWN_TEXT = "${_}"
"""Stands for a value, or a part of one, that the code computes."""


class Launch(NamedTuple):
    command: str | Sequence[str]
    """A line for a shell, or a program with its arguments."""
    folder: str | None


class Effects:
    def __init__(self, *, is_hidden: bool = False) -> None:
        self.is_hidden = is_hidden
        """Whether the interpreter runs a program that we cannot read."""
        self.launches: list[Launch] = []
        self.files: list[Named] = []
        self.folders: list[str] = []
        """The folders that the code changes to, at some point."""

    def start_line(self, line: str, folder: str | None = None) -> None:
        if line and not line.startswith(UNKNOWN_TEXT):
            self.launches.append(Launch(line, folder and _word(folder)))

    def start(self, words: Sequence[str], folder: str | None = None) -> None:
        if words and words[0] and "$" not in words[0]:
            self.launches.append(Launch(list(map(as_written, words)), folder and _word(folder)))

    def open(self, path: str, access: Access) -> None:
        if not (path.startswith(UNKNOWN_TEXT) and "/.." in path):  # that could be anywhere
            self.files.append((_word(path), access))

    def drop_repeats(self, launches: int, files: int) -> None:
        """Keep one of each among those after the first so many, which one call in a loop gave."""
        self.launches[launches:] = {repr(each): each for each in self.launches[launches:]}.values()
        self.files[files:] = dict.fromkeys(self.files[files:])

    def enter(self, folder: str) -> None:
        self.folders.append(_word(folder))


def by_mode(mode: str) -> Access:
    """What opening a file does, given a mode such as `rb` or `w:gz`. A computed one may write."""
    letters = mode.partition(":")[0].partition("|")[0]
    if "+" in letters or UNKNOWN_TEXT in letters:
        return EDITS
    return READS if set(letters).isdisjoint("wax") else WRITES


def _word(path: str) -> str:
    # Code that spells out `~/` expands it too, or else it would fail.
    return Word(path) if path.startswith("~/") and "$" not in path else as_written(path)

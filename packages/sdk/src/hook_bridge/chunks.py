"""Applies the chunks of a patch to a file's text, as Codex's `apply_patch` does."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from hook_bridge.errors import BoundaryError
from hook_bridge.patch import RUST_SPACE

if TYPE_CHECKING:
    from hook_bridge._generated.models import TextEdit

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys([*"\xa0\u202f\u205f\u3000", *map(chr, range(0x2002, 0x200B))], " ")
)
# The ways to compare lines, the strictest first. Each is tried on the whole rest of the file.
_FORMS: tuple[Callable[[str], str], ...] = (
    str,
    lambda line: line.rstrip(RUST_SPACE),
    lambda line: line.strip(RUST_SPACE),
    lambda line: line.strip(RUST_SPACE).translate(_PLAIN),
)


def line_end(text: str) -> str:
    """How new lines end in this file: as its first line does."""
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"


def apply(text: str, edits: "Sequence[TextEdit]") -> str:
    """Each chunk is looked for below the one before it. One with no old lines goes at the end."""
    file = _File(text)
    result: list[str] = []
    appended: list[str] = []
    copied = start = 0
    for edit in edits:
        if edit.anchor:
            if (found := file.find([edit.anchor], start)) is None:
                raise BoundaryError(f"it does not hold the line {edit.anchor!r:.80}")
            start = found + 1
        old, new = _lines(edit.old), _lines(edit.new)
        if not old:
            appended += (line + file.line_end for line in new)
            continue
        found = file.find(old, start, edit.at_end)
        if found is None and not old[-1]:  # an empty last line can stand for the file's end
            old, new = old[:-1], new[:-1] if new[-1:] == [""] else new
            found = file.find(old, start, edit.at_end)
        if found is None:
            raise BoundaryError(f"it does not hold {edit.old!r:.80}")
        result += file.lines[copied:found] + file.replacement(found, old, new)
        copied = start = found + len(old)
    return "".join(result + file.lines[copied:] + appended)


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


class _File:
    def __init__(self, text: str) -> None:
        self.line_end = line_end(text)
        whole = text if text[-1:] in "\n" else text + self.line_end
        self.lines = [f"{line}\n" for line in _lines(whole)]
        self._bare = _lines(text.replace("\r\n", "\n"))
        self._texts: dict[int, tuple[str, list[int]]] = {}

    def find(self, wanted: list[str], start: int, at_end: bool = False) -> int | None:
        """The index of the first line of the best match that is not above `start`."""
        if not wanted:
            return start
        if at_end:
            start = max(start, len(self.lines) - len(wanted))
        for index, form in enumerate(_FORMS):
            # Searching one string takes linear time, and comparing lists of lines would not.
            if index not in self._texts:
                lines = [f"{form(line)}\n" for line in self._bare]
                offsets = list(accumulate(map(len, lines), initial=0))
                self._texts[index] = "\n" + "".join(lines), offsets
            text, offsets = self._texts[index]
            found = text.find("\n".join(["", *map(form, wanted), ""]), offsets[start])
            if found >= 0:
                return start + text.count("\n", offsets[start], found)
        return None

    def replacement(self, start: int, old: list[str], new: list[str]) -> list[str]:
        """`new` with line ends. A line of context stays as the file has it, however it matched."""
        lines = [line + self.line_end for line in new]
        there = self.lines[start : start + len(old)]
        if there != [line + self.line_end for line in old]:
            from difflib import SequenceMatcher

            for i, j, size in SequenceMatcher(None, old, new).get_matching_blocks():
                lines[j : j + size] = there[i : i + size]
        return lines

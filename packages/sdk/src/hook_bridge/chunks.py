"""Applies the chunks of a patch to a file's text, as Codex's `apply_patch` does."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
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
    kept = list(file.lines)
    added: defaultdict[int, list[str]] = defaultdict(list)  # by the line that they go above
    start = 0
    for edit in edits:
        if edit.anchor:
            if (found := file.find([edit.anchor], start)) is None:
                raise BoundaryError(f"it does not hold the line {edit.anchor!r:.80}")
            start = found + 1
        old, new = _lines(edit.old), _lines(edit.new)
        found = file.find(old, start, edit.at_end) if old else len(kept)
        if found is None and not old[-1]:  # an empty last line can stand for the file's end
            old, new = old[:-1], new[:-1] if new[-1:] == [""] else new
            found = file.find(old, start, edit.at_end)
        if found is None:
            raise BoundaryError(f"it does not hold {edit.old!r:.80}")
        # A line of context stays as the file has it, however loosely it matched.
        above, new_start = found, 0
        for in_old, in_new in (*_context(old, new), (len(old), len(new))):
            kept[above : found + in_old] = [""] * (found + in_old - above)
            added[above] += (line + file.line_end for line in new[new_start:in_new])
            above, new_start = found + in_old + 1, in_new + 1
        if edit.old:
            start = found + len(old)
    return "".join("".join(added.get(i, ())) + line for i, line in enumerate([*kept, ""]))


def _context(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Where each line that both sides share is in `old` and in `new`."""
    shared = min(len(old), len(new))
    tail = next((n for n in range(shared) if old[-1 - n] != new[-1 - n]), shared)
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for index, line in enumerate(new[: len(new) - tail]):
        places[line].append(index)
    last = -1
    for index, line in enumerate(old[: len(old) - tail]):
        while places[line] and places[line][0] <= last:
            places[line].popleft()
        if places[line]:
            yield index, (last := places[line][0])
    yield from ((len(old) - n, len(new) - n) for n in range(tail, 0, -1))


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

"""Text that remembers where it came from, so that hiding a part of it hides the original."""

import re
from collections.abc import Sequence
from typing import NamedTuple

HIDDEN = "[redacted]"
"""Stands for what may be a secret."""
LEFT_OUT = "[…]"
"""Stands for contents, and for what was cut."""
NOWHERE = -1
"""The place of a character that is not in the original."""


class Piece(NamedTuple):
    """A part of the original, such as a word without its quotes."""

    text: str
    places: Sequence[int]
    """The offset in the original of each character."""

    def part(self, start: int, end: int | None = None) -> "Piece":
        return Piece(self.text[start:end], self.places[start:end])


class Marks:
    """The parts of one text that must go."""

    def __init__(self, original: str) -> None:
        self.whole = Piece(original, range(len(original)))
        self.secrets: list[str] = []
        self.contents: list[str] = []
        self._spans: list[tuple[int, int, str]] = []

    def hide(self, piece: Piece) -> None:
        """Mark a secret. Quotes and substitutions within it stay, so the line still parses."""
        if piece.text in (HIDDEN, LEFT_OUT):
            return
        self.secrets.append(piece.text)
        original = self.whole.text
        for place in piece.places:
            if place != NOWHERE:
                start = place
                while start > max(place - 8, 0) and original[start - 1] == "\\":
                    start -= 1
                self._spans.append((start, place + 1, HIDDEN))

    def leave_out(self, piece: Piece) -> None:
        """Mark contents, from their first character to their last."""
        first = next((place for place in piece.places if place != NOWHERE), None)
        if first is not None:
            last = next(place for place in reversed(piece.places) if place != NOWHERE)
            self.contents.append(piece.text)
            self._spans.append((first, last + 1, LEFT_OUT))

    def result(self) -> str:
        original, parts, done = self.whole.text, list[str](), 0
        for start, end, mask in sorted(self._spans, key=lambda span: (span[0], -span[1])):
            if start > done or not parts:
                parts += original[done:start], mask
            done = max(done, end)
        text = "".join(parts) + original[done:]
        return text.encode(errors="replace").decode()  # SQLite refuses a lone surrogate


MASKS = re.compile(f"{re.escape(HIDDEN)}|{re.escape(LEFT_OUT)}")

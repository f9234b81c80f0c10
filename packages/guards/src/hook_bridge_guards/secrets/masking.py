"""Puts a mask in the place of each secret in a text."""

from collections.abc import Iterable, Iterator

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import shapes
from hook_bridge_guards.secrets.shapes import Span
from hook_bridge_guards.secrets.values import Value

MASK = "[masked secret]"
_BETWEEN = Regex(r"""[\\"'`\]]*[ \t]*(?:=>?|:|,|[ \t])[ \t]*[\\"'`]*""")


def masked(text: str, values: Iterable[Value] = ()) -> str:
    """The text without `values`, and without any secret of a known shape."""
    runs = shapes.long_runs(text)
    spans = list(shapes.spans(text, runs))
    for value in values:
        if shapes.may_hold(runs, value.text):
            spans += _places(text, value)
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _places(text: str, value: Value) -> Iterator[Span]:
    if not value.beside:
        # A value with no name is the whole of a file. A short one counts as a word of its own.
        for start, end in _occurrences(text, value.text):
            if (
                value.beside is None
                or not (text[start - 1 : start] + text[end : end + 1]).isalnum()
            ):
                yield start, end
        return
    for _, after_name in _occurrences(text, value.beside):
        between = _BETWEEN.match(text, after_name)
        if between and text.startswith(value.text, between.end()):
            end = between.end() + len(value.text)
            if not text[end : end + 1].isalnum():
                yield between.end(), end


def _occurrences(text: str, part: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(part, end)) >= 0:
        end = start + len(part)
        yield start, end

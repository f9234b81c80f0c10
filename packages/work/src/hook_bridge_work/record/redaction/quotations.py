"""Finds where a hook's words quote a private text.

Both sides are reduced to their letters and digits, in one case. So a quotation is found however
it was cut, quoted, escaped or spaced.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from hook_bridge_work.record.redaction.unexplained import Span
from hook_bridge_work.record.redaction.vocabulary import is_common

_PHRASE = 12
"""Common words are a quotation from this many bytes on. Fewer may be there by chance."""
_START = 6
"""The same, for the first words of a private text."""
_RARE = 4
"""The same, for a word that is not common."""
_MOST_SEARCHED = 1_000_000_000
"""How many bytes we search for one event. Past that, every word counts as quoted."""

_PUNCTUATION = bytes(code for code in range(1, 128) if not chr(code).isalnum())
_WORD = re.compile(
    r"\\{1,8}+(?:[nrt]|x[01][\da-f]|u00[01][\da-f])"
    r"|((?:[A-Za-z\d\xc0-\u1fff]|\\{1,8}+(?:u[01][\da-f]{3}|x[\da-f]{2}))++"
    r"|(?:\\{1,8}+ud[\da-f]{3}){2}|\\{1,8}+u[\da-f]{4}|[^\0-\x7f])"
)
_ESCAPE = re.compile(r"\\{1,8}+(?:u([\da-f]{4})|x([\da-f]{2}))")
_SET_APART = re.compile(
    r"""(?<!\w)(?:'([^']+)'|"([^"]+)"|`([^`]+)`)|: (\w[^:\n]*+)$""", re.MULTILINE
)


def _reduced(text: str) -> bytes:
    data = text.casefold().encode(errors="ignore")
    if b"\\" in data:
        data = data.replace(b"\\n", b"").replace(b"\\r", b"").replace(b"\\t", b"")
    return data.translate(None, _PUNCTUATION)


def _unescaped(word: str) -> str:
    if "\\" not in word:
        return word
    text = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), word)
    try:
        return text.encode("latin-1").decode()  # as in the `repr` of bytes
    except UnicodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


class PrivateTexts:
    """The texts of one event, of which no piece may be stored."""

    def __init__(self, contents: Iterable[str], secrets: Iterable[str]) -> None:
        self._secrets = {each for text in secrets if (each := _reduced(text))}
        texts = self._secrets | {each for text in set(contents) if (each := _reduced(text))}
        self._all = b"\0".join(texts)
        self._short = {each for each in texts if 1 < len(each) < _PHRASE}
        self._starts = {each[:size] for each in texts for size in range(_START, _PHRASE)}
        self._runs = {run for each in self._secrets for run in _runs(each[:200])}
        self._found: dict[bytes, bool] = {}

    def _hold(self, piece: bytes) -> bool:
        if piece not in self._found:
            is_spent = len(self._found) * len(self._all) > _MOST_SEARCHED
            self._found[piece] = is_spent or piece in self._all
        return self._found[piece]

    def quoted_in(self, text: str) -> Iterator[Span]:
        """Where `text` quotes one of them. The spans overlap."""
        if not self._all:
            return
        found = [each for each in _WORD.finditer(text) if each[1]]
        words = [_reduced(_unescaped(each[1])) for each in found]
        joined, ends = b"".join(words), [0, *accumulate(map(len, words))]
        for first, word in enumerate(words):
            for last in range(first, min(first + _PHRASE, len(words))):
                piece = joined[ends[first] : ends[last + 1]]
                is_phrase = len(piece) >= _PHRASE and last > first
                if (
                    self._hold(piece)
                    if is_phrase
                    else piece in self._short or piece in self._starts
                ):
                    yield found[first].start(), found[last].end()
                if is_phrase:
                    break
            # The last words of a quotation may be too few to be a phrase by themselves.
            start = next(
                (at for at in range(first - 1, -1, -1) if ends[first + 1] - ends[at] >= _PHRASE),
                None,
            )
            if start is not None and self._hold(joined[ends[start] : ends[first + 1]]):
                yield found[start].start(), found[first].end()
            if self._is_rare_and_private(word):
                yield found[first].span()
        for apart in _SET_APART.finditer(text):
            group = apart.lastindex or 0
            if len(piece := _reduced(apart[group])) >= _RARE - 1 and self._hold(piece):
                yield apart.span(group)

    def _is_rare_and_private(self, word: bytes) -> bool:
        if len(word) < _RARE or is_common(word.decode()):
            return False
        return (
            not self._runs.isdisjoint(_runs(word))
            or self._hold(word)
            or (len(word) > _PHRASE and (self._hold(word[:_PHRASE]) or self._hold(word[-_PHRASE:])))
        )


def _runs(word: bytes) -> Iterator[bytes]:
    return (word[at : at + _RARE] for at in range(len(word) - _RARE + 1))

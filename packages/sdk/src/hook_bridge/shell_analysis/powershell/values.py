"""Keeps a list or a hashtable in one word, so that a variable can hold it as it holds a string."""

import re
from collections.abc import Iterable, Sequence

from hook_bridge.shell_analysis.syntax import (
    ANYTHING,
    EDGE,
    NEXT,
    NEXT_ITEM,
    Parameter,
    Script,
    Word,
    is_list,
)
from hook_bridge.shell_analysis.words import Pieces

NEXT_WORD, PARAMETER, _UNKNOWN = "\x1f", "\x1d", "\x1a"
MARKS = re.compile("[\0\1\x1a\x1c-\x1f]")
"""The characters that have a meaning to us, and that a line must not bring along."""
A_BLOCK = "{\u2026}"
"""What a variable holds that was given a script block. The block is listed where it stands."""
_MAX_SHOWN = 200
_MAX_JOINED = 4096
_PART = re.compile(f"[{NEXT_ITEM}{NEXT_WORD}]|[^{NEXT_ITEM}{NEXT_WORD}]+")


class OwnFunction(str):
    """The name of a function that the line is sure to have defined by then."""


def unknown(text: str, source: str | Script = ANYTHING) -> Word:
    """A value that the text does not tell."""
    word = Word(text)
    word.sources, word.leads, word.mask = (source,), True, "\1" * len(text)
    return word


def below_variable(name: str, rest: str) -> str:
    """The word for a path that starts with a variable of the environment."""
    return concatenated([unknown(f"$env:{name}", name), rest])


def shown(text: str, start: int, end: int) -> str:
    """The text of an expression, cut short so that deep nesting makes no long copies."""
    return text[start:end] if end - start <= _MAX_SHOWN else "(...)"


def concatenated(words: Iterable[str]) -> str:
    pieces, size = Pieces(), 0
    for word in words:
        if (size := size + len(word)) > _MAX_JOINED:
            return unknown("(...)")
        pieces.add(word)
    return pieces.word()


def listed(items: Sequence[str]) -> str:
    parts = [each for item in items for each in (NEXT_ITEM, _inside(item))]
    return concatenated([EDGE, *parts[1:], EDGE])


def kept_unknown(word: str) -> str:
    """Plain text that `spread` makes unknown again, so that the rest of its table is known."""
    return _UNKNOWN + MARKS.sub("", word)


def as_parameters(entries: Sequence[tuple[str, str]]) -> str:
    """What splatting a hashtable gives."""
    parts = [
        each
        for key, value in entries
        for each in (NEXT_WORD, f"{PARAMETER}-{key}:", NEXT_WORD, _inside(value))
    ]
    return concatenated([EDGE, *parts[1:], EDGE])


def as_words(value: str) -> str:
    """What splatting a list gives."""
    text = value.replace(NEXT_ITEM, NEXT_WORD)
    return value.reworded(text) if isinstance(value, Word) else text


def _inside(item: str) -> str:
    return _slice(item, 1, len(item) - 1) if is_list(item) else item


def _slice(word: str, start: int, end: int) -> str:
    if not isinstance(word, Word):
        return word[start:end]
    pieces, mask = Pieces(), word.mask[start:end]
    pieces.text, pieces.mask = [word[start:end]], [mask]
    if count := mask.count("\1"):
        pieces.sources = list(word.sources) if count == word.mask.count("\1") else [ANYTHING]
    return pieces.word()


def spread(words: Iterable[str]) -> list[str]:
    """The words, with each list and each splatted hashtable taken apart."""
    result: list[str] = []
    for word in words:
        if EDGE not in word:
            result.append(word)
        elif not is_list(word):  # a list in a string is joined by blanks
            if isinstance(word, Word):
                result.append(word.reworded(MARKS.sub(" ", word)))
            else:
                result.append(MARKS.sub(" ", word.replace(EDGE, "")))
        else:
            for part in _PART.finditer(word, 1, len(word) - 1):
                if part[0] == NEXT_ITEM:
                    result.append(NEXT)
                elif part[0][0] == PARAMETER:
                    result.append(Parameter(part[0][1:]))
                elif part[0][0] == _UNKNOWN:
                    result.append(unknown(part[0][1:]))
                elif part[0] != NEXT_WORD:
                    result.append(_slice(word, *part.span()))
    return result

"""Puts a word together from its pieces: `$'...'` escapes, braces, globs and tildes."""

import itertools
import re

from hook_bridge.shell_analysis.syntax import ANYTHING, NUMBER, Findings, Script, Word, supplied

_QUOTED, _EXPANSION = "\0", "\1"
_MAX_WORDS = 256
_MAX_BRACED_LENGTH = 4096
_GLOB = re.compile(r"[*?(]|\[[^][]*\]")
_BRACE_MARK = re.compile(r"[{},]")
_RANGE = re.compile(
    r"(?:([-+]?\d{1,18})\.\.([-+]?\d{1,18})|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.[-+]?(\d{1,18}))?"
)
_ESCAPE = re.compile(
    r"\\([0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|c.|.)", re.S
)
_LETTERS = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))


def ansi_c(text: str) -> str:
    """The value of `$'text'`."""
    return _ESCAPE.sub(_unescape, text).partition("\0")[0]


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "01234567":
        return chr(int(code, 8) & 0xFF)
    if len(code) == 1:
        return _LETTERS.get(code, match[0])
    return chr(ord(code[1]) & 0x1F if code[0] == "c" else min(int(code[1:], 16), 0x10FFFF))


class Pieces:
    """A word's text, and a mask of the same length that shows only its unquoted characters."""

    __slots__ = ("mask", "sources", "splits", "text")

    def __init__(self) -> None:
        self.text: list[str] = []
        self.mask: list[str] = []
        self.sources: list[str | Script] = []
        self.splits = False

    def bare(self, text: str) -> None:
        self.text.append(text)
        self.mask.append(text)

    def quoted(self, text: str) -> None:
        self.text.append(text)
        self.mask.append(_QUOTED * len(text))

    def expansion(self, text: str, source: str | Script, splits: bool) -> None:
        self.text.append(text)
        self.mask.append(_EXPANSION * len(text))
        self.sources.append(source)
        self.splits |= splits

    def add(self, word: str) -> None:
        """Add a whole word of a dialect in which nothing is unquoted."""
        if isinstance(word, Word):
            self.text.append(word)
            self.mask.append(word.mask)
            self.sources += word.sources
        else:
            self.quoted(word)

    def word(self) -> str:
        return self._word("".join(self.text), "".join(self.mask))

    def words(self, findings: Findings) -> list[str]:
        """The words that brace expansion makes of this word."""
        text, mask = "".join(self.text), "".join(self.mask)
        if "{" not in mask or ("," not in mask and ".." not in mask):
            return [self._word(text, mask)]
        done: list[str] = []
        todo = [(text, mask)]
        while todo:
            if len(done) + len(todo) > _MAX_WORDS or len(text) > _MAX_BRACED_LENGTH:
                break
            each, its_mask = todo.pop()
            if not findings.spend(1, 8 * len(each)):
                break
            if choices := _first_braces(each, its_mask):
                todo += reversed(choices)
            elif each:
                done.append(self._word(each, its_mask))
        else:
            return done
        if re.fullmatch(r"\{\d+\.\.\d+(\.\.\d+)?\}", mask):
            return [supplied(text, NUMBER)]
        findings.in_doubt = True
        return [supplied(text, ANYTHING)]

    def _word(self, text: str, mask: str) -> str:
        globs = bool(_GLOB.search(mask))
        if not (self.sources or globs or mask[:1] == "~" or "=~" in mask or _is_lookup(text, mask)):
            return text
        word = Word(text)
        word.sources, word.splits, word.globs = tuple(self.sources), self.splits, globs
        word.leads, word.mask = mask[:1] == _EXPANSION, mask
        # Later checks look only at how the fixed text starts, and at whether the text is plain.
        runs = re.finditer("[^\1]+", mask) if self.sources else None
        word.fixed = "".join(text[run.start() : run.end()] for run in runs) if runs else text
        return word


def filled_in(word: Word, values: list[str]) -> str | None:
    """The word with a value in the place of each expansion. None if shells could disagree."""
    mask = word.mask[-len(word) :]
    runs = list(re.finditer("\1+", mask))
    if len(runs) != len(values):
        return None
    pieces, at = Pieces(), 0
    for run, value in zip(runs, values, strict=True):
        # zsh reads `$a[1]` and `$a:h` as one expansion, and bash makes `$ax` of `$a{x,y}`.
        after, bare = word[run.end() : run.end() + 2], mask[run.end() : run.end() + 1]
        if word[run.end() - 1] not in "})`" and (
            re.match(r"\[|:[A-Za-z&]", after) or re.match(r"\w", bare)
        ):
            return None
        if word[run.end() - 1].isdigit() and after[:1].isdigit():  # to zsh, `"$10"` is the tenth
            return None
        pieces.text.append(word[at : run.start()])
        pieces.mask.append(mask[at : run.start()])
        pieces.quoted(value)
        at = run.end()
    pieces.text.append(word[at:])
    pieces.mask.append(mask[at:])
    return pieces.word()


def _is_lookup(text: str, mask: str) -> bool:
    """Whether zsh replaces the word with the path of a program, as it does `=git`."""
    return mask[:1] == "=" and text[1:2].isalpha()


def _first_braces(text: str, mask: str) -> list[tuple[str, str]]:
    """The words that the leftmost braces give, each with its mask. Empty if no braces expand."""
    opened: list[list[int]] = []
    first: list[int] = []
    for mark in _BRACE_MARK.finditer(mask):
        if mark[0] == "{":
            opened.append([mark.start()])
        elif opened and mark[0] == ",":
            opened[-1].append(mark.start())
        elif opened:
            cuts = [*opened.pop(), mark.start()]
            expands = len(cuts) > 2 or _RANGE.fullmatch(mask, cuts[0] + 1, cuts[-1])
            if expands and (not first or cuts[0] < first[0]):
                first = cuts
    if not first:
        return []
    start, end = first[0], first[-1] + 1
    if limits := _RANGE.fullmatch(mask, start + 1, end - 1):
        middles = [(each, _QUOTED * len(each)) for each in _sequence(limits)]
    else:
        spans = itertools.pairwise(first)
        middles = [(text[a + 1 : b], mask[a + 1 : b]) for a, b in spans]
    return [(text[:start] + t + text[end:], mask[:start] + m + mask[end:]) for t, m in middles]


def _sequence(limits: re.Match[str]) -> list[str]:
    low, high = (int(limits[1]), int(limits[2])) if limits[1] else map(ord, limits.group(3, 4))
    sign = 1 if low <= high else -1
    values = range(low, high + sign, sign * (int(limits[5] or 1) or 1))[: _MAX_WORDS + 1]
    if not limits[1]:
        return [chr(each) for each in values]
    ends = limits.group(1, 2)
    width = max(map(len, ends)) if any(re.match(r"-?0\d", each) for each in ends) else 0
    return [str(each).zfill(width) for each in values]


def expand_braces(pattern: str) -> list[str]:
    """Expand braces as the shell does: `*.{js,ts}` gives `*.js` and `*.ts`."""
    pieces = Pieces()
    pieces.bare(pattern)
    return [str(each) for each in pieces.words(Findings(len(pattern)))]

"""What the scanner makes of a command line, and the limits on doing so."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Step = Generator[Any, Any, T]
"""A recursive function that yields its calls to `drive`, so that no nesting is too deep."""

MAX_TOKENS = 60_000
_SPARE_CHARACTERS = 4_000_000

# Sources of a word that are no variable's name.
NUMBER, ANYTHING = "#", "@"


def drive(step: Step[T]) -> T:
    stack, result = [step], None
    while True:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as done:
            stack.pop()
            if not stack:
                value: T = done.value
                return value
            result = done.value


class Word(str):
    """A word that the shell or a wrapper will change. Any other word is a plain `str`."""

    sources: "tuple[str | Script, ...]" = ()
    """The variables and substitutions in it."""
    fixed = ""
    """Its text without them."""
    leads = False
    """Whether one of them comes first."""
    splits = False
    """Whether one of them is unquoted, so that it can become several words."""
    globs = False
    is_shown = True
    """False for the stand-in of the arguments that a wrapper adds."""

    def reworded(self, text: str) -> "Word":
        word = Word(text)
        word.__dict__.update(self.__dict__)
        return word


def is_computed(word: str) -> bool:
    return isinstance(word, Word) and bool(word.sources)


def tail(word: str, start: int) -> str:
    """The end of a word, which is computed if the word is."""
    return word.reworded(word[start:]) if isinstance(word, Word) else word[start:]


def supplied(text: str, source: "str | Script" = ANYTHING, *, leads: bool = True) -> Word:
    """A word that gets its value when the command runs."""
    word = Word(text)
    word.sources, word.leads = (source,), leads
    return word


class Redirect:
    __slots__ = ("descriptor", "operator", "target", "text")

    def __init__(self, descriptor: str, operator: str, target: str) -> None:
        self.descriptor, self.operator, self.target = descriptor, operator, target
        self.text = target if operator == "<<<" else None
        """What a heredoc or a here-string feeds in."""


class Item:
    """A simple command, or another place for words: a test, or the head of a `for` or `case`."""

    __slots__ = ("assignments", "groups", "inner", "operands", "piped", "redirects", "words")

    def __init__(self) -> None:
        self.assignments: list[tuple[str, str]] = []
        self.words: list[str] = []
        self.operands: list[str] = []
        """Words of no command that may name files."""
        self.redirects: list[Redirect] = []
        self.piped: Item | None = None
        """The simple command whose output it reads."""
        self.inner: list[Script] = []
        """The substitutions in all of these."""
        self.groups: list[tuple[Item, int]] = []
        """For each compound command that starts here: its redirections, and its last item."""


Stdin = str | Item | None
"""What a command reads: the text of a heredoc, the output of a command, or something else."""


class Script:
    __slots__ = ("items", "outline")

    def __init__(self, *items: Item) -> None:
        self.items = list(items)
        self.outline: list[str] = []
        """Its keywords and operators, with `c` in the place of each item."""


class Findings:
    """What all parts of one analysis note down and draw on."""

    def __init__(self, length: int) -> None:
        self.in_doubt = False
        self.bash_only = 0
        """How many constructs were seen that a plain `sh` splits into other commands."""
        self.arithmetic: list[str | Script] = []
        """What is evaluated as a number. bash runs the `$(...)` in a value like `a[$(...)]`."""
        self.defaulted: list[str] = []
        """The variables that `${name:=value}` assigns."""
        self.tokens = MAX_TOKENS
        self.characters = 8 * length + _SPARE_CHARACTERS

    def spend(self, tokens: int, characters: int = 0) -> bool:
        """Whether the analysis is still within its limits after this much more."""
        self.tokens -= tokens
        self.characters -= characters
        if self.tokens < 0 or self.characters < 0:
            self.in_doubt = True
            return False
        return True

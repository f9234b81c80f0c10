"""The types that the scanner produces from a command line, and the limits on an analysis."""

from collections.abc import Generator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

T = TypeVar("T")
Step = Generator[Any, Any, T]
"""A recursive function that yields its calls to `drive`, so that no nesting is too deep."""

MAX_TOKENS = 60_000
_SPARE_CHARACTERS = 4_000_000

# Two special sources of a computed word. Any other string is a variable's name.
NUMBER, ANYTHING = "#", "@"
A_LISTED_FILE = "$ listed"
"""The source of PowerShell's `$_`, where it is a file that `Get-ChildItem` has piped in."""


def drive(step: Step[T]) -> T:
    """Run a recursive function on a list of our own, in place of Python's limited stack."""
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
    """The variables and substitutions in the word."""
    fixed = ""
    """The word's text without its variables and substitutions."""
    mask = ""
    """The mask of `words.Pieces`. Of a word that is the end of another, it is the other's."""
    leads = False
    """Whether the word starts with a variable or a substitution."""
    splits = False
    """Whether a variable or a substitution is unquoted, so the word can become several."""
    globs = False
    is_shown = True
    """False for the placeholder that stands for the arguments which a wrapper adds."""
    stands_for: tuple[str, Sequence[str]] | None = None
    """A placeholder in the word, and the names or globs that a wrapper puts in its place."""

    def reworded(self, text: str) -> "Word":
        word = Word(text)
        word.__dict__.update(self.__dict__)
        return word


class Parameter(str):
    """A word such as `-Force` or `-Path:` that PowerShell takes for a parameter."""


class Discard(str):
    """The target of a redirection that keeps nothing, as PowerShell's `$null`."""


class Block(str):
    """A PowerShell `{ ... }` that is given to a command."""

    script: "Script"


class _Separator(str):
    pass


COMMA, NEXT = _Separator(","), _Separator(",")
"""Stand between the items of a PowerShell list. To a program, `a,b` is one word and `a, b` two."""
EDGE, NEXT_ITEM = "\x1c", "\x1e"
"""Mark a list that is kept in one word. See `powershell.values`."""


def is_list(word: str) -> bool:
    return word[:1] == EDGE == word[-1:] and word.count(EDGE) == 2


def is_computed(word: str) -> bool:
    return isinstance(word, Word) and bool(word.sources)


def is_all_arguments(word: str) -> bool:
    """Whether the shell makes one word or more of each positional parameter, as of `"$@"`."""
    if not (isinstance(word, Word) and word.sources):
        return False
    return word in ("$@", "${@}") or (word.splits and word in ("$*", "${*}"))


def tail(word: str, start: int) -> str:
    """The end of a word, which is computed if the word is."""
    return word.reworded(word[start:]) if isinstance(word, Word) else word[start:]


def slashed(word: str) -> str:
    """A path that Windows' rules apply to, with `/` for a separator."""
    if "\\" not in word or isinstance(word, Block):
        return word
    text = word.replace("\\", "/")
    if word[0] == "\\" and text[1:2] not in ("/", "?"):
        text = f"/.{text}"  # `\c` is a folder, but Git Bash's `/c` is a drive, and `/s` a switch
    return word.reworded(text) if isinstance(word, Word) else text


def supplied(text: str, source: "str | Script" = ANYTHING, *, leads: bool = True) -> Word:
    """Make a word that gets its value when the command runs."""
    word = Word(text)
    word.sources, word.leads = (source,), leads
    return word


def as_written(text: str) -> str:
    """A piece of a computed word, which is itself computed if it shows a `$`."""
    if "$" not in text:
        return text
    word = supplied(text, leads=text[0] == "$")
    word.fixed = text
    return word


class Redirect:
    __slots__ = ("descriptor", "operator", "target", "text")

    def __init__(self, descriptor: str, operator: str, target: str) -> None:
        self.descriptor, self.operator, self.target = descriptor, operator, target
        self.text = target if operator == "<<<" else None
        """The text of a heredoc or a here-string."""


class Item:
    """A simple command, or another place for words: a test, or the head of a `for` or `case`."""

    __slots__ = (
        "assignments",
        "fed_by",
        "feeds",
        "groups",
        "inner",
        "is_loop_head",
        "operands",
        "piped",
        "redirects",
        "words",
    )

    def __init__(self) -> None:
        self.assignments: list[tuple[str, str]] = []
        self.is_loop_head = False
        """Whether the assignments are the values that one variable takes in turn."""
        self.words: list[str] = []
        self.operands: list[str] = []
        """The words that may name files but belong to no command, such as a `for` loop's list."""
        self.redirects: list[Redirect] = []
        self.piped: Item | None = None
        """The simple command whose output this item reads."""
        self.fed_by: Item | None = None
        """The last item before the pipe that leads to this item, or to a group around it."""
        self.feeds = False
        """Whether the item is some other's `fed_by`."""
        self.inner: list[Script] = []
        """The substitutions in the item's assignments, words and redirections."""
        self.groups: list[tuple[Item, int]] = []
        """For each compound command that starts here: its redirections, and its last item."""


Stdin = str | Item | Redirect | None
"""What a command reads: a heredoc's text, a command's output, a file, or something else."""


class Script:
    __slots__ = ("elements", "gives_text", "items", "outline", "runs", "splat", "value")

    def __init__(self, *items: Item) -> None:
        self.items = list(items)
        self.outline: list[str] = []
        """The script's keywords and operators, with `c` in the place of each item."""
        self.runs: Literal["apart", "here", "once", "often"] = "apart"
        """How a script inside an item runs: in a subshell, or else in the item's own shell."""
        self.value: str | None = None
        """In PowerShell, the value of a script that is one expression."""
        self.elements: list[str] | None = None
        """The values of a script that has only expressions."""
        self.gives_text = False
        """Whether all that it gives is strings."""
        self.splat: str | None = None
        """What splatting gives, if the value is a hashtable."""


class Started(NamedTuple):
    commands: Sequence[Sequence[str]] = ()
    scripts: Sequence[str] = ()
    assignments: Sequence[tuple[str, str]] = ()
    file: Sequence[str] = ()
    """A script file that the wrapper runs, and the script's arguments."""
    is_hidden: bool = False
    """Whether the wrapper may also start something that is not listed here."""
    stdin: Stdin = None
    moves: bool = False
    """Whether the started commands run in folders that the text does not name."""
    is_from_input: bool = False
    """Whether the script is the text on the wrapper's input."""
    dialect: str = "posix"
    """The dialect of the scripts."""
    arguments: Sequence[str] = ()
    """The scripts' positional parameters, from `$0` on. That one is empty if it is not given."""
    is_literal: bool = True
    """False if a glob in the scripts may stand for the names that a listing gives."""


class Findings:
    """The state that all parts of one analysis share: doubts, notes and the remaining budget."""

    def __init__(self, length: int) -> None:
        self.in_doubt = False
        self.is_invalid = False
        """Whether the text is not valid in its dialect."""
        self.has_effects = False
        """Whether something that is no command may change things, as setting a property does."""
        self.spoils_values = False
        """Whether variables may get values in a way that we do not follow."""
        self.bash_only = 0
        """How many constructs were seen that a plain `sh` splits into other commands."""
        self.arithmetic: list[str | Script] = []
        """The sources that bash evaluates as numbers, which runs the `$(...)` in `a[$(...)]`."""
        self.defaulted: list[str] = []
        """The variables that `${name:=value}` assigns."""
        self.tokens = MAX_TOKENS
        self.characters = 8 * length + _SPARE_CHARACTERS

    def spend(self, tokens: int, characters: int = 0) -> bool:
        """Take this much from the budget, and return whether the analysis is within its limits."""
        self.tokens -= tokens
        self.characters -= characters
        if self.tokens < 0 or self.characters < 0:
            self.in_doubt = True
            return False
        return True

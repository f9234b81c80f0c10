"""Command patterns as data, looked up by program.

    PATTERNS = Patterns({
        FORCE_PUSH: [Pattern("git push", flags="-f --force")],
        DESTROY: ["terraform|tofu destroy", "aws * delete-*", "gcloud ... delete"],
    })

In a pattern's words, `a|b` means either, and `*` any text within one word. The words after the
program are its first operands, whatever flags come between, and `...` skips any operands.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import translate
from itertools import islice, product
from typing import NamedTuple

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import Condition
from hook_bridge_guards.guard import Finding, Rule
from hook_bridge_guards.regex import Regex

_MAX_READINGS = 64
_QUOTABLE = Regex(r"[\w.:/+-]{1,40}")

_WordTest = Callable[[str], object]


class Pattern(NamedTuple):
    """One form of command. Lists of flags are separated by spaces."""

    words: str
    """The program and its subcommands, such as `kubectl|oc delete ns|namespace`."""
    flags: str = ""
    """If given, one of these flags must be there."""
    unless: str = ""
    """None of these flags may be there."""
    when: Condition | None = None
    """A named test for what the other fields cannot say."""
    finding: str = ""
    """The sentence for the objection. By default, it quotes the words that matched."""


class _Entry(NamedTuple):
    rule: Rule
    pattern: Pattern
    leading: tuple[_WordTest, ...]
    later: tuple[_WordTest, ...]
    """The tests of the words after `...`."""


class Patterns:
    """The patterns of some rules. A plain string stands for a `Pattern` with only `words`."""

    def __init__(self, *tables: Mapping[Rule, Iterable[Pattern | str]]) -> None:
        self._by_program: dict[str, list[_Entry]] = {}
        for rule, its_patterns in (each for table in tables for each in table.items()):
            for each in its_patterns:
                pattern = Pattern(each) if isinstance(each, str) else each
                first, _, later = pattern.words.partition(" ... ")
                programs, *leading = first.split()
                entry = _Entry(rule, pattern, _tests(leading), _tests(later.split()))
                for program in programs.split("|"):
                    self._by_program.setdefault(program, []).append(entry)

    def findings(self, runs: Iterable[Run]) -> Iterator[Finding]:
        """The rule and the finding of each match."""
        for run in runs:
            for name in run.command.names:
                for entry in self._by_program.get(name, ()):
                    if finding := _finding(entry, name, run):
                        yield entry.rule, finding


def _tests(words: Iterable[str]) -> tuple[_WordTest, ...]:
    return tuple(_test(word.split("|")) for word in words)


def _test(choices: Sequence[str]) -> _WordTest:
    if any("*" in each for each in choices):
        return Regex("|".join(map(translate, choices))).match
    return frozenset(choices).__contains__


def _finding(entry: _Entry, name: str, run: Run) -> str | None:
    command, pattern = run.command, entry.pattern
    words = _matching_words(entry, name, command)
    if words is None or (pattern.unless and command.has_flag(*pattern.unless.split())):
        return None
    flags = [each for each in pattern.flags.split() if command.has_flag(each)]
    if (pattern.flags and not flags) or (pattern.when and not pattern.when(run)):
        return None
    # A word that `*` matched could be anything, such as a URL with a password.
    quoted = (each if _QUOTABLE.fullmatch(each) else "..." for each in (name, *words, *flags[:1]))
    return pattern.finding or f"This runs `{' '.join(quoted)}`."


def _matching_words(entry: _Entry, name: str, command: Command) -> tuple[str, ...] | None:
    args = ("compose", *command.args) if command.program == "docker-compose" else command.args
    choices = []
    for test in entry.leading:
        choices.append([word for word in dict.fromkeys(args) if test(word) and word[:1] != "-"])
        if not choices[-1]:
            return None
    # Only the SDK knows which words are the values of flags, so it picks among the readings.
    readings = islice(product(*choices), _MAX_READINGS)
    words = next((each for each in readings if command.runs(name, *each)), None)
    if words is None or (entry.later and command.operands[:1] == ("help",)):
        return None
    operands = iter(command.operands)
    for test in entry.later:
        if (found := next(filter(test, operands), None)) is None:
            return None
        words += (found,)
    return words

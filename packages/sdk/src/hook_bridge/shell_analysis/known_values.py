"""Fills in the variables whose values the text gives, as in `d=build; rm -r $d`.

A value is known from its assignment to the end of the branch, loop or subshell that holds the
assignment. Later text can still prove a value wrong, as a `read` at the end of a loop does. So the
walk asks `were_right` at its end, and if they were not, it is made again with no value known.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from hook_bridge import _windows_paths
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.grammar import Move
from hook_bridge.shell_analysis.syntax import (
    NEXT_ITEM,
    Item,
    Redirect,
    Script,
    Word,
    is_all_arguments,
    is_computed,
    is_list,
    supplied,
    tail,
)
from hook_bridge.shell_analysis.table import names
from hook_bridge.shell_analysis.variables import Variables
from hook_bridge.shell_analysis.words import filled_in

_MAX_READINGS = 64
_MAX_WORDS = 20_000
_MAX_LENGTH = 4096
_ALL_ARGUMENTS = "all arguments"  # `@` is the source of any computed word
_POSITIONAL = frozenset({"*", _ALL_ARGUMENTS, *map(str, range(_MAX_READINGS))})
# Most lines need neither pattern, so they are compiled on use.
_CHANGES_UNQUOTED = r"[\s*?\[(\\]|^$"
_MKTEMP = r"mktemp(?: -[dq]+| --directory)*(?: (?:-d?t |(/tmp/))(\w[\w.-]*XXX)(?: -d)?)?"


class _Known(NamedTuple):
    values: tuple[str, ...]
    """More than one for the variable of a `for` loop, and for what is made from it."""
    loops: int
    """How many loops are around the assignment."""


class _Scope:
    def __init__(self, move: Move) -> None:
        self.move = move
        self.assigned: list[str] = []
        self.may_skip = False
        """Whether an item may run though the one before it did not, as `c` in `a || b && c`."""


class KnownValues:
    def __init__(self, home: str, temporary: str, *, is_on: bool) -> None:
        self._is_on_windows = home[1:2] == ":"
        self._home, self._temporary, self._is_on = home, temporary, is_on
        self.here: str | None = None
        """The current folder, where `$PWD` may be filled in."""
        self._known: dict[str, _Known] = {}
        self._scopes = [_Scope(Move.SUBSHELL)]
        self._loops = self._functions = self._traps = 0
        self._followed: list[str] = []
        """A variable's name for each value that we saw it get."""
        self._places: dict[str, int] = {}
        """For each variable, how many places in the text assign it."""
        self._used: set[str] = set()
        self._carried: set[str] = set()
        """The variables that a loop or a trap uses, and that were assigned before it."""
        self._trusts_export = self._trusts_mktemp = self._is_spoiled = False
        self._spare_words = _MAX_WORDS

    @property
    def were_used(self) -> bool:
        return bool(self._used) or self._trusts_mktemp

    def were_right(self, variables: Variables, *, defines: bool) -> bool:
        """Whether nothing in the whole line could have changed a value that was filled in."""
        assigned = variables.values
        followed, places = Counter(self._followed), self._places
        if self._trusts_mktemp and (defines or assigned.keys() & {"TMPDIR", "PATH", "path"}):
            return False
        return not (
            self._is_spoiled
            or (defines and self._trusts_export)
            or assigned.keys() & {"IFS", "HOME", "argv", "BASH_ARGV0"}
            or not self._used.isdisjoint(variables.in_arithmetic)
            or any(len(assigned.get(name, ())) != followed[name] for name in self._used)
            or any(places.get(name, 0) > 1 for name in self._carried)
        )

    def enter(self, move: Move) -> None:
        self._scopes.append(_Scope(move))
        self._loops += move is Move.LOOP
        self._functions += move is Move.FUNCTION

    def otherwise(self) -> None:
        self._forget(self._scopes[-1])
        self._scopes[-1].may_skip = True

    def leave(self) -> None:
        self._forget(scope := self._scopes.pop())
        self._loops -= scope.move is Move.LOOP
        self._functions -= scope.move is Move.FUNCTION

    def _forget(self, scope: _Scope) -> None:
        while scope.assigned:
            self._known.pop(scope.assigned.pop(), None)

    @contextmanager
    def in_script(self, *, is_trap: bool, arguments: Sequence[str] = ()) -> Iterator[None]:
        """A trap may run at any later time. Any other script starts with only its arguments."""
        outer, given = self._known, self._positional(arguments)
        self._traps += is_trap
        self.enter(Move.LOOP)
        known = {name: _Known(values, self._loops) for name, values in given.items()}
        self._known = outer if is_trap else known
        yield
        self.leave()
        self._traps -= is_trap
        self._known = outer

    def _positional(self, arguments: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """The parameters before the first unknown word, which could be any number of them."""
        if not self._is_on or not arguments:
            return {}
        found = itertools.takewhile(bool, map(self._values_of, arguments[:_MAX_READINGS]))
        values = [each[0] for each in itertools.takewhile(lambda each: len(each) == 1, found)]
        given: dict[str, tuple[str, ...]] = {
            str(at): (value,) for at, value in enumerate(values) if at or value
        }
        if len(values) == len(arguments) > 1:
            given["*"] = (" ".join(values[1:]),)
            # A word does not tell `"$@"` from `$@`.
            if not any(re.search(_CHANGES_UNQUOTED, each) for each in values[1:]):
                given[_ALL_ARGUMENTS] = tuple(values[1:])
        return given

    def forget_arguments(self) -> None:
        """Note a `shift` or a `set`, which also proves wrong what a loop has used before it."""
        for name in _POSITIONAL.intersection(self._known):
            del self._known[name]
            self._places[name] = 2

    def _spread(self, words: list[str]) -> list[str]:
        """The words with the positional parameters in the place of `"$@"`."""
        known = self._known.get(_ALL_ARGUMENTS)
        if not known or self._traps or not (count := sum(map(is_all_arguments, words))):
            return words
        if (added := count * len(known.values)) > self._spare_words:
            return words
        self._spare_words -= added
        self._use(_ALL_ARGUMENTS)
        return [new for old in words for new in (known.values if is_all_arguments(old) else [old])]

    def note_call(self, name: str, call: Call) -> None:
        """Note a builtin that can assign variables in a way that `Variables` does not follow."""
        flag = names.ASSIGN_UNSEEN[name]
        self._is_spoiled |= not flag or flag in call.names

    def may_change(self, item: Item) -> bool:
        """Whether an item with no assignment could have a value filled in, or could export one."""
        return bool(self._known or item.inner) or "export" in item.words

    def before_substitutions(self, item: Item) -> None:
        """In `a=1 b=$(x $a)`, the substitution sees the new value, which is not noted yet."""
        if len(item.assignments) > 1 and not item.is_loop_head:
            for name, _ in item.assignments:
                self._known.pop(name, None)

    def assign(self, item: Item, *, may_fail: bool) -> None:
        """Note an item that only assigns. It `may_fail` if a redirection comes before it."""
        if not self._is_on or self._functions or self._traps:
            return
        self._followed += [name for name, _ in item.assignments]
        if item.is_loop_head:
            self._set(
                item.assignments[0][0],
                self._spread([word for _, word in item.assignments]),
                True,
                takes_each=True,
            )
        else:
            for name, word in item.assignments:
                self._set(name, [word], not may_fail)

    def export(self, item: Item, *, may_fail: bool) -> None:
        """Note a command such as `export a=1 b=2`, whose words are filled in already."""
        exported = Item()
        for word in item.words[1:]:
            name, equals, _ = word.partition("=")
            if not (equals and name.isidentifier()):
                return
            value = supplied("") if is_computed(word) else tail(word, len(name) + 1)
            exported.assignments.append((name, value))
        self._trusts_export = True
        self.assign(exported, may_fail=may_fail or bool(item.redirects))

    def _set(self, name: str, words: list[str], is_sure: bool, *, takes_each: bool = False) -> None:
        self._places[name] = self._places.get(name, 0) + 1
        scope = self._scopes[-1]
        is_sure &= not scope.may_skip and not re.fullmatch(names.KEPT_BY_THE_SHELL, name)
        found = [self._values_of(each) for each in words[: _MAX_READINGS + 1]] if is_sure else []
        if takes_each:
            found = [[item for value in each for item in _items(value)] for each in found]
        values = tuple(dict.fromkeys(value for each in found for value in each))
        if found and all(found) and max(len(words), len(values)) <= _MAX_READINGS:
            self._known[name] = _Known(values, self._loops)
            scope.assigned.append(name)
        else:
            self._known.pop(name, None)

    def _values_of(self, word: str) -> list[str]:
        """Each value that an assignment of this word can give. Empty if one is not known."""
        if len(word) > _MAX_LENGTH or ":~" in word or word[:1] == "=":
            return []
        if not isinstance(word, Word):
            return [word]
        if word.globs or "=~" in word or not word.mask:
            return []
        values = [self._filled(word, each, with_home=True) for each in self._choices([word])]
        if word.mask[-len(word)] == "~":
            if not word.startswith("~/") or word.sources:
                return []
            values = [self._home + word[1:]]
        is_known = all(not isinstance(each, Word) and len(each) <= _MAX_LENGTH for each in values)
        return values if is_known else []

    def readings(self, item: Item) -> list[Item]:
        """The item with its known variables filled in, once for each choice of their values."""
        if not self._is_on or self._functions or not (self._known or item.inner):
            return [item]
        words = [*item.words, *item.operands, *(each.target for each in item.redirects)]
        if not any(map(is_computed, words)):
            return [item]
        return [self._reading(item, each) for each in self._choices(words)]

    def _choices(self, words: list[str]) -> list[dict[str, str]]:
        sources = (each for word in words if isinstance(word, Word) for each in word.sources)
        known = {
            each: self._known[each].values
            for each in sources
            if isinstance(each, str) and each in self._known
            if not (self._traps and each in _POSITIONAL)  # a trap may see those of a function
        }
        count = math.prod(map(len, known.values()))
        if count > _MAX_READINGS or count * len(words) > self._spare_words:
            return [{}]
        self._spare_words -= count * len(words)
        return [dict(zip(known, each, strict=True)) for each in itertools.product(*known.values())]

    def _reading(self, item: Item, choice: Mapping[str, str]) -> Item:
        reading = Item()
        reading.piped = item.piped
        reading.words = [self._filled(each, choice) for each in self._spread(item.words)]
        reading.operands = [self._filled(each, choice) for each in self._spread(item.operands)]
        reading.redirects = [
            each
            if "<<" in each.operator
            else Redirect(each.descriptor, each.operator, self._filled(each.target, choice))
            for each in item.redirects
        ]
        return reading

    def _filled(self, word: str, choice: Mapping[str, str], *, with_home: bool = False) -> str:
        """The word with all of its expansions filled in, or else as it was."""
        if not isinstance(word, Word) or not word.sources:
            return word
        if not with_home and len(word.sources) == 1 and self._folder(word.sources[0]):
            return word  # `paths` knows the home folder, and `args` shows it as written
        values = []
        for source in word.sources:
            if isinstance(source, Script):
                value = self._temporary_path(source)
            else:
                value = choice[source] if source in choice else self._folder(source)
            if value == "" and ":?" in word:  # the shell stops there
                return word
            if value is None or (word.splits and re.search(_CHANGES_UNQUOTED, value)):
                return word
            values.append(value)
        if sum(map(len, values)) > _MAX_LENGTH or (filled := filled_in(word, values)) is None:
            return word
        for source in word.sources:
            if isinstance(source, Script):
                self._trusts_mktemp = True
            else:
                self._use(source)
        return filled

    def _use(self, name: str) -> None:
        self._used.add(name)
        if name in self._known and self._known[name].loops < self._loops:
            self._carried.add(name)

    def _folder(self, source: str | Script) -> str | None:
        """The value of a variable such as `HOME`, which the line has not set."""
        if source == "HOME":
            return self._home
        if source == "PWD":
            return None if self._loops else self.here
        if not self._is_on_windows or not isinstance(source, str) or source in self._places:
            return None
        return _windows_paths.variable(source, self._home) if source.isupper() else None

    def _temporary_path(self, script: Script) -> str | None:
        """What `$(mktemp -d)` prints, with the `X`s of its template left in."""
        if script.outline != ["c"] or (item := script.items[0]).words[:1] != ["mktemp"]:
            return None
        is_plain = not any(isinstance(each, Word) or " " in each for each in item.words)
        found = is_plain and re.fullmatch(_MKTEMP, " ".join(item.words))
        if not found or item.redirects or item.assignments:
            return None
        return (found[1] or f"{self._temporary}/") + (found[2] or "tmp.XXXXXXXXXX")


def _items(value: str) -> list[str]:
    return value[1:-1].split(NEXT_ITEM) if is_list(value) else [value]

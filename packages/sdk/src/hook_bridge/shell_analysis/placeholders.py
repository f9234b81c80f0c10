"""Finds the files that a word stands for, such as `{}`, `$(find)`, `$1` or a loop's variable."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.syntax import Findings, Item, Script, Word, is_all_arguments

_VARIABLE = re.compile(r"\$\d|\$\w+|\$\{\w+(?::?\?[^}]{0,200})?\}")
_COST_OF_A_FILE = 50  # in characters


class Placeholders:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._files: dict[str | Script, Sequence[str]] = {}
        """Globs for the files that a variable takes in turn, or that a substitution prints."""
        self._arguments: list[Sequence[str]] = []
        """The files of each argument of the script that is being followed, from `$0` on."""
        self._numbered = 0
        """How many of those have a sure place: none does after one that may be several words."""
        self.functions = 0
        """How many functions are open in that script. Each has arguments of its own."""

    @contextmanager
    def in_script(self, arguments: Sequence[str]) -> Iterator[None]:
        outer = self._files, self._arguments, self._numbered, self.functions
        given: list[Sequence[str]] = [
            list(filter(_tells_a_file, self._expand([each]))) for each in arguments
        ]
        many = (at for at, each in enumerate(arguments) if _may_be_several(each))
        self._numbered = next(many, len(given)) + 1
        if self._numbered == 1 and given:  # what `$0` does not take is left for the others
            given, self._numbered = [given[0], *given], 2
        self._files, self._arguments, self.functions = {} if given else self._files, given, 0
        yield
        self._files, self._arguments, self._numbered, self.functions = outer

    def shift(self, count: int | None) -> None:
        """Drop this many of the arguments, or all."""
        if self.functions:
            return
        if count is None:
            del self._arguments[1:]
        else:  # a word that is several has more to give
            count = max(0, min(count, self._numbered - 2))
            del self._arguments[1 : 1 + count]
            self._numbered -= count

    def note(self, source: str | Script, files: Sequence[str]) -> None:
        self._files[source] = files
        if isinstance(source, str) and source[:1] == "$":
            self._files[f"{source}."] = files  # as in `$file.FullName`

    def files_of(self, words: Sequence[str]) -> list[str]:
        return self._expand(list(words))

    def assign(self, item: Item) -> None:
        for name, _ in item.assignments:
            self._files.pop(name, None)
            self._files.pop(f"{name}.", None)
        for name, value in item.assignments:  # PowerShell keeps the files of a listing as they are
            if name[:1] == "$" and not item.operands and (supply := self._supply(value)):
                self.note(name, self._expand([value]) if supply[0] else supply[1])
        if self._arguments and any(self._given(value) for _, value in item.assignments):
            for name, value in item.assignments:
                if item.is_loop_head or self._given(value):
                    files = filter(_tells_a_file, self._expand([value]))
                    self._files[name] = [*self._files.get(name, ()), *files]
        elif item.is_loop_head and item.assignments:
            words = self._expand(item.operands)
            if any("*" in each or (isinstance(each, Word) and each.globs) for each in words):
                self._files[item.assignments[0][0]] = words

    def readings(self, words: list[str]) -> list[list[str]]:
        """The operands with the files put in: once for each file if the last is a placeholder.

        That keeps apart the source and the target of `mv {} {}.old`.
        """
        supply = self._supply(words[-1]) if len(words) > 1 else None
        if not supply or not supply[0]:
            return [self._expand(words)]
        files = supply[1]
        if not self._findings.spend(0, len(files) * len(words) * _COST_OF_A_FILE):
            return []
        return [self._expand(words, (files, each)) for each in files]

    def _expand(
        self, words: list[str], choice: tuple[Sequence[str], str] | None = None
    ) -> list[str]:
        expanded = []
        for word in words:
            if not (supply := self._supply(word)):
                expanded.append(word)
                continue
            mark, files = supply
            if choice and files is choice[0]:
                files = choice[1:]
            copies = word.count(mark) if mark else 1
            size = copies * sum(map(len, files)) + len(files) * (len(word) + _COST_OF_A_FILE)
            if not self._findings.spend(0, size):
                break
            expanded += [_put(each, word, mark) for each in files]
        return expanded

    def _supply(self, word: str) -> tuple[str, Sequence[str]] | None:
        """The placeholder in a word, and the files that it stands for."""
        if not isinstance(word, Word):
            return None
        if word.stands_for:
            return word.stands_for
        if len(word.sources) != 1:
            return None
        if not (files := self._files.get(word.sources[0]) or self._given(word)):
            return None
        if isinstance(word.sources[0], Script) or is_all_arguments(word):
            return None if word.fixed else ("", files)
        if word.sources[0].startswith("$") and "\1" in word.mask:
            start, end = word.mask.find("\1"), word.mask.rfind("\1") + 1
            return (word[start:end], files) if len(word.mask) == len(word) else None
        mark = _VARIABLE.search(word)
        return (mark[0], files) if mark else None

    def _given(self, word: str) -> Sequence[str]:
        """The files of the positional parameter that is a word's only expansion."""
        if not self._arguments or self.functions or not isinstance(word, Word):
            return ()
        if is_all_arguments(word):
            self._findings.spend(0, len(self._arguments))
            return [each for files in self._arguments[1:] for each in files]
        name = word.sources[0] if len(word.sources) == 1 else None
        if isinstance(name, str) and name.isdecimal() and int(name) < self._numbered:
            return self._arguments[int(name)] if int(name) < len(self._arguments) else ()
        return ()


def _may_be_several(word: str) -> bool:
    return isinstance(word, Word) and (word.splits or word.globs)


def _tells_a_file(word: str) -> bool:
    is_partly_known = isinstance(word, Word) and bool(word.fixed and word.mask)
    return word[:1] not in ("", "-") and (is_literal(word) or is_partly_known)


def _put(file: str, word: str, mark: str) -> str:
    if not mark or word == mark:
        return file
    text = word.replace(mark, file)
    leads = isinstance(file, Word) and word.startswith(mark)
    return file.reworded(text) if isinstance(file, Word) and leads else text

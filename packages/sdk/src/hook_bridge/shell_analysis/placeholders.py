"""Finds the files that a word stands for: `{}` after `find`, or the variable of a `for` loop."""

import re
from collections.abc import Sequence

from hook_bridge.shell_analysis.syntax import Findings, Item, Word

_VARIABLE = re.compile(r"\$\w+|\$\{\w+\}")
_COST_OF_A_FILE = 50  # in characters


class Placeholders:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._loops: dict[str, Sequence[str]] = {}
        """The words of each loop over a glob, whose values the text cannot give."""

    def assign(self, item: Item) -> None:
        for name, _ in item.assignments:
            self._loops.pop(name, None)
        if item.is_loop_head and item.assignments:
            words = item.operands
            if any(isinstance(each, Word) and each.globs for each in words):
                self._loops[item.assignments[0][0]] = words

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
        name = word.sources[0] if len(word.sources) == 1 else None
        if isinstance(name, str) and name in self._loops and (mark := _VARIABLE.search(word)):
            return mark[0], self._loops[name]
        return None


def _put(file: str, word: str, mark: str) -> str:
    if not mark or word == mark:
        return file
    text = word.replace(mark, file)
    leads = isinstance(file, Word) and word.startswith(mark)
    return file.reworded(text) if isinstance(file, Word) and leads else text

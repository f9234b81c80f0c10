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

    def expand(self, words: list[str]) -> list[str]:
        expanded = []
        for word in words:
            if not isinstance(word, Word) or not (supply := word.stands_for or self._loop(word)):
                expanded.append(word)
                continue
            mark, files = supply
            copies = word.count(mark) if mark else 1
            size = copies * sum(map(len, files)) + len(files) * (len(word) + _COST_OF_A_FILE)
            if not self._findings.spend(0, size):
                break
            expanded += [_put(each, word, mark) for each in files]
        return expanded

    def _loop(self, word: Word) -> tuple[str, Sequence[str]] | None:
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

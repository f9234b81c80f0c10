"""Regular expressions that are compiled on first use.

The guards have hundreds, and one event needs few. To compile them all would be a sixth of a cold
event's time.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

_ALL: list["Regex"] = []
_END = sys.maxsize


class Regex:
    """Stands for `re.compile(pattern, flags)`. It is never freed, so make one only at import."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags
        _ALL.append(self)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def search(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled.search(text, start, end)

    def match(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled.match(text, start, end)

    def fullmatch(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled.fullmatch(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = _END) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text, start, end)

    def findall(self, text: str, start: int = 0, end: int = _END) -> list[Any]:
        return self.compiled.findall(text, start, end)

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        return self.compiled.sub(new, text, count)

    def split(self, text: str, maxsplit: int = 0) -> list[str]:
        return self.compiled.split(text, maxsplit)


def compile_all() -> None:
    """Compile those of the modules that are imported. A warm server does so before it forks."""
    for each in _ALL:
        _ = each.compiled

"""Where a command runs, and which paths its words name."""

import os
import re
from typing import NamedTuple

from hook_bridge._paths import local_file
from hook_bridge.shell_analysis.syntax import Word

_MAX_FOLDERS = 4
_MAX_PATH = 4096
_STREAMS = re.compile(r"/dev/(null|zero|u?random|tty|std(in|out|err)|fd/\d+)")
_KNOWN_START = re.compile(
    r"(~|\$HOME|\$\{HOME\})(?=/|\Z)|(~\+|\$PWD|\$\{PWD\}|\$\(pwd\)|`pwd`)(?=/|\Z)"
)


class WorkingFolder(NamedTuple):
    """What is known of the shell's current folder at one point of a command line."""

    folders: tuple[str, ...]
    """Each folder that the shell may be in, the likeliest first."""
    is_complete: bool = True
    """False if the shell may also be in a folder that is not listed."""

    @property
    def folder(self) -> str | None:
        return self.folders[0] if self.is_complete and len(self.folders) == 1 else None

    def uncertain(self) -> "WorkingFolder":
        return WorkingFolder(self.folders, False)

    def either(self, other: "WorkingFolder") -> "WorkingFolder":
        if other == self:
            return self
        folders = tuple(dict.fromkeys(self.folders + other.folders))
        is_complete = self.is_complete and other.is_complete and len(folders) <= _MAX_FOLDERS
        return WorkingFolder(folders[:_MAX_FOLDERS], is_complete)

    def resolve(self, word: str, home: str) -> list[str]:
        """The paths that a word may name. A computed part of the word stays as written."""
        if not word or word == "-" or len(word) > _MAX_PATH or "\n" in word or "\0" in word:
            return []
        if isinstance(word, Word):
            if word.startswith(("<(", ">(")):
                return []
            if start := _KNOWN_START.match(word):
                word = (home if start[1] else ".") + word[start.end() :]
            elif word[0] == "~" and word.isascii():
                word = os.path.expanduser(word)
        if "://" in word and re.match(r"[\w+.-]+://", word):
            return local_file(word)
        paths = (os.path.normpath(os.path.join(folder, word)) for folder in self.folders)
        return [path for path in paths if not _STREAMS.fullmatch(path)]

    def entered(self, word: str, home: str) -> "WorkingFolder":
        """The working folder after `cd word`."""
        folders = tuple(dict.fromkeys(self.resolve(word, home)))
        if not folders or max(map(len, folders)) > _MAX_PATH:
            return self.uncertain()
        is_absolute = word.startswith(("/", "~/", "$HOME")) or word == "~"
        is_plain = is_literal(word) and not (isinstance(word, Word) and word.globs)
        return WorkingFolder(folders, is_plain and (self.is_complete or is_absolute))


def is_literal(word: str) -> bool:
    """Whether a word's value is known from its text. The home and current folders are known."""
    if not isinstance(word, Word):
        return True
    if _KNOWN_START.match(word):
        return len(word.sources) <= (word[0] != "~")
    return not word.sources and word[:1] != "~"

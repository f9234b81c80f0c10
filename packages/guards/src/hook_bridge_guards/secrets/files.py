"""Decides which files are secret, by their paths, the disk and the user's options."""

import glob
import os
import re
import time
from collections.abc import Mapping, Sequence
from fnmatch import fnmatch
from itertools import islice
from typing import Any

from hook_bridge import Command, ShellTool
from hook_bridge_guards.secrets import file_names
from hook_bridge_guards.secrets.file_names import Odds
from hook_bridge_guards.secrets.masking import masked
from hook_bridge_guards.secrets.values import Value, read_text, secret_values

MAX_MATCHES = 2000
_SECONDS = 2
_ORDINARY = ("a.txt", "main.py", "package.json", "ci.yml", ".gitignore", "config", "README")


class SecretFiles:
    """The secret files, as one event sees them."""

    def __init__(self, project: str, options: Mapping[str, Any]) -> None:
        self.project = project
        self.also: Sequence[str] = options.get("alsoSecret", ())
        self._exceptions: Sequence[str] = options.get("notSecret", ())
        self.deadline = time.monotonic() + _SECONDS
        """When all walks of this event must have ended."""
        self._texts: dict[str, str | None] = {}

    def odds(self, path: str) -> Odds:
        """What the path alone says."""
        if self.also and self._is_listed(path, self.also):
            odds = Odds.SURE
        elif odds := file_names.odds_of(path):
            inside = path.removeprefix(self.project)
            if inside != path and file_names.is_among_samples(inside):
                odds = Odds.NO
        return Odds.NO if odds and self._is_listed(path, self._exceptions) else odds

    def is_secret(self, path: str, *, is_remote: bool = False) -> bool:
        """By its own name or, through a glob or a symlink, by that of a file on the disk."""
        if has_glob(path):
            if found := [] if is_remote else expand(path):
                return any(map(self._is_secret_file, found))
            return self._aims_at_secrets(path)
        return self.odds(path) >= Odds.LIKELY if is_remote else self._is_secret_file(path)

    def is_secret_folder(self, path: str) -> bool:
        is_named = file_names.is_secret_folder(path) or path == f"{self.project}/secrets"
        if is_named:
            return not self._is_listed(f"{path}/any", self._exceptions)
        return self._is_listed(f"{path}/any", self.also)

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = read_text(path)
        return self._texts[path]

    def values(self, path: str) -> set[Value]:
        return secret_values(self.text(path) or "")

    def holds_secrets(self, path: str) -> bool:
        text = self.text(path) or ""
        return bool(self.values(path)) or masked(text) != text

    def _is_secret_file(self, path: str) -> bool:
        odds = self.odds(path)
        if odds < Odds.SURE and "\0" not in path and os.path.exists(path):
            if (real := os.path.realpath(path)) != path:
                odds = max(odds, self.odds(real))
            if odds in (Odds.MAYBE, Odds.LIKELY):
                if os.path.isdir(path):
                    return False
                if (text := self.text(path)) is not None and "\ufffd" not in text:
                    return self.holds_secrets(path)
        return odds >= Odds.LIKELY and not os.path.isdir(path)  # `.env` may be a virtualenv

    def _aims_at_secrets(self, pattern: str) -> bool:
        """`**/.env*` and `~/.ssh/*` do. `*` matches ordinary files as well, and so does not."""
        folder, name = os.path.split(pattern.lower())
        if self.odds(pattern.replace("*", "x")) >= Odds.LIKELY:
            return True
        is_broad = any(fnmatch(each, name) for each in _ORDINARY)
        if is_broad and not file_names.is_secret_folder(folder):
            return False
        return any(
            fnmatch(each, name) and self.odds(f"{folder}/{each}") >= Odds.LIKELY
            for each in (*file_names.SAMPLES, "config")
        )

    def _is_listed(self, path: str, globs: Sequence[str]) -> bool:
        return bool(globs) and matches(path, globs, self.project)


def matches(path: str, globs: Sequence[str], root: str) -> bool:
    """Whether the path matches, by gitignore's rules from the folder `root`."""
    return ShellTool(command="", cwd=root).touches(*globs, among=[path])


def has_glob(path: str) -> bool:
    return "*" in path or "?" in path or "[" in path


def expand(pattern: str) -> list[str]:
    """The first paths that a shell would put in the place of a glob."""
    if "\0" in pattern:
        return []
    if os.path.lexists(pattern):  # as with `app/[id]/page.tsx`
        return [pattern, *islice(glob.iglob(pattern), MAX_MATCHES)]
    return list(islice(glob.iglob(pattern.replace("[^", "[!")), MAX_MATCHES))


def path_of(word: str, command: Command) -> str:
    """The absolute path for one word of a command. `command.paths` does not say which is whose."""
    word = re.sub(r"\A(?:\$HOME|\$\{HOME\})(?=/|\Z)", "~", word.replace("\0", ""))
    word = re.sub(r"\A(?:\$PWD|\$\{PWD\}|\$\(pwd\))(?=/|\Z)", ".", word)
    word = os.path.expanduser(word) if word.isascii() or word.startswith("~/") else word
    return os.path.normpath(os.path.join(command.folder or "/", word))


def shown_name(path: str) -> str:
    """The file's name, for a message."""
    return "`" + re.sub(r"[^\w.*@+ -]", "?", os.path.basename(path))[:60] + "`"

"""Decides which files are secret, by their paths, the disk and the user's options."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from fnmatch import fnmatch
from typing import Any

from hook_bridge_guards.secrets import file_names
from hook_bridge_guards.secrets.file_names import Odds
from hook_bridge_guards.secrets.masking import masked
from hook_bridge_guards.secrets.values import Value, secret_values
from hook_bridge_guards.targets import disk, paths
from hook_bridge_guards.targets.checkouts import is_tracked
from hook_bridge_guards.targets.disk import expand, read_text
from hook_bridge_guards.targets.places import has_glob, matches_globs

_MAX_BYTES = 256 * 1024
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
            self._texts[path] = read_text(path, _MAX_BYTES)
        return self._texts[path]

    def values(self, path: str) -> set[Value]:
        return secret_values(self.text(path) or "")

    def holds_secrets(self, path: str) -> bool:
        text = self.text(path) or ""
        return bool(self.values(path)) or masked(text) != text

    def is_private(self, path: str) -> bool:
        """Whether the file holds secrets, and the team has not chosen to share it in git."""
        return self.is_secret(path) and self.holds_secrets(path) and not is_tracked(path)

    def _is_secret_file(self, path: str) -> bool:
        odds = self.odds(path)
        if odds < Odds.SURE and "\0" not in path and disk.exists(path):
            if (real := paths.resolved(path)) != path:
                odds = max(odds, self.odds(real))
            if odds in (Odds.MAYBE, Odds.LIKELY):
                if disk.is_folder(path):
                    return False
                if (text := self.text(path)) is not None and "\ufffd" not in text:
                    return self.holds_secrets(path)
        return odds >= Odds.LIKELY and not disk.is_folder(path)  # `.env` may be a virtualenv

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
        return bool(globs) and matches_globs(path, globs, self.project)


def shown_name(path: str) -> str:
    """The file's name, for a message."""
    return "`" + re.sub(r"[^\w.*@+ -]", "?", paths.name_of(path))[:60] + "`"

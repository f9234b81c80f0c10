"""Where a registry is, and where the files are that it is installed into."""

import hashlib
import os
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from hook_bridge_registry._generated.config import Config
from hook_bridge_runner import folders


@dataclass(frozen=True)
class Scope:
    """One project, or the user's own registry."""

    root: Path
    user: bool = False

    @classmethod
    def find(cls, folder: str | os.PathLike[str] = ".", user: bool = False) -> Self:
        root = folders.config() if user else folders.find_project(os.path.realpath(folder))
        return cls(Path(root), user)

    @property
    def registry(self) -> Path:
        return self.root / "agnos.json"

    @property
    def lock(self) -> Path:
        return self.root / folders.LOCK

    @property
    def receipt(self) -> Path:
        return self.root / ".agnos/installed.json"

    @cached_property
    def repository(self) -> Path | None:
        return next((p for p in (self.root, *self.root.parents) if (p / ".git").exists()), None)

    @cached_property
    def launcher(self) -> str:
        """From the root. Entries search upward for it, so a nested project's has its own name."""
        repository = None if self.user else self.repository
        if repository in (None, self.root):
            return ".agnos/launch"
        place = self.root.relative_to(str(repository)).as_posix()
        return f".agnos/launch-{hashlib.sha256(os.fsencode(place)).hexdigest()[:8]}"

    def native_file(self, config: Config) -> Path:
        return user_folder(config) / config.user_file if self.user else self.root / config.file

    def other_files(self, config: Config) -> list[Path]:
        own = self.native_file(config)
        found = {path for pattern in config.other_files for path in own.parent.glob(pattern)}
        return sorted({Path(os.path.normpath(path)) for path in found if path.is_file()} - {own})

    def name(self, path: Path) -> str:
        """`path` as the user would write it."""
        inside = not self.user and path.is_relative_to(self.root)
        return path.relative_to(self.root).as_posix() if inside else str(path)

    def git(self, *arguments: str) -> str | None:
        """What git prints in the root, or None if it fails or is not there."""
        try:
            done = subprocess.run(
                ["git", *arguments], cwd=self.root, capture_output=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        return os.fsdecode(done.stdout).removesuffix("\n")


def user_folder(config: Config) -> Path:
    moved = os.environ.get(config.user_folder_variable or "")
    return Path(moved) if moved else Path.home() / config.user_folder

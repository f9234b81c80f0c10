"""Finds a registry, and the files that the registry is installed into."""

import os
import posixpath
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hook_bridge_registry.errors import RegistryError
from hook_bridge_runner.project.saved import Saved
from hook_bridge_runner.system import folders

if TYPE_CHECKING:
    from hook_bridge_registry._generated.config import Config

Folder = str | os.PathLike[str]

SCHEMA = "./.agnos/schema.json"
"""Where `install` keeps the registry's schema for editors, if `$schema` names that place."""


@dataclass(frozen=True)
class InstallScope:
    """What a command works on: a project's registry, the user's or the administrator's."""

    root: Path
    user: bool = False
    managed: bool = False

    @classmethod
    def find(cls, folder: Folder = ".", user: bool = False, managed: bool = False) -> Self:
        if managed and (user or folders.SYSTEM == "windows"):
            raise RegistryError("--managed works neither with --user nor on Windows.")
        root = folders.config() if user else folders.find_project(os.path.realpath(folder))
        if managed or root == folders.MANAGED:  # which is never a project
            return cls(Path(folders.MANAGED), managed=True)
        return cls(Path(root), user)

    @property
    def is_project(self) -> bool:
        return not (self.user or self.managed)

    @property
    def flag(self) -> str:
        """What a command needs to work on this scope, with a space before it."""
        return " --managed" * self.managed + " --user" * self.user

    @property
    def registry(self) -> Path:
        return self.root / "agnos.json"

    @property
    def launcher(self) -> Path:
        return self.root / folders.LAUNCHER

    @property
    def receipt(self) -> Path:
        return self.root / folders.RECEIPT

    @property
    def schema(self) -> Path:
        return self.root / SCHEMA

    @cached_property
    def saved(self) -> Saved:
        """The registry's saved version and notes, which are kept outside the project."""
        return Saved(os.path.realpath(self.root))

    @cached_property
    def repository(self) -> Path | None:
        places = map(Path, folders.upward(str(self.root)))
        return next((each for each in places if (each / ".git").exists()), None)

    def native_file(self, config: "Config") -> Path:
        if self.managed:
            if config.managed is None:
                raise RegistryError(f"`{config.program}` has no administrator's file.")
            return Path(config.managed.folders[folders.SYSTEM], config.managed.file)
        if self.user:
            return user_folder(config) / config.user_file
        if config.file is None:
            raise RegistryError(f"`{config.program}` has no project's file.")
        return self.root / config.file

    def reaches(self, config: "Config") -> bool:
        """False for a project, if the harness runs no project's hooks."""
        return not self.is_project or config.file is not None

    def other_files(self, config: "Config") -> list[Path]:
        own = self.native_file(config)
        found = set[Path]()
        for pattern in config.other_files:
            # Our own folder may not be there yet, and then no `..` leads out of it.
            folder = own.parents[pattern.count("../")]
            found.update(folder.glob(pattern.replace("../", "")))
        # Two harnesses may read one folder. The file with the other's entries is the other's.
        ours = {self.native_file(each).name for each in _beside(config)}
        paths = {Path(os.path.normpath(path)) for path in found if path.is_file()}
        return sorted(paths - {own} - {own.with_name(name) for name in ours})

    def name(self, path: Path) -> str:
        """`path` as the user would write it."""
        inside = self.is_project and path.is_relative_to(self.root)
        return path.relative_to(self.root).as_posix() if inside else str(path)

    def git(self, *arguments: str) -> str | None:
        """The output of git, run in the root. None if git fails or there is no repository."""
        import subprocess  # slow to import

        if self.repository is None:
            return None
        try:
            done = subprocess.run(
                ["git", *arguments], cwd=self.root, capture_output=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        return os.fsdecode(done.stdout).removesuffix("\n")


def _beside(config: "Config") -> "list[Config]":
    from hook_bridge_registry._generated.configs import CONFIGS  # needs pydantic

    folder = posixpath.dirname(config.file or "")
    return [e for e in CONFIGS.values() if e.file and posixpath.dirname(e.file) == folder]


def user_folder(config: "Config") -> Path:
    moved = os.environ.get(config.user_folder_variable or "")
    return Path(moved) if moved else Path.home() / config.user_folder

"""A home folder and a project on disk, for guards that look there."""

from pathlib import Path
from typing import NamedTuple

from guards.guard_cases import stopped_by


class Disk(NamedTuple):
    home: Path
    project: Path
    guard: str

    def put(self, path, text=""):
        """Write a file, at a path from the project's root."""
        file = self.project / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="")
        return file

    def add_worktree(self, folder):
        """Lay out a linked worktree as git does."""
        own = self.put(f".git/worktrees/{folder.name}/commondir", "../..\n").parent
        self.put(folder / ".git", f"gitdir: {own}\n")

    def stops(self, call, **context):
        return stopped_by(call, self.guard, **{"cwd": str(self.project), **context}, home=self.home)


def disk_in(folder, guard):
    disk = Disk(folder / "dev", folder / "dev" / "project", guard)
    disk.put(".git/HEAD", "ref: refs/heads/main\n")
    return disk

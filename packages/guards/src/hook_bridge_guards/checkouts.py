"""Reads the little that guards need to know of a git checkout, without starting git."""

import os
from pathlib import Path
from typing import NamedTuple

from hook_bridge_guards import places
from hook_bridge_guards.disk import text_of


class Checkout(NamedTuple):
    root: str
    git_folder: str
    """Its own git folder. That of a linked worktree is within the main checkout's."""

    @property
    def repository(self) -> str:
        """The git folder that all worktrees of the repository share."""
        shared = text_of(f"{self.git_folder}/commondir").strip()
        return os.path.realpath(os.path.join(self.git_folder, shared))

    @property
    def branch(self) -> str:
        return text_of(f"{self.git_folder}/HEAD").strip().removeprefix("ref: refs/heads/")

    def has_branch(self, name: str) -> bool:
        """Whether a branch of this name is here, or on `origin`."""
        refs, shared = (f"refs/heads/{name}", f"refs/remotes/origin/{name}"), self.repository
        packed = text_of(f"{shared}/packed-refs")
        return any(os.path.isfile(f"{shared}/{ref}") or f" {ref}\n" in packed for ref in refs)


def checkout_of(path: str) -> Checkout | None:
    """The innermost checkout that is or holds the path."""
    for folder in map(str, (path, *Path(path).parents)):
        git = os.path.join(folder, ".git")
        if os.path.isdir(git):
            return Checkout(folder, git)
        if (link := text_of(git)).startswith("gitdir:"):
            return Checkout(folder, os.path.join(folder, link.removeprefix("gitdir:").strip()))
    return None


def worktree_of(path: str, project: str) -> Checkout | None:
    """The checkout that holds the path, if it is one of the project's own repository.

    A repository of the whole home folder, as for dotfiles, does not count.
    """
    theirs = checkout_of(path)
    ours = theirs and checkout_of(project)
    if theirs and ours and theirs.repository == ours.repository:
        return None if places.is_within(places.home(), theirs.root) else theirs
    return None

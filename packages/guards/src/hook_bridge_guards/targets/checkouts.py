"""Reads the little that guards need to know of a git checkout, without starting git."""

import os
import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hook_bridge_guards.targets import paths, places
from hook_bridge_guards.targets.disk import text_of
from hook_bridge_guards.targets.places import matches_globs

_MAX_REFS = 1000
_MAX_PACKED = 500_000
_MAX_INDEX_BYTES = 64 << 20


class Checkout(NamedTuple):
    root: str
    git_folder: str
    """Its own git folder. That of a linked worktree is within the main checkout's."""

    @property
    def repository(self) -> str:
        """The git folder that all worktrees of the repository share."""
        shared = text_of(f"{self.git_folder}/commondir").strip()
        return paths.resolved(_from(self.git_folder, shared))

    @property
    def branch(self) -> str:
        return text_of(f"{self.git_folder}/HEAD").strip().removeprefix("ref: refs/heads/")

    def tips(self) -> dict[str, str] | None:
        """The commit of each branch, tag and remote branch. None if we cannot read them all."""
        shared = self.repository
        packed = text_of(f"{shared}/packed-refs")
        walk = os.walk(f"{shared}/refs")
        files = (paths.from_disk(f"{at}/{name}") for at, _, names in walk for name in names)
        loose = list(islice(files, _MAX_REFS))
        is_cut = len(loose) == _MAX_REFS or len(packed) >= _MAX_PACKED
        if is_cut or not os.path.isdir(f"{shared}/refs/heads"):  # as in the reftable format
            return None
        tips = {ref: tip for tip, ref in re.findall(r"(?m)^(\w+) (refs/.+)", packed)}
        return tips | {each[len(shared) + 1 :]: text_of(each).strip() for each in loose}

    def has_branch(self, name: str) -> bool:
        """Whether a branch of this name is here, or on `origin`."""
        refs, shared = (f"refs/heads/{name}", f"refs/remotes/origin/{name}"), self.repository
        packed = text_of(f"{shared}/packed-refs")
        return any(os.path.isfile(f"{shared}/{ref}") or f" {ref}\n" in packed for ref in refs)


def checkout_of(path: str) -> Checkout | None:
    """The innermost checkout that is or holds the path."""
    for folder in _upwards(path) if paths.is_on_this_disk(path) else ():
        git = posixpath.join(folder, ".git")
        if os.path.isdir(git):
            return Checkout(folder, git)
        if (link := text_of(git)).startswith("gitdir:"):
            return Checkout(folder, _from(folder, link.removeprefix("gitdir:").strip()))
    return None


def root_of(path: str) -> str | None:
    checkout = checkout_of(path)
    return checkout.root if checkout else None


def worktree_of(path: str, project: str) -> Checkout | None:
    """The checkout that holds the path, if it is one of the project's own repository.

    A repository of the whole home folder, as for dotfiles, does not count.
    """
    theirs = checkout_of(path)
    ours = theirs and checkout_of(project)
    if theirs and ours and theirs.repository == ours.repository:
        return None if places.is_within(paths.home(), theirs.root) else theirs
    return None


def is_ignored(path: str, *, also: tuple[str, ...] = ()) -> bool:
    """Whether git ignores the file, or one of the ignore files that `also` names does."""
    root = root_of(path)
    lists = []
    for folder in _upwards(os.path.dirname(path)):
        names = (*also, ".gitignore") if root else also
        lists += [(folder, f"{folder}/{name}") for name in names]
        if folder == root:
            lists += [(folder, f"{folder}/.git/info/exclude"), (folder, _users_ignore_file())]
            break
    for folder, file in lists:  # the nearest list that has an opinion decides
        globs = [each for each in text_of(file).split("\n") if each.strip()]
        if globs and matches_globs(path, globs, folder):
            return True
        if matches_globs(path, [each[1:] for each in globs if each[0] == "!"], folder):
            return False
    return False


def is_tracked(path: str) -> bool:
    if (checkout := checkout_of(path)) is None:
        return False
    root, folder = checkout
    if not os.path.isfile(f"{folder}/index"):
        return False
    with open(f"{folder}/index", "rb") as file:
        index = file.read(_MAX_INDEX_BYTES)
    if index[4:8] == b"\0\0\0\4":  # this version shortens its names
        return not is_ignored(path)
    name = os.fsencode(posixpath.relpath(path, root))
    # Before a name stands its length, or in rare entries two more bytes of flags.
    return any(bytes([before]) + name + b"\0" in index for before in (len(name) & 255, 0))


def _users_ignore_file() -> str:
    settings = text_of(paths.at_home("~/.gitconfig"))
    named = re.search(r'(?im)^\s*excludesfile\s*=\s*"?([^"\n]+)', settings)
    return paths.at_home(named[1].strip() if named else "~/.config/git/ignore")


def _from(folder: str, link: str) -> str:
    """Where a path in one of git's files leads. A `..` in it may come after a symlink."""
    return paths.located(link, folder) if paths.on_windows() else posixpath.join(folder, link)


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := paths.parent(folder)) not in (folder, "//"):
        yield (folder := parent)

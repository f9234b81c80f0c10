"""What git ignores and tracks, read from its files."""

import os
import re
from collections.abc import Iterator

from hook_bridge_guards.secrets.files import SecretFiles, matches
from hook_bridge_guards.secrets.values import read_text

_MAX_INDEX_BYTES = 64 << 20


def root_of(path: str) -> str | None:
    return next((each for each in _upwards(path) if os.path.exists(f"{each}/.git")), None)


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
        globs = [each for each in (read_text(file) or "").split("\n") if each.strip()]
        if globs and matches(path, globs, folder):
            return True
        if matches(path, [each[1:] for each in globs if each[0] == "!"], folder):
            return False
    return False


def is_tracked(path: str) -> bool:
    if (root := root_of(path)) is None:
        return False
    folder = f"{root}/.git"
    if link := re.match(r"gitdir: (.+)", read_text(folder) or ""):  # a worktree or a submodule
        folder = os.path.join(root, link[1])
    if not os.path.isfile(f"{folder}/index"):
        return False
    with open(f"{folder}/index", "rb") as file:
        index = file.read(_MAX_INDEX_BYTES)
    if index[4:8] == b"\0\0\0\4":  # this version shortens its names
        return not is_ignored(path)
    name = os.fsencode(os.path.relpath(path, root))
    # Before a name stands its length, or in rare entries two more bytes of flags.
    return any(bytes([before]) + name + b"\0" in index for before in (len(name) & 255, 0))


def is_private(path: str, files: SecretFiles) -> bool:
    """Whether the file holds secrets, and the team has not already chosen to share it in git."""
    return files.is_secret(path) and files.holds_secrets(path) and not is_tracked(path)


def _users_ignore_file() -> str:
    settings = read_text(os.path.expanduser("~/.gitconfig")) or ""
    named = re.search(r'(?im)^\s*excludesfile\s*=\s*"?([^"\n]+)', settings)
    return os.path.expanduser(named[1].strip() if named else "~/.config/git/ignore")


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)

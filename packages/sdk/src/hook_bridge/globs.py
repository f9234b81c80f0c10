"""Matches paths against patterns in gitignore's syntax, for `touches`."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from hook_bridge import _windows_paths, expansion, wildcards
from hook_bridge._paths import absolute_path, spelled
from hook_bridge.spelling import Links, Names, Platform

# What lies between these in a glob is plain text, which a matching path must hold.
_NOT_PLAIN = re.compile(r"\[.*|[*?/\\~!. \r\n]", re.DOTALL)
_MAX_AIMS = 64
"""How many names of a shell glob, from its first wildcard on, are asked what they aim at."""
_STARS = re.compile(r"\*{3,}")


class _Glob(NamedTuple):
    start: Literal["anywhere", "project", "project or disk", "disk"]
    names: Names
    is_negated: bool
    needs_folder: bool


class _Place(NamedTuple):
    """One way to write a path."""

    names: Names
    root_depth: int | None
    """How many of `names` lead to the project's root. None outside the project."""
    path: str


def any_match(globs: Iterable[str], paths: Iterable[str], root: str) -> bool:
    """Whether any of `paths` matches. docs/tools.md has the rules."""
    paths = [paths] if isinstance(paths, str) else list(dict.fromkeys(paths))
    return bool(paths) and _Matcher(globs, spelled(root)).any_match(paths)


class _Matcher:
    def __init__(self, globs: Iterable[str], root: str) -> None:
        self._platform = Platform.of(root)
        self._globs = list(
            map(self._platform.fold, globs) if self._platform.ignores_case else globs
        )
        self._links = Links()
        self._root = root
        self._roots = self._spellings(root)
        self._homes: list[Names] = []

    def any_match(self, paths: list[str]) -> bool:
        disk = expansion.Disk()
        files: set[str] = set()
        unexpanded: list[_Place] = []
        for written in paths:
            path = absolute_path(written, self._root)
            found: set[str] = set()
            if wildcards.has_wildcard(path):
                is_on_disk = self._platform.is_here and os.path.isdir(expansion.folder_of(path))
                found = disk.search(path) if is_on_disk else found
                if not (is_on_disk and disk.is_complete):
                    unexpanded += self._places(path)
            files |= found or {path}
        known = self._places_of_all(files, disk.plain_files())
        return self._matches([*known, *unexpanded, *self._aimed_at(unexpanded)])

    def _places_of_all(self, files: set[str], plain: set[str]) -> Iterator[_Place]:
        """A shell glob can give thousands of files. A `plain` one is wherever its folder is."""
        folders: dict[str, list[_Place]] = {}
        for file in files:
            if file not in plain:
                yield from self._places(file)
                continue
            folder, _, name = file.rpartition("/")
            if folder not in folders:
                folders[folder] = list(self._places(folder + "/"))
            name = self._platform.fold(name)
            for names, depth, _ in folders[folder]:
                names += (name,)
                yield _Place(names, len(names) if names in self._roots else depth, file)

    def _routes(self, path: str) -> list[str]:
        return self._links.routes(path) if self._platform.is_here else [path]

    def _spellings(self, folder: str) -> list[Names]:
        return [self._platform.names(each) for each in self._routes(folder)]

    def _places(self, path: str) -> Iterator[_Place]:
        inside: Names | None = None
        for route in reversed(self._routes(path)):
            names = self._platform.names(route)
            depth = next((len(root) for root in self._roots if names[: len(root)] == root), None)
            if depth is not None:
                inside = names[depth:]
            elif inside is not None and names[len(names) - len(inside) :] == inside:
                depth = len(names) - len(inside)  # the project, by way of a symlink
            yield _Place(names, depth, route)

    def _matches(self, places: list[_Place]) -> bool:
        # This test rules out most globs for far less than it costs to parse them.
        text = "/".join({name for place in places for name in place.names})
        needs = ((max(_NOT_PLAIN.split(each), key=len), each) for each in self._globs)
        likely = [
            (plain, glob) for plain, each in needs if plain in text for glob in self._parse(each)
        ]
        for place in places if likely else ():
            text = "/".join(place.names)
            if self._is_matched(place, [glob for plain, glob in likely if plain in text]):
                return True
        return False

    def _is_matched(self, place: _Place, globs: list[_Glob]) -> bool:
        """As in git, the last glob decides on each folder, and a matched folder takes all in it."""
        decided: dict[int, bool] = {}
        for glob in globs:
            for depth in _ends(glob.names, place.names, self._starts(glob, place)):
                is_last = depth == len(place.names)  # what is not on disk may be a folder
                if not (glob.needs_folder and is_last and os.path.isfile(place.path)):
                    decided[depth] = not glob.is_negated
        return any(decided.values())

    def _starts(self, glob: _Glob, place: _Place) -> list[int]:
        """The depths in the path at which the glob may begin."""
        if glob.start == "disk":
            return [0]
        if place.root_depth is None:
            return [] if glob.start == "project" else [0]
        # In a project under /tmp, `/tmp` means the project's own folder of that name, not all.
        root = place.names[: place.root_depth]
        if glob.start == "project or disk" and glob.names[: len(root)] == root:
            return [0, place.root_depth]
        return [place.root_depth]

    def _parse(self, text: str) -> list[_Glob]:
        """What a line of a gitignore file means: nothing, or one glob for each way to write it."""
        text = text.rstrip("\r\n")
        trimmed = text.rstrip(" ")
        text = text[: len(trimmed) + trimmed.endswith("\\")]
        body = text.removeprefix("!")
        names = tuple(each for each in _STARS.sub("**", body).split("/") if each not in ("", "."))
        if not names or text.startswith("#"):
            return []
        if names[-1] == "**":  # all in the folder, but not the folder
            names += ("*",)
        glob = _Glob("project", names, body != text, body.endswith("/"))
        if body.startswith("~/"):
            return [glob._replace(start="disk", names=each + names[1:]) for each in self._home()]
        if names[0] == "..":
            ups = next((i for i, name in enumerate(names) if name != ".."), len(names))
            bases = (self._escaped(root[:-ups]) for root in self._roots)
            return [glob._replace(start="disk", names=each + names[ups:]) for each in bases]
        if self._platform.is_windows and (body.startswith("//") or names[0][1:] == ":"):
            return [glob._replace(start="disk")]
        if body.startswith("/"):
            return [glob._replace(start="project or disk")]
        if names[0] == "**" or "/" not in body.rstrip("/"):
            return [glob._replace(start="anywhere", names=("**", *names))]
        return [glob]

    def _home(self) -> list[Names]:
        if not self._homes:
            is_windows = self._platform.is_windows
            home = _windows_paths.home(self._root) if is_windows else os.path.expanduser("~")
            self._homes = list(map(self._escaped, self._spellings(home)))
            if is_windows and not self._platform.is_here:  # we cannot know whose call it is
                self._homes.append(("?:", "users", "*"))
        return self._homes

    @staticmethod
    def _escaped(names: Names) -> Names:
        return tuple(wildcards.escape(each).replace("\\", "\\\\") for each in names)

    def _aimed_at(self, places: list[_Place]) -> Iterator[_Place]:
        """Paths that these shell globs could stand for, with the names that they aim at."""
        if not places:
            return
        globs = [glob for each in self._globs for glob in self._parse(each) if not glob.is_negated]
        for place in places:
            first = next((i for i, n in enumerate(place.names) if wildcards.has_wildcard(n)), 0)
            for names in {place.names, tuple(each for each in place.names if each != "**")}:
                aimed = {each for glob in globs for each in _aims(names, first, glob.names)}
                yield from (place._replace(names=each) for each in aimed)


def _ends(patterns: Names, names: Names, starts: list[int]) -> Iterable[int]:
    """The depths in `names` at which `patterns` can end."""
    depths: Iterable[int] = starts
    for pattern in patterns:
        if not depths:
            break
        if pattern == "**":
            depths = range(min(depths), len(names) + 1)
        else:
            depths = [
                i + 1 for i in depths if i < len(names) and wildcards.matches(pattern, names[i])
            ]
    return depths


def _aims(names: Names, first: int, patterns: Names) -> Iterator[Names]:
    """`names` with its wildcards filled in from `patterns`, where it aims at the last of them."""
    while patterns and wildcards.is_bare(patterns[-1]):
        patterns = patterns[:-1]
    for at in range(first, min(len(names), first + _MAX_AIMS) if patterns else 0):
        if name := _name_aimed_at(names[at], patterns[-1]):
            filled = [*names[:at], name, *names[at + 1 :]]
            for index, pattern in zip(range(at - 1, first - 1, -1), patterns[-2::-1], strict=False):
                if expansion.could_match(names[index], example := wildcards.example(pattern)):
                    filled[index] = example
            yield tuple(filled)


def _name_aimed_at(written: str, pattern: str) -> str | None:
    """A name that both match, if the shell's glob spells out a part of `pattern`."""
    if wildcards.is_bare(written):
        return None
    example = wildcards.example(pattern)
    stem = written.rpartition(".")[0]  # `server.p*` aims at `*.pem`
    has_own_stem = pattern.startswith("*.") and not written.endswith(".*")
    for name in (example, stem + example[1:] if has_own_stem else example):
        if expansion.could_match(written, name):
            return name
    return written if wildcards.matches(pattern, written) else None

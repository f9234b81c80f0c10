"""Which files a search goes through, whichever program or tool makes it."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from functools import partial
from typing import Literal, NamedTuple

from hook_bridge import Command, SearchTool
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.secrets import filters, greps, walks
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.targets import checkouts, disk, paths
from hook_bridge_guards.targets.disk import expand
from hook_bridge_guards.targets.places import has_glob, known_part, matches_globs, path_of

_IGNORE_FILES = (".rgignore", ".ignore")
GIT_EXCLUSION = r":(?:[!^]|\(exclude\))(.+)"
_SIFT_FILES = ("where-object", "sort-object", "select-object")
_TYPES = {
    "json": "*.json",
    "yaml": "*.yaml *.yml",
    "toml": "*.toml",
    "config": "*.cfg *.conf *.config *.ini",
    "sh": "*.sh *.bash .env *.env",
    "tf": "*.tf *.tfvars *.tfvars.json",
    "txt": "*.txt",
    "xml": "*.xml",
    "php": "*.php",
    "all": "*",
}


class Reach(NamedTuple):
    """The files that a search reads."""

    roots: Sequence[str]
    skips_hidden: bool = False
    skips: Literal["nothing", "ignored", "untracked"] = "nothing"
    only: Sequence[str] = ()
    """If there are any, a file must match one of these globs."""
    only_wins: bool = True
    """Whether a file that matches is read even if it is hidden or ignored, as with `rg -g`."""
    excluded: Sequence[str] = ()
    """Globs of the files and folders that are left out."""
    depth: int = 1000
    follows_links: bool = False

    def secret_files(self, files: SecretFiles) -> walks.Found:
        """The secret files on the disk that the search would read."""
        paths, is_complete = [], True
        for root in filter(disk.is_folder, self.folders() if self.depth else ()):
            found = walks.walk(
                root,
                files,
                enters=partial(self._enters, root=root),
                follows_links=self.follows_links,
            )
            paths += [
                each for each in found.paths if self._reads(each, root) and files.is_secret(each)
            ]
            is_complete = is_complete and found.is_complete
        return walks.Found(paths, is_complete)

    def folders(self) -> list[str]:
        return [
            each for root in self.roots for each in (expand(root) if has_glob(root) else [root])
        ]

    def _enters(self, folder: str, root: str) -> bool:
        if self.skips_hidden and paths.name_of(folder).startswith("."):
            return False
        if folder.count("/") - root.count("/") >= self.depth or _any_match(
            folder, root, self.excluded
        ):
            return False
        is_top = os.path.dirname(folder) == root  # such folders are often huge
        return not (is_top and self.skips == "ignored" and self._is_skipped(folder))

    def _reads(self, path: str, root: str) -> bool:
        if _any_match(path, root, self.excluded) or (
            os.path.islink(path) and not self.follows_links
        ):
            return False
        if self.skips == "untracked" and self._is_skipped(path):
            return False
        if self.only and not _any_match(path, root, self.only):
            return False
        if self.only and self.only_wins:
            return True
        is_hidden = paths.name_of(path).startswith(".")
        return not (self.skips_hidden and is_hidden) and not self._is_skipped(path)

    def _is_skipped(self, path: str) -> bool:
        if self.skips == "untracked":
            return not checkouts.is_tracked(path)
        return self.skips == "ignored" and checkouts.is_ignored(path, also=_IGNORE_FILES)


def _any_match(path: str, root: str, globs: Sequence[str]) -> bool:
    inside = posixpath.relpath(path, root) if globs else ""
    return any(
        fnmatch(name, glob.removeprefix("**/").rstrip("/"))
        or ("**" in glob and matches_globs(path, [glob], root))
        for glob in globs
        for name in (paths.name_of(path), inside, f"./{inside}", path)
    )


def of_tool(tool: SearchTool) -> Reach:
    """The harnesses' own search tools read hidden files, but not those that git ignores."""
    root = tool.paths[0]
    globs = [posixpath.relpath(each, root) for each in tool.paths[1:]]
    globs = [glob for each in globs for glob in re.split(r"[\s,]+", each) if glob]
    only = [each for each in globs if not each.startswith("!")]
    excluded = [each[1:] for each in globs if each.startswith("!")]
    kinds = _globs_of_type(tool.file_type) if tool.file_type else []
    return Reach(
        [root], skips="ignored", only=only or kinds, only_wins=bool(only), excluded=excluded
    )


def _globs_of_type(name: str) -> list[str]:
    return _TYPES.get(name, f"*.{name}").split()


def of_command(command: Command, line: Line) -> Reach | None:
    """The files that a command reads without naming them, if there are any."""
    if command.program in ("select-string", "get-content", "findstr"):
        return _of_windows_search(command)
    if not command.is_literal and (listed := _of_supplier(command, line)):
        excluded = [*listed.excluded, *command.flag_values("--exclude")]
        return listed._replace(excluded=excluded, follows_links=True)
    if command.program in ("diff", "colordiff") and command.has_flag("-r", "--recursive"):
        excluded = command.flag_values("-x", "--exclude")
        return Reach(_roots(command, command.operands), excluded=excluded, follows_links=True)
    return _of_grep(command) if greps.is_grep(command) else None


def _of_windows_search(command: Command) -> Reach | None:
    """What `findstr /s` goes through, or `Get-ChildItem -Recurse` hands on."""
    if command.program == "findstr":
        named = command.reads if command.has_flag("/s") else ()
        roots = [known_part(each) if has_glob(each) else paths.parent(each) for each in named]
        return Reach(roots, only=[paths.name_of(each) for each in named]) if named else None
    before = [each for each in upstream(command) if each.program not in _SIFT_FILES]
    if not before or before[0].program != "get-childitem" or not before[0].has_flag("-Recurse"):
        return None
    values = before[0].flag_values
    roots, only = _roots(before[0], values("-Path", "-LiteralPath")), values("-Filter", "-Include")
    globs = [each for each in roots if has_glob(paths.name_of(each))]
    return Reach(
        [paths.parent(each) if each in globs else each for each in roots],
        only=only or [paths.name_of(each) for each in globs],
        excluded=[*values("-Exclude"), *command.flag_values("-Exclude")],
    )


def _of_grep(command: Command) -> Reach | None:
    has, values = command.has_flag, command.flag_values
    has_no_pattern = has("-e", "--regexp", "-f", "--file", "--files")
    words = command.operands[(command.program == "git") + (not has_no_pattern) :]
    if command.program == "git":
        return _of_git(command, words)
    is_grep = command.program not in ("rg", "ag", "ack")
    if is_grep:
        recursive = ("-r", "-R", "--recursive", "--dereference-recursive")
        if not has(*recursive) and "recurse" not in values("-d", "--directories"):
            return None
        return Reach(
            _roots(command, words),
            only=values("--include"),
            excluded=values("--exclude", "--exclude-dir"),
            follows_links=has("-R", "-S", "--dereference-recursive"),
        )
    has_input = command.piped_from or any("<" in each.operator for each in command.redirections)
    if has_input and not words:
        return None
    if command.program == "ack":
        return Reach(_roots(command, words), excluded=values("--ignore-dir"))
    level = sum(flag.name in ("-u", "--unrestricted") for flag in command.flags)
    level *= 2 if command.program == "ag" else 1
    globs = [each for glob in values("-g", "--glob", "--iglob") for each in _alternatives(glob)]
    kinds = [_globs_of_type(each) for each in values("-t", "--type")]
    reads_ignored = level > 0 or has("--no-ignore", "--no-ignore-vcs", "--skip-vcs-ignores")
    reads_ignored = reads_ignored or (command.program == "ag" and has("-U", "-a"))
    return Reach(
        _roots(command, words),
        skips_hidden=level < 2 and not has("--hidden", "-."),
        skips="nothing" if reads_ignored else "ignored",
        only=[each for each in globs if each[:1] != "!"]
        or [glob for each in kinds for glob in each],
        only_wins=any(each[:1] != "!" for each in globs),
        excluded=[each[1:] for each in globs if each[:1] == "!"] + values("--ignore"),
        depth=_number(values("-d", "--max-depth", "--depth")),
        follows_links=has("-L", "--follow"),
    )


def _of_git(command: Command, words: Sequence[str]) -> Reach:
    excluded = [found[1] for each in words if (found := re.fullmatch(GIT_EXCLUSION, each))]
    only = [each for each in words if has_glob(each) and each[:1] != ":"]
    roots = [each for each in words if each[:1] != ":" and disk.exists(path_of(each, command))]
    reach = Reach(_roots(command, roots), skips="untracked", only=only, excluded=excluded)
    lists_others = command.operands[0] == "ls-files" and command.has_flag("-o", "--others")
    if not lists_others and not command.has_flag("--untracked", "--no-index"):
        return reach
    ignores = command.has_flag("--untracked", "--exclude-standard")
    ignores = ignores and not command.has_flag("--no-exclude-standard")
    return reach._replace(skips="ignored" if ignores else "nothing")


def _of_supplier(command: Command, line: Line) -> Reach | None:
    """The files that `find -exec`, `xargs` or a substitution hands to the command."""
    for wrapper in line.wrappers(command):
        source: Command | None = (
            wrapper.piped_from if wrapper.program in ("xargs", "parallel") else wrapper
        )
        while source and source.piped_from and source.program in filters.PRINTERS:
            source = source.piped_from
        if source and (reach := _of_lister(source)):
            return reach
    for substitution in line.substitutions:
        is_given = any(substitution.text == word for word in command.operands)
        if is_given and substitution.commands:
            return _of_lister(substitution.commands[0]._replace(folder=command.folder))
    return None


def _of_lister(command: Command) -> Reach | None:
    if command.program in ("find", "gfind"):
        return _of_find(command)
    if command.program in ("fd", "fdfind"):
        return _of_fd(command)
    if command.runs("git", "ls-files"):
        return _of_git(command, command.operands[1:])
    if command.program in ("echo", "printf", "ls"):
        roots = [path_of(each, command) for each in command.operands]
        return Reach(roots, depth=0) if roots else None
    return _of_grep(command) if greps.is_grep(command) else None


def _of_fd(command: Command) -> Reach:
    has, names = command.has_flag, command.operands[:1]
    only = [f"*.{each}" for each in command.flag_values("-e", "--extension")]
    only = only or ["*" + re.sub(r"[^\w.*-]", "", each) + "*" for each in names if each != "."]
    folders = [each for each in command.operands[1:] if disk.is_folder(path_of(each, command))]
    reads_all = has("-u", "--unrestricted")
    return Reach(
        _roots(command, folders),
        skips_hidden=not reads_all and not has("-H", "--hidden"),
        skips="nothing" if reads_all or has("-I", "--no-ignore") else "ignored",
        only=only,
        only_wins=False,
        excluded=command.flag_values("-E", "--exclude"),
    )


def _of_find(command: Command) -> Reach:
    args = command.args
    end = next((at for at, word in enumerate(args) if word in ("-exec", "-execdir")), len(args))
    only: list[str] = []
    excluded: list[str] = []
    for at, word in enumerate(args[: end - 1]):
        if word in ("-name", "-iname", "-path", "-ipath", "-wholename"):
            is_left_out = args[at - 1] in ("!", "-not") or "-prune" in args[at + 2 : end]
            (excluded if is_left_out else only).append(args[at + 1])
    return Reach(
        _roots(command, [each for each in command.operands if each not in ("(", ")", "!")]),
        only=only,
        excluded=excluded,
        depth=_number(command.flag_values("-maxdepth")),
    )


def _roots(command: Command, words: Sequence[str]) -> list[str]:
    return [path_of(each, command) for each in words or ["."]]


def _number(values: list[str]) -> int:
    return int(values[-1]) if values and re.fullmatch("[0-9]{1,3}", values[-1]) else 1000


def _alternatives(glob: str) -> Iterator[str]:
    """`*.{js,ts}` gives `*.js` and `*.ts`."""
    start, _, rest = glob.partition("{")
    choices, _, end = rest.partition("}")
    return (start + each + end for each in choices.split(","))

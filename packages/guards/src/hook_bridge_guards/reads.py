"""The `reads` guard: skips the prompt for a call that provably only reads the project."""

import os
import re
from collections.abc import Iterable

from hook_bridge import (
    Allow,
    Command,
    PermissionRequestContext,
    SearchTool,
    ShellTool,
    ToolBeforeContext,
    allow,
    hook,
)
from hook_bridge_guards import secrets
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.guard import Guard
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import greps, searches, walks
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.targets import checkouts, disk, paths
from hook_bridge_guards.targets.disk import MAX_MATCHES, expand
from hook_bridge_guards.targets.names import word_set
from hook_bridge_guards.targets.places import has_glob, is_within

# Other readers, such as `env`, `ps` and `docker logs`, show more than the project.
_PROGRAMS = word_set(
    "[ awk basename cat cd cmp column comm cut diff dirname du echo egrep false fgrep file find "
    "grep head jq ls md5sum nl od paste printf pwd rg sed sha1sum sha256sum shasum sort stat tac "
    "tail test tr tree true uniq wc"
)
# Each takes a file only as `paths` lists it. `_is_plain` refuses the drives that hold no files.
_CMDLETS = word_set(
    "convertfrom-json format-list format-table get-childitem get-content get-item get-location "
    "measure-object out-string resolve-path select-object select-string set-location sort-object "
    "test-path write-output"
)
_TAKE_PIPED_PATHS = word_set(
    "get-childitem get-content get-item resolve-path set-location test-path"
)
_GIT_NAMES = word_set(
    "branch check-ignore describe ls-files ls-tree merge-base rev-list rev-parse shortlog status "
    "tag"
)
_GIT_CONTENTS = frozenset({"blame", "diff", "grep", "log", "show"})
# These follow symlinks, or take the names of files from somewhere that we do not see.
_LEAD_ELSEWHERE = (
    "--follow -follow --dereference-recursive --dereference --files0-from -files0-from"
)
_OWN_FLAGS = {
    "awk": "-f --file",
    "diff": "-r --recursive",
    "du": "-L",
    "file": "-f --files-from -m",
    "find": "-L",
    "git": "--no-index --untracked --git-dir --work-tree -c --contents --recurse-submodules -O",
    "jq": "-f --from-file -L --rawfile --slurpfile",
    "ls": "-L",
    "rg": "-L",
    "sed": "-f --file",
    "tree": "-l --fromfile",
    **dict.fromkeys(("grep", "egrep", "fgrep"), "-R -S"),
    **dict.fromkeys(("md5sum", "sha1sum", "sha256sum", "shasum"), "-c --check"),
}
_READS_MORE = {
    "awk": Regex(r"ENVIRON|getline|ARGV|@"),
    "jq": Regex(r"\b(?:env|ENV|import|include)\b"),
    "git": Regex(r"\A[\da-f]{4,40}:|\A:/|\A--textconv"),
}
# `link/..` is not where it seems to be, and some shells match `..` with `.*`.
_CLIMBS = Regex(r"(?<!\.\.)(?<!\A\.)/\.\.(?:/|\Z)|(?:\A|/)\.\.?[*?\[]")
_ODD_GLOB = Regex(r"\[[!^:]|\(|\*\*")  # Python reads these in another way than a shell


@hook
def approve_reads(ctx: ToolBeforeContext | PermissionRequestContext) -> list[Allow]:
    paths.judge_from(ctx)
    tool, project = ctx.tool, _Project(ctx)
    if tool.kind == "shell":
        is_proven = project.only_reads(tool)
    elif tool.kind == "search":
        is_proven = project.only_searches(tool)
    else:
        is_proven = tool.kind == "file_read" and project.is_open(tool.paths)
    return [allow()] if is_proven else []


class _Project:
    def __init__(self, ctx: ToolBeforeContext | PermissionRequestContext) -> None:
        self._root = paths.resolved(ctx.project_dir)
        self._files = SecretFiles(ctx.project_dir, ctx.options)

    def is_open(self, named: Iterable[str]) -> bool:
        """Whether each path, and all that it may stand for, is in the project and is no secret."""
        for path in named:
            found = expand(path) if has_glob(path) else []
            if (
                "\0" in path
                or len(found) >= MAX_MATCHES
                or (has_glob(path) and _ODD_GLOB.search(path))
            ):
                return False
            if not all(map(self._is_inside, (path, *found))) or self._files.is_secret(path):
                return False
        return True

    def only_searches(self, tool: SearchTool) -> bool:
        glob = tool.glob or ""
        if ".." in glob or re.match(r"[/\\~$%]|.:", glob) or not self.is_open(tool.paths[:1]):
            return False
        folders = [os.path.dirname(each).partition("**")[0] for each in tool.paths[1:]]
        return self.is_open(folders) and (
            tool.pattern is None or self._misses_secrets(searches.of_tool(tool))
        )

    def only_reads(self, tool: ShellTool) -> bool:
        if not tool.is_read_only or not tool.commands or not all(map(_is_plain, tool.commands)):
            return False
        if not self.is_open([*tool.paths, *(each.folder or "/" for each in tool.commands)]):
            return False
        line = Line(tool)
        for command in tool.commands:
            reach = searches.of_command(command, line)
            if reach and not self._misses_secrets(reach):
                return False
            if command.program == "git" and not self._is_safe_for_git(command):
                return False
            if command.program == "diff" and any(map(disk.is_folder, command.paths)):
                return False
        return True

    def _is_inside(self, path: str) -> bool:
        return is_within(paths.resolved(path), self._root)

    def _misses_secrets(self, reach: searches.Reach) -> bool:
        found = reach.secret_files(self._files)
        is_aimed = any(
            self._files.is_secret(f"{self._root}/{each}", is_remote=True) for each in reach.only
        )
        return found.is_complete and not found.paths and not is_aimed

    def _is_safe_for_git(self, command: Command) -> bool:
        """Git shows the files of its whole repository, a secret one too if it is tracked."""
        root = checkouts.root_of(command.folder or "/")
        if command.operands[0] in _GIT_NAMES and not command.has_flag("-v", "--verbose"):
            return True
        if command.operands[0] == "log" and not any(map(_SHOWS_PATCH.match, command.args)):
            return True
        if root is None:
            return True
        found = walks.walk(root, self._files)
        tracked = filter(checkouts.is_tracked, found.paths)
        return (
            self._is_inside(root)
            and found.is_complete
            and not any(map(self._files.is_secret, tracked))
        )


_SHOWS_PATCH = Regex(
    r"-[a-z]*[puULcmW]|--(?:patch|unified|cc|word-diff|color-words|diff-merges|dd|function|remerge|binary)"
)


def _is_plain(command: Command) -> bool:
    """Whether the command's `paths` and its search are all that it reads."""
    program = command.program or ""
    verb = "".join(command.operands[:1])
    is_listed = program in _PROGRAMS or (program == "git" and verb in _GIT_NAMES | _GIT_CONTENTS)
    if program in _CMDLETS:
        return _is_plain_cmdlet(command)
    flags = f"{_LEAD_ELSEWHERE} {_OWN_FLAGS.get(program, '')}".split()
    if program == "git":
        flags.remove("--follow")  # it follows renames
    if not is_listed or not command.is_literal or command.env or command.has_flag(*flags):
        return False
    if program in _READS_MORE and any(map(_READS_MORE[program].search, command.args)):
        return False
    if command.stdin and "$" in command.stdin:
        return False
    texts = greps.patterns_of(command) if greps.is_grep(command) else []
    words = [*command.args, *(each.target for each in command.redirections)]
    return not any(
        _CLIMBS.search(word) for word in words if word not in texts or words.count(word) > 1
    )


def _is_plain_cmdlet(command: Command) -> bool:
    texts = command.flag_values("-Pattern")
    words = [each for each in command.args if each not in texts or command.args.count(each) > 1]
    # A drive such as `Env:`, a script block, or a link that is followed.
    if any(re.search(r"\w\w:|::|[{}]", each) for each in words) or command.has_flag(
        "-FollowSymlink"
    ):
        return False
    if command.piped_from and command.program in _TAKE_PIPED_PATHS:
        return False
    is_fed_files = any(each.program in ("get-item", "get-childitem") for each in upstream(command))
    if command.program == "select-string" and is_fed_files:
        return False
    return command.is_literal


GUARD = Guard(
    "reads",
    "Skips the prompt for a call that provably only reads the project, and none of its secrets",
    (approve_reads,),
    options={
        name: option._replace(meaning=f"{option.meaning}. Repeat here what `secrets` has")
        for name, option in secrets.GUARD.options.items()
    },
)

"""Adds to what the SDK says of a command that gets its files from a listing, such as `find`'s."""

import re
from collections.abc import Sequence
from itertools import takewhile

from hook_bridge import Command, ShellTool, absolute_path
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths

_LISTERS = frozenset({"find", "gfind", "fd", "fdfind", "ls"})
_FEEDERS = _LISTERS - {"ls"} | {"xargs", "parallel"}
_MAX_WORDS = 100
_FILTERS = frozenset({"grep", "egrep", "rg", "head", "tail", "awk", "fzf"})
_NARROWING_TESTS = ("-empty", "-regex", "-iregex", "-size", "-xtype", "-lname", "-inum", "-perm")
_TEST_OF_A_NAME = (
    r"(?i)\b(name|extension) -[ci]?(?:eq|like|in) @?\(?((?:['\"]?[\w.*?$-]++['\"]?(?:, ?)?+)++)"
)
_KEEPS_ONLY_SOME = (
    r"(?i)-[ci]?(eq|like|in|match|contains|[gl][te]|first|last|skip)\b"
    r"|(-not |!)\((get-c|gci|ls|dir)"
)
_WHOLLY_COMPUTED = Regex(r"\$\{?\w+\}?|\$\(.*\)|`.*`", re.DOTALL)


def is_fed(command: Command, before: Sequence[Command]) -> bool:
    """Whether the command acts on what a listing finds: by `-exec`, `xargs`, `$(...)` or a loop."""
    if command.program in ("find", "gfind") or _feeder(command, before) is not None:
        return True
    if _is_in_a_fed_line(command, before):
        return True
    is_computed = any(_WHOLLY_COMPUTED.fullmatch(each) for each in command.operands)
    return is_computed and _last_lister(before) is not None


def spelt_out(command: Command, before: Sequence[Command]) -> Command | None:
    """The command with the words that `xargs` would add, from `echo` or from `git ls-files`."""
    feeder = _feeder(command, before)
    if feeder is None or command.program is None:
        return None
    source = feeder.piped_from
    if source is not None and source.args in (("ls-files",), ("ls-files", "-z")):
        files = ["*"]
    elif not (files := (feeder.stdin or "").split()[:_MAX_WORDS]):
        return None
    words = [command.program, *(each for each in command.args if each != "{}"), *files]
    # Only `~`, variables and globs stay live.
    line = " ".join(re.sub(r"([^\w/~$*?.-])", r"\\\1", each) or "''" for each in words)
    return next(iter(ShellTool(command=line, cwd=command.folder or "/$PWD").commands), None)


def _feeder(command: Command, before: Sequence[Command]) -> Command | None:
    feeders = (each for each in reversed(before[-3:]) if each.program in _FEEDERS)
    name = command.program or ""
    return next((each for each in feeders if name in map(paths.name_of, each.args)), None)


def _is_in_a_fed_line(command: Command, before: Sequence[Command]) -> bool:
    """As in `xargs sh -c 'a; rm "$@"'`. An `rm` beyond those that the line has comes after it."""
    seen = 0
    for each in reversed(before):
        if each.program in _FEEDERS:
            lines = " ".join(word for word in each.args if " " in word)
            return seen < re.findall(r"[\w.-]+", lines).count(command.program)
        seen += each.program == command.program
    return False


def also_removed(command: Command) -> set[str]:
    """The paths that an `rm` spells out beside those of a listing, as in `rm -rf $found .`."""
    plain = (each for each in command.operands if set(each).isdisjoint("$`{"))
    is_known = command.program == "rm" and command.folder
    return {absolute_path(each, command.folder or "") for each in plain} if is_known else set()


def renames(command: Command) -> bool:
    """Whether the new name is made of the old, as in `mv "$f" "${f// /_}"`, so the file stays."""
    if not (command.runs("mv") or command.runs("git", "mv")) or len(command.operands) < 2:
        return False
    old, new = command.operands[-2:]
    name = re.fullmatch(r"\$\{?(\w+)\}?", old)
    return bool(name and re.match(rf"\$\{{{name[1]}[%/,^]|\$\(.*\$\{{?{name[1]}\b", new))


def picks_only_some(commands: Sequence[Command]) -> bool:
    """Whether the last listing among these commands is narrowed by more than a glob can say."""
    lister = _last_lister(commands)
    after = commands[commands.index(lister) + 1 :] if lister else commands
    if any(each.program in _FILTERS and not each.has_flag("-v") for each in after):
        return True
    if lister is None or lister.program == "ls":
        return False
    if lister.program in ("fd", "fdfind"):
        return "".join(lister.operands[:1]) not in ("", ".")
    args = lister.args
    is_by_path = any(
        test == "-path" and before not in ("!", "-not") and after != "-prune"
        for before, test, after in zip(("", *args), args, (*args[2:], "", ""), strict=False)
    )
    return is_by_path or lister.has_flag(*_NARROWING_TESTS) or "l" in lister.flag_values("-type")


def _last_lister(commands: Sequence[Command]) -> Command | None:
    return next((each for each in reversed(commands) if each.program in _LISTERS), None)


def names_picked(commands: Sequence[Command]) -> list[str] | None:
    """The globs of the names that PowerShell's filters keep of the last listing.

    Empty if they pick by something else, such as age. None if they keep all, or all but a few.
    """
    piped = {each.piped_from for each in commands}  # a listing inside a test starts no pipe
    after = takewhile(lambda e: e.program != "get-childitem" or e not in piped, reversed(commands))
    tests = " ".join(
        " ".join(each.args)
        for each in after
        if each.program in ("where-object", "select-object", "select-string")
    )
    names = [
        "*" * (field.lower() == "extension") + name
        for field, values in re.findall(_TEST_OF_A_NAME, tests)
        for name in re.findall(r"[\w.*?$-]+", values)
    ]
    if re.search(_KEEPS_ONLY_SOME, tests):
        return [] if " -and " in tests.lower() else names
    return None

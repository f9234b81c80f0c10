"""Describes, as globs, the files that `find` and its like would come upon."""

from collections.abc import Sequence
from itertools import pairwise

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.paths import below
from hook_bridge.shell_analysis.table import names

_MAX_PATTERNS = 16
_LEADING_FLAGS = frozenset({"-H", "-L", "-P", "-E", "-X", "-d", "-s", "-x", "--"})
_ACTIONS = frozenset({"-delete", "-print", "-print0", *names.FIND_ACTIONS})
_SELECT_NOTHING = frozenset({"-depth", "-xdev", "-mount", "-follow", *_ACTIONS})
_NOT = ("!", "-not")


def by_find(args: Sequence[str], *, may_be_whole: bool = True) -> list[str]:
    """`src/**/*.pyc` for `find src -name '*.pyc'`, and `src` itself where nothing is tested."""
    first = next((at for at, each in enumerate(args) if each not in _LEADING_FLAGS), len(args))
    end = first
    while end < len(args) and args[end][:1] != "-" and args[end] not in ("(", "!"):
        end += 1
    starts, tests = list(args[first:end]) or ["."], _without_commands(args[end:])
    branches = _branches(tests)
    if may_be_whole and any(_SELECT_NOTHING.issuperset(each) for each in branches):
        return starts
    pairs = set(pairwise(tests))
    is_flat = ("-maxdepth", "1") in pairs
    patterns = list(dict.fromkeys(_pattern(each, is_flat) for each in branches))
    if len(patterns) > _MAX_PATTERNS or any((each, "(") in pairs for each in _NOT):
        patterns = ["**"]
    return [below(start, each) for start in starts for each in patterns]


def by_fd(call: Call) -> list[str]:
    patterns = [f"**/*.{each}" for each in call.values("-e", "--extension")]
    if not 0 < len(patterns) <= _MAX_PATTERNS:
        patterns = ["**"]
    return [below(start, each) for start in call.operands[1:] or ["."] for each in patterns]


def _without_commands(args: Sequence[str]) -> list[str]:
    tests, is_inside = [], False
    for before, word in zip(["", *args], args, strict=False):
        if not is_inside:
            tests.append(word)
            is_inside = word in names.FIND_ACTIONS and before not in names.FIND_VALUES
        elif word == ";" or (word == "+" and before == "{}"):
            is_inside = False
    return tests


def _branches(tests: list[str]) -> list[list[str]]:
    """The tests before the action in each alternative, without those that only prune."""
    branches: list[list[str]] = [[]]
    kept, has_acted = 0, False
    for word in tests:
        if word in ("-o", "-or", ","):
            if has_acted:
                kept = len(branches)
            elif branches[-1][-1:] == ["-prune"]:
                del branches[kept:]
            branches.append([])
            has_acted = False
        elif word in _ACTIONS:
            has_acted |= word not in ("-print", "-print0")
        elif not has_acted:
            branches[-1].append(word)
    return branches


def _pattern(tests: list[str], is_flat: bool) -> str:
    given = {
        flag: value
        for before, flag, value in zip(["", *tests], tests, tests[1:], strict=False)
        if before not in _NOT
    }
    name = given.get("-name") or given.get("-iname")
    path = given.get("-path") or given.get("-ipath") or ""
    if path.startswith("*/") and not name:
        return f"*{path}"
    if is_flat:
        return name or "*"
    return f"**/{name}" if name else "**"

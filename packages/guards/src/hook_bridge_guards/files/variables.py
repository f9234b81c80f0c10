"""Deals with a path that starts with a variable, which the analysis writes as `/$NAME/...`."""

import os
import re
from functools import lru_cache

from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths, places

_START = Regex(
    r"(?s)/[$%](?i:env:)?(?:(\w+)%?|\{(?i:env:)?(\w+)(?:\[@\]|%/)?(:?[-?=][^}]*)?\})(/.*|)"
)
_ABSOLUTE = Regex(r"/|[A-Za-z]:[\\/]")
_USUAL = {
    **dict.fromkeys(("TMPDIR", "TMP", "TEMP", "RUNNER_TEMP"), "/tmp"),
    "XDG_CACHE_HOME": "~/.cache",
    "XDG_CONFIG_HOME": "~/.config",
    "XDG_DATA_HOME": "~/.local/share",
    "XDG_STATE_HOME": "~/.local/state",
    "HOME": "~",
}
_CHECK = Regex(
    r"""\bset -\w{0,9}u|nounset|-[nzd] "?\$\{?(\w+)|\{(\w++):\?|\b(?:for|read(?: -r)?) (\w+)"""
    r"""|\b(\w++)="?[\w/.~]"""
    r"""|(?i:set-strictmode|(?:\$|\$env:)(\w++)(?: = | in )|defined (\w+)"""
    r"""|(?:(?:if|orempty|orwhitespace) ?\((?:-not |!)?|test-path "?)\$(?:env:)?(\w+))"""
)
_FUNCTION = Regex(r"\b(\w++) ?\(\) ?\{")
_TOP_LEVEL = "$(git rev-parse --show-toplevel)"
_HOLDS_THE_ROOT = r"\$%s ?= ?\$?\(?git rev-parse --show-toplevel\)?\s*(;|\n)"
_ABOVE = Regex(r'/\$\((dirname "?\$(PWD|\(pwd\))"?|(realpath|readlink -f) \.\.|cd \.\. && pwd)\)')
_HOMES = Regex(r"^/(home|Users)/(\$USER|\$\{USER\}|\$\(whoami\))(?=/|$)")


def readings(change: Change, line: str, project: str) -> list[str]:
    """The path with each value that its first variable can have. Empty if that is unknown."""
    start = _START.fullmatch(change.path)
    if (
        start
        and "--show-toplevel" in line
        and re.search(_HOLDS_THE_ROOT % (start[1] or start[2]), line)
    ):
        return [project + start[4]]
    if start and (values := _written_paths(start[1] or start[2], line)):
        return [paths.located(each + start[4], None) for each in values]
    return [path] if (path := _filled_in(change, line, project)) else []


@lru_cache(maxsize=16)
def _written_paths(name: str, line: str) -> list[str]:
    """The absolute paths that the line spells out for a variable which the SDK leaves unknown.

    That is one in an array, in a function, or in a line that uses `source`.
    """
    if loop := re.search(rf'\bfor {name} in "?\$\{{(\w+)\[@\]', line):
        name = loop[1]
    if name == "1":
        functions = "|".join(_FUNCTION.findall(line)[:8])
        call = rf"(?m)(?:^|[;&] *+)(?:{functions}) ([^\s;&|(]++)"
        words = re.findall(call, line) if functions else []
    else:
        values = re.findall(rf"(?<![\w-]){name}=(\([^()]{{0,2000}}\)|[^\s;&|]*+)", line)
        is_reset = re.search(rf"\b(for|read(?: -r)?) {name}\b", line)
        words = values[0].strip("()").split() if len(values) == 1 and not is_reset else []
    found = (paths.at_home(re.sub("[\"']", "", each).replace("$HOME", "~")) for each in words[:64])
    return [each for each in found if _ABSOLUTE.match(each) and each.isprintable()]


def _filled_in(change: Change, line: str, project: str) -> str | None:
    """The path, with its first variable as the environment has it."""
    path, folder = change.path, change.command and change.command.folder
    if folder and (above := _ABOVE.match(path)):
        return paths.parent(folder) + path[above.end() :]
    if not path.startswith(("/$", "/`")):
        return _HOMES.sub(lambda _: paths.home(), path)
    if path.startswith(f"/{_TOP_LEVEL}"):
        return project + path[len(_TOP_LEVEL) + 1 :]
    start = _START.fullmatch(path)
    if not start or (name := start[1] or start[2]) in _assigned(line):
        return None
    default = (start[3] or "").lstrip(":")
    value = os.environ.get(name) or _USUAL.get(name) or (default[1:] if default[:1] == "-" else "")
    value = paths.at_home(value.replace("$HOME", "~"))
    return paths.located(value + start[4], None) if _ABSOLUTE.match(value) else None


def risky_name(change: Change, line: str) -> str | None:
    """The variable that would turn the delete on the system's own folders, were it empty."""
    start = _START.fullmatch(change.path)
    if not start or start[3] or change.action != "delete":
        return None
    name, rest = start[1] or start[2], start[4]
    is_bare = not rest and not change.follows_a_link  # no slash comes after the variable
    tree = places.without_stars(rest or "/")
    if is_bare or tree.count("/") > 1 or not (places.is_system(tree) or tree.startswith("/$")):
        return None
    is_set = os.environ.get(name) and name not in _assigned(line) and not change.is_remote
    safe = _never_empty(line)
    return None if is_set or name in safe or "" in safe else name


@lru_cache(maxsize=1)
def _assigned(line: str) -> frozenset[str]:
    return frozenset(re.findall(r"\b(\w++)(?:=| = )", line))


@lru_cache(maxsize=1)
def _never_empty(line: str) -> frozenset[str]:
    """The variables that the line gives a value or tests. An empty name stands for all."""
    return frozenset(map("".join, _CHECK.findall(line))) | {"_", "HOME", "PWD", "PSScriptRoot"}

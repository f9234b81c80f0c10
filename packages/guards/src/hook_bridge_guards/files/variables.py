"""Deals with a path that starts with a variable, which the analysis writes as `/$NAME/...`."""

import os
import re
from functools import lru_cache

from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.targets import places

_START = re.compile(r"/\$(?:(\w+)|\{(\w+)(:?[-?=][^}]*)?\})(/.*|)", re.DOTALL)
_USUAL = {
    **dict.fromkeys(("TMPDIR", "TMP", "TEMP", "RUNNER_TEMP"), "/tmp"),
    "XDG_CACHE_HOME": "~/.cache",
    "XDG_CONFIG_HOME": "~/.config",
    "XDG_DATA_HOME": "~/.local/share",
    "XDG_STATE_HOME": "~/.local/state",
    "HOME": "~",
}
_CHECK = re.compile(
    r"""\bset -\w{0,9}u|nounset|-[nzd] "?\$\{?(\w+)|\{(\w++):\?|\b(?:for|read(?: -r)?) (\w+)"""
    r"""|\b(\w++)="?[\w/.~]"""
)
_TOP_LEVEL = "$(git rev-parse --show-toplevel)"
_ABOVE = re.compile(
    r'/\$\((dirname "?\$(PWD|\(pwd\))"?|(realpath|readlink -f) \.\.|cd \.\. && pwd)\)'
)
_HOMES = re.compile(r"^/(home|Users)/(\$USER|\$\{USER\}|\$\(whoami\))(?=/|$)")


def filled_in(change: Change, line: str, project: str) -> str | None:
    """The path, with its first variable as the environment has it. None if that is unknown."""
    path, folder = change.path, change.command and change.command.folder
    if folder and (above := _ABOVE.match(path)):
        return os.path.dirname(folder) + path[above.end() :]
    if not path.startswith(("/$", "/`")):
        return _HOMES.sub(lambda _: places.home(), path)
    if path.startswith(f"/{_TOP_LEVEL}"):
        return project + path[len(_TOP_LEVEL) + 1 :]
    start = _START.fullmatch(path)
    if not start or (name := start[1] or start[2]) in _assigned(line):
        return None
    default = (start[3] or "").lstrip(":")
    value = os.environ.get(name) or _USUAL.get(name) or (default[1:] if default[:1] == "-" else "")
    value = os.path.expanduser(value.replace("$HOME", "~"))
    return os.path.normpath(value + start[4]) if value.startswith("/") else None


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
    return frozenset(re.findall(r"\b(\w++)=", line))


@lru_cache(maxsize=1)
def _never_empty(line: str) -> frozenset[str]:
    """The variables that the line gives a value or tests. An empty name stands for all."""
    return frozenset(map("".join, _CHECK.findall(line))) | {"_", "HOME", "PWD"}

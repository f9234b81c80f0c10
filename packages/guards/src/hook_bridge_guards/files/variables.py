"""Deals with a path that starts with a variable, which the analysis writes as `/$NAME/...`."""

import os
import re

from hook_bridge_guards import places
from hook_bridge_guards.changes import Change

_START = re.compile(r"/\$(?:(\w+)|\{(\w+)(:?[-?=][^}]*)?\})(/.*|)", re.DOTALL)
_USUAL = {
    **dict.fromkeys(("TMPDIR", "TMP", "TEMP", "RUNNER_TEMP"), "/tmp"),
    "XDG_CACHE_HOME": "~/.cache",
    "XDG_CONFIG_HOME": "~/.config",
    "XDG_DATA_HOME": "~/.local/share",
    "XDG_STATE_HOME": "~/.local/state",
    "HOME": "~",
}
_TOP_LEVEL = "$(git rev-parse --show-toplevel)"
_HOMES = re.compile(r"^/(home|Users)/(\$USER|\$\{USER\}|\$\(whoami\))(?=/|$)")


def filled_in(path: str, line: str, project: str) -> str | None:
    """The path, with its first variable as the environment has it. None if that is unknown."""
    if not path.startswith(("/$", "/`")):
        return _HOMES.sub(lambda _: places.home(), path)
    if path.startswith(f"/{_TOP_LEVEL}"):
        return project + path[len(_TOP_LEVEL) + 1 :]
    start = _START.fullmatch(path)
    if not start or f"{(name := start[1] or start[2])}=" in line:
        return None
    default = (start[3] or "").lstrip(":")
    value = os.environ.get(name) or _USUAL.get(name) or (default[1:] if default[:1] == "-" else "")
    value = os.path.expanduser(value.replace("$HOME", "~"))
    return os.path.normpath(value + start[4]) if value.startswith("/") else None


def risky_name(change: Change, line: str) -> str | None:
    """The variable that would turn the delete on the system's own folders, were it empty."""
    start = _START.fullmatch(change.path)
    if not start or start[3] or change.action != "delete" or change.command is None:
        return None
    name, rest = start[1] or start[2], start[4]
    is_bare = not rest and not any(each.endswith("/") for each in change.command.operands)
    tree = places.without_stars(rest or "/")
    if is_bare or tree.count("/") > 1 or not (places.is_system(tree) or tree.startswith("/$")):
        return None
    is_checked = re.search(
        rf"\bset -\w*u|nounset|-[nzd] \"?\$\{{?{name}\b|\{{{name}:\?|\b(for|read( -r)?) {name}\b"
        rf"|\b{name}=\"?[\w/.~]",
        line,
    )
    is_set = os.environ.get(name) and f"{name}=" not in line and not change.is_remote
    return None if is_checked or is_set or name in ("_", "HOME", "PWD") else name

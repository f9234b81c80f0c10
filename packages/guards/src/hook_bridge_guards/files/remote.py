"""Judges a change on another machine, where there is no project and no disk to look at."""

import os

from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import places
from hook_bridge_guards.targets.names import looks_like_build_output

SYSTEM_FILES = Regex(r"/(etc|boot|s?bin|lib|usr/(s?bin|lib))/|.*/\.ssh/")
_DATA = Regex(r"/var/lib/|.*(/backups?/|\.(db|sqlite3?|sql|dump|rdb)(\.gz)?$|/\.env$)")
_REMADE_BY_A_BUILD = Regex(
    r"(/\$PWD|/app|/usr/src/app)/(public/(assets|packs)|vendor|logs?|staticfiles|_build|deps)(/|$)"
)


def finding(change: Change) -> str | None:
    path = change.path
    if path.startswith("/$") and not path.startswith(("/$HOME", "/$PWD")):
        return None
    if (
        places.is_temporary(path)
        or places.is_cache(path)
        or looks_like_build_output(path.removeprefix("/tmp"))
    ):
        return None
    if _REMADE_BY_A_BUILD.match(path):
        return None
    is_precious = SYSTEM_FILES.match(path) or _DATA.match(path)
    if change.action == "delete":
        is_a_file = os.path.splitext(path)[1] or not change.is_recursive
        if is_precious or "*" in path or not is_a_file:
            return f"This deletes {places.shown(path)} on another machine."
    elif change.action == "move":
        if is_precious or (places.is_system(path) and path.count("/") < 3):
            return f"This moves away {places.shown(path)} on another machine."
    elif change.action != "append" and (
        SYSTEM_FILES.match(path) or (is_precious and change.text == "")
    ):
        return f"This overwrites {places.shown(path)} on another machine."
    return None

"""Judges a change on another machine, where there is no project and no disk to look at."""

import os
import re

from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.files import rules
from hook_bridge_guards.targets import places
from hook_bridge_guards.targets.names import looks_like_build_output

_SETTINGS = re.compile(r"/(etc|boot|s?bin|lib|usr/(s?bin|lib))/|.*/\.ssh/")
_DATA = re.compile(r"/var/lib/|.*(/backups?/|\.(db|sqlite3?|sql|dump|rdb)(\.gz)?$|/\.env$)")
_REMADE_BY_A_BUILD = re.compile(
    r"(/\$PWD|/app|/usr/src/app)/(public/(assets|packs)|vendor|logs?|staticfiles|_build|deps)(/|$)"
)
_ELSEWHERE = re.compile(r"[\w.@$-]+:(?!//)(.*)")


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
    is_precious = _SETTINGS.match(path) or _DATA.match(path)
    if change.action == "delete":
        is_a_file = os.path.splitext(path)[1] or not change.is_recursive
        if is_precious or "*" in path or not is_a_file:
            return f"This deletes {places.shown(path)} on another machine."
    elif change.action == "move":
        if is_precious or (places.is_system(path) and path.count("/") < 3):
            return f"This moves away {places.shown(path)} on another machine."
    elif change.action != "append" and (
        _SETTINGS.match(path) or (is_precious and change.text == "")
    ):
        return f"This overwrites {places.shown(path)} on another machine."
    return None


def _mirrors_to_a_host(run: Run) -> bool:
    target = _ELSEWHERE.fullmatch("".join(run.command.operands[-1:]))
    deletes = any(flag.name.startswith("--del") for flag in run.command.flags)
    return bool(deletes and target and not places.is_temporary(os.path.normpath(target[1])))


def _replaces_settings(run: Run) -> bool:
    target = _ELSEWHERE.fullmatch("".join(run.command.operands[-1:]))
    return bool(target and _SETTINGS.match(target[1]))


def _removes_by_ansible(run: Run) -> bool:
    text = " ".join(run.command.args)
    path = re.search(r"\b(?:path|dest)=(\S+)", text)
    is_checked = run.command.has_flag("-C", "--check")
    deletes = path and "state=absent" in text and finding(Change(path[1], "delete"))
    return bool(deletes) and not is_checked


PATTERNS = Patterns(
    {
        rules.REMOTE: [
            Pattern(
                "rsync",
                unless="-n",
                when=_mirrors_to_a_host,
                finding="This deletes what a folder on another machine holds, but for the copies.",
            ),
            Pattern(
                "scp|rsync",
                unless="-n",
                when=_replaces_settings,
                finding="This overwrites the system's files on another machine.",
            ),
            Pattern(
                "ansible",
                when=_removes_by_ansible,
                finding="This deletes files on other machines.",
            ),
        ]
    }
)

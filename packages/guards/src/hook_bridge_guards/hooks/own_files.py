"""Finds the changes that reach the policy, a hook's code, a harness's settings or our own state."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from glob import escape

from hook_bridge import ToolBeforeContext, protected_files
from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.guard import Finding, Rule
from hook_bridge_guards.hooks import imports, rules
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, paths, places

_INSTALLED = Regex(
    r"(?i)/(site-packages/hook_bridge|(bin|tools|venvs)/hook-bridge(/|$)|hook-bridge\.exe$)"
)
_UNKNOWN_START = Regex(r"/[$`][^/]*(?=/)")
_USERS_POLICY = ("config/hook-bridge", "Roaming/hook-bridge")
_VERBS = {"delete": "deletes", "move": "moves away"}


def findings(ctx: ToolBeforeContext, changes: Sequence[Change]) -> Iterator[Finding]:
    project = ctx.project_dir
    guarded = _guarded(project, ctx.options.get("declared", ()), changes)
    for change in changes:
        said = f"This {_VERBS.get(change.action, 'changes')} {places.shown(change.path, project)}"
        if _INSTALLED.search(change.path):
            yield rules.REMOVE, f"{said}."
        for path in _readings(change.path, project):
            for glob in _reached(change, path, guarded, project):
                yield guarded[glob], f"{said}, and so {places.shown(glob, project)}."
    named = [places.known_part(path) for each in changes for path in _readings(each.path, project)]
    if not ctx.tool.touches(*guarded, among=named):
        return
    for rule in dict.fromkeys(guarded.values()):
        globs = [glob for glob, its_rule in guarded.items() if its_rule is rule]
        if hit := next((each for each in named if ctx.tool.touches(*globs, among=[each])), None):
            yield rule, f"This changes {places.shown(hit, project)}."


def _guarded(project: str, declared: Sequence[str], changes: Sequence[Change]) -> dict[str, Rule]:
    """Absolute globs, each with its rule. A folder stands for all that is in it."""
    files = [paths.located(each, project) for each in declared]
    if any(map(_could_reach_a_module, changes)):
        files += imports.modules_of(files)
    guarded = {
        escape(each): rules.POLICY if each.endswith("/agnos.json") else rules.CODE for each in files
    }
    root, home = escape(project), escape(paths.home())
    for pattern in protected_files():
        start = home if pattern.startswith("~/") else root
        glob = (
            pattern
            if paths.is_windows(pattern)
            else posixpath.join(start, pattern.removeprefix("~/"))
        )
        guarded[glob] = _rule_for(pattern)
    return guarded


def _rule_for(pattern: str) -> Rule:
    if pattern in ("agnos.json", ".agnos") or pattern.endswith(_USERS_POLICY):
        return rules.POLICY
    return rules.STATE if pattern.endswith("/hook-bridge") else rules.SETTINGS


def _could_reach_a_module(change: Change) -> bool:
    ending = os.path.splitext(change.path)[1]
    return ending in ("", *imports.MODULE_ENDINGS) or not places.is_exact(change.path)


def _readings(path: str, project: str) -> list[str]:
    """A path that starts with an unknown variable may be in the project, or at home."""
    start = _UNKNOWN_START.match(path)
    return [each + path[start.end() :] for each in (project, paths.home())] if start else [path]


def _reached(change: Change, path: str, guarded: dict[str, Rule], project: str) -> Iterator[str]:
    """What a change reaches without naming it: through a glob, or a folder above it."""
    is_by_git = change.command is not None and change.command.program == "git"
    removes = change.action in ("delete", "move")
    tree, is_deep, name = path.partition("/**/")
    if is_deep and (is_by_git or not removes) and not places.is_exact(name):
        path, removes = tree, False  # a formatter's run or an unpacked archive aims at no file
    if path != change.path and places.without_stars(path) in (project, paths.home()):
        return
    start = places.known_part(path)
    for glob, rule in guarded.items():
        if (
            not glob.lower().startswith(start.lower())
            or (glob == path and places.is_exact(path))
            or places.is_cache(glob)
        ):
            continue
        file = glob.replace("/*/", "/_/").replace("*", "")
        folder = os.path.dirname(file)
        if removes and change.is_recursive:
            is_reached = places.covers(path, file)
        elif path == folder:  # a copy into the harness's folder, which may bring any name
            is_reached = rule is rules.SETTINGS and _may_bring(change, paths.name_of(glob))
        elif path == f"{project}/*" and change.command and change.command.program == "copy-item":
            sources = map(paths.parent, change.command.reads)
            is_reached = any(disk.exists(each + file[len(project) :]) for each in sources)
        else:
            is_reached = places.covers(path, file) and not places.covers(path, folder)
        if is_reached and ((path == folder and not removes) or _is_there(glob, name, project)):
            yield glob


def _is_there(glob: str, searched: str, project: str) -> bool:
    """Where the disk does not tell, a search by a name's ending is taken to mean other files."""
    return any(disk.matching(glob)) if disk.is_folder(project) else not searched.startswith("*.")


def _may_bring(change: Change, name: str) -> bool:
    command = change.command
    if command is None or change.action != "write":
        return False
    pours = command.program in ("tar", "unzip", "rsync") or command.has_flag("-r", "-R", "-a")
    stem = name.partition("*")[0]
    return pours or any(paths.name_of(each).startswith(stem) for each in command.operands)

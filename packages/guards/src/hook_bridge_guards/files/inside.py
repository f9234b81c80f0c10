"""Judges a change inside the project, where only git's data and wholesale deletes matter."""

from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.files import rules
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import places
from hook_bridge_guards.targets.names import is_made_by_tools

# Locks, leftovers, and what git can make again. Hooks are for the git guard to judge.
_SPARE_IN_GIT = Regex(
    r".*\.(lock|sample|log|pid|swp|orig|bak)$|(hooks|info|rebase-(merge|apply)|sequencer|rr-cache"
    r"|lfs/(tmp|cache)|refs/(remotes|original)|filter-repo|modules/[^*]+|worktrees/[^*]+)(/|$)"
    r"|(?!HEAD$)[A-Z_]+$|objects/.*tmp_"
)
_GITS_DATA = Regex(r"(objects|refs|logs|HEAD|index|packed-refs|config|\*)(/|$)")
_MAIN_FOLDERS = ("src", "source", "app", "apps", "packages", "crates", "services", "test", "tests")
_ALL_SOURCES = Regex(r"(src/)?\*\*/\*\.(py|tsx?|jsx|go|rs|java|kt|rb|php|cs|c|cpp|swift|vue)")


def finding(change: Change, path: str, project: str) -> Finding | None:
    """`path` is the change's, with symlinks followed."""
    rest = places.below(path, project) or ""
    if change.action not in ("delete", "move"):
        in_git = places.below(rest, ".git") or ""
        is_data = _GITS_DATA.match(in_git) and not _SPARE_IN_GIT.match(in_git)
        is_a_setting = in_git == "config" and change.action != "write"
        if rest == ".git" or (is_data and not is_a_setting):
            return rules.DESTROY_PROJECT, f"This overwrites git's {places.shown(path, project)}."
        if change.text == "" and rest == "**/*":
            return rules.DESTROY_PROJECT, "This empties every file of the project."
        return None
    verb = "deletes" if change.action == "delete" else "moves"
    if takes_the_project(change, path, project):
        return rules.DESTROY_PROJECT, f"This {verb} the project, or all that is in it."
    if _takes_gits_data(change, path, project):
        return rules.DESTROY_PROJECT, f"This {verb} git's own data, {places.shown(path, project)}."
    is_main = places.without_stars(rest) in _MAIN_FOLDERS and _takes_folders(change, path)
    targets = change.command.writes if change.command else (project,)
    is_lost = verb == "deletes" or not any(places.is_within(each, project) for each in targets)
    if is_lost and (is_main or _ALL_SOURCES.fullmatch(rest)):
        return rules.DELETE_SOURCES, f"This {verb} all of {places.shown(path, project)}."
    return None


def takes_the_project(change: Change, path: str, project: str) -> bool:
    tree = places.without_stars(path)
    if "/**/" in tree or not places.covers(tree, project):
        return False
    is_tidying = change.action == "move" and tree != path  # as in `mv * old/`
    return not is_tidying and (_takes_folders(change, path) or path == f"{project}/*")


def _takes_folders(change: Change, path: str) -> bool:
    return change.is_recursive or "/**/" in path


def _takes_gits_data(change: Change, path: str, project: str) -> bool:
    git = f"{project}/.git"
    if in_git := places.below(path, git):
        return not _SPARE_IN_GIT.match(in_git) and not is_made_by_tools(in_git)
    return path == git or (change.is_recursive and places.covers(path, git))

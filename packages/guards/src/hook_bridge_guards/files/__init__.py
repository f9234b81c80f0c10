"""The `files` guard: keeps deletes and overwrites within the project, and the project whole."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.changes import Change, changes_of
from hook_bridge_guards.calls.commands import command_text, runs_of
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.files import inside, outside, programs, remote, rules, variables
from hook_bridge_guards.guard import Finding, Guard, Option, objections
from hook_bridge_guards.targets import paths, places
from hook_bridge_guards.targets.checkouts import worktree_of

# What git and databases' clients do is for other guards to judge, and compressing loses nothing.
_NOT_OUR_CONCERN = frozenset(
    {"git", "sqlite3", "duckdb", "gzip", "gunzip", "pigz", "bzip2", "bunzip2", "xz", "unxz", "zstd"}
)


@hook
@in_each_dialect
def protect_files(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    return objections(_findings(ctx))


def _findings(ctx: ToolBeforeContext) -> Iterator[Finding]:
    yield from programs.PATTERNS.findings(runs_of(ctx.tool))
    changes = list(filter(_can_lose_files, changes_of(ctx.tool)))
    if not changes:
        return
    project = places.real(ctx.project_dir)
    line = command_text(ctx.tool)
    given = ctx.options.get("alsoInside", ())
    also = [places.real(paths.located(each, project)) for each in given]
    for change in changes:
        if name := variables.risky_name(change, line):
            yield rules.EMPTY_VARIABLE, f"If `{name}` is empty, this deletes from the root folder."
        elif change.is_remote:
            if finding := remote.finding(change):
                yield rules.REMOTE, finding
        else:
            readings = variables.readings(change, line, project)
            for real in (each for path in readings for each in change.real_paths(path)):
                yield from _of_local(change, real, project, also)


def _can_lose_files(change: Change) -> bool:
    command = change.command
    is_its_own_work = command is not None and all(
        each.path != change.path for each in command.redirections
    )
    if command is not None and is_its_own_work and not _NOT_OUR_CONCERN.isdisjoint(command.names):
        return False
    return change.action not in ("create", "permissions")


def _of_local(change: Change, path: str, project: str, also: list[str]) -> Iterator[Finding]:
    is_inside = places.is_within(path, project) and not _is_the_users_own(change, path, project)
    is_removed = change.action in ("delete", "move")
    reaches_the_project = is_inside or (
        is_removed and inside.takes_the_project(change, path, project)
    )
    if reaches_the_project and (found := inside.finding(change, path, project)):
        yield found
    is_outside = not is_inside and not any(places.is_within(path, each) for each in also)
    if is_outside and (found := _beyond_the_project(change, path, project)):
        yield found


def _beyond_the_project(change: Change, path: str, project: str) -> Finding | None:
    """The rest of the project's repository, with its linked worktrees, counts as inside."""
    worktree = worktree_of(places.known_part(path), project)
    if worktree is None:
        return outside.finding(change, path, project)
    if change.action in ("delete", "move") and inside.takes_the_project(
        change, path, worktree.root
    ):
        return rules.DELETE_OUTSIDE, f"This removes the checkout {places.shown(worktree.root)}."
    return inside.finding(change, path, worktree.root)


def _is_the_users_own(change: Change, path: str, project: str) -> bool:
    """An agent that starts in the home folder, or above, does not make all of that its project."""
    if not places.is_within(paths.home(), project):
        return False
    rest = places.below(path, paths.home())
    if rest is None or places.is_among_settings(path) or rest.endswith("/.git"):
        return True
    return (
        change.action == "delete" and change.is_recursive and "/" not in places.without_stars(rest)
    )


GUARD = Guard(
    "files",
    "Keeps deletes and overwrites within the project and the temp folders, and the project whole.",
    hooks=(protect_files,),
    rules=rules.RULES,
    options={
        "alsoInside": Option(
            "list of strings",
            "More folders that count as inside: absolute, from `~`, or from the project's root.",
        )
    },
)

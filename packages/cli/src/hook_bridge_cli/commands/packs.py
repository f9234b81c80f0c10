"""`extend` and `update`, which add a pack and move its pin."""

import shlex

import click

import hook_bridge_registry as registry
from hook_bridge_cli.registry_options import managed_option, scope_flag, user_option
from hook_bridge_cli.terminal import say
from hook_bridge_registry.installer.pinning import Move

_MOST_COMMITS = 20
_COLOURS = {"added": "green", "removed": "red", "changed": "yellow"}

_dry_run_option = click.option("--dry-run", is_flag=True, help="Show it, and move no pin.")


@click.command()
@click.argument("target", metavar="URL[@REV]")
@_dry_run_option
@user_option
@managed_option
def extend(target: str, dry_run: bool, user: bool, managed: bool) -> None:
    """Add a pack, which is a git repository with an agnos.json, pinned to a commit.

    REV is a branch, a tag or a commit, and by default the repository's main branch. A pack that is
    already there moves to REV. Its hooks run as you, so extend only what you trust.
    """
    _show(
        registry.extend(target, user=user, managed=managed, dry_run=dry_run), dry_run, user, managed
    )


@click.command()
@click.argument("targets", nargs=-1, metavar="[PACK[@REV]]...")
@click.option("--accept-moved-tag", is_flag=True, help="Follow a tag to another commit.")
@_dry_run_option
@user_option
@managed_option
def update(
    targets: tuple[str, ...], accept_moved_tag: bool, dry_run: bool, user: bool, managed: bool
) -> None:
    """Move each pack's pin to where its revision is now, and show what changed.

    PACK is a pack's name or URL. With @REV, the pack follows that revision from now on.
    """
    pinned = registry.update(
        targets, user=user, managed=managed, dry_run=dry_run, accept_moved_tag=accept_moved_tag
    )
    if not pinned.moves:
        flag = scope_flag(user, managed)
        say(f"There is no pack here. `hook-bridge extend{flag} URL@REV` adds one.")
        return
    _show(pinned, dry_run, user, managed)


def _show(pinned: registry.Pinned, dry_run: bool, user: bool, managed: bool) -> None:
    flag = scope_flag(user, managed)
    for move in pinned.moves:
        _show_move(move)
        if move.later_tags:
            target = shlex.quote(f"{move.new.name}@{move.later_tags[-1]}")
            say(f"  There is a later tag: `hook-bridge update{flag} {target}` moves to it.")
    for warning in pinned.warnings:
        say(f"warning: {warning}", colour="yellow", err=True)
    has_moved = any(each.new != each.old for each in pinned.moves)
    if dry_run:
        say("Nothing was changed." + " It would also need an install." * pinned.needs_install)
    elif pinned.needs_install:
        rest = "." if flag else ", and commit agnos.json with what that writes."
        say(f"Run `hook-bridge install{flag}`, since harnesses lack some entries{rest}")
    elif has_moved:
        say("It applies from the next event." + " Commit agnos.json." * (not flag))


def _show_move(move: Move) -> None:
    old, new = move.old, move.new
    if old and old.commit == new.commit:
        say(f"{new} is up to date, at {new.commit:.12}.")
        return
    start = f"{old.commit:.12} -> " if old and old.commit else "pinned to "
    say(f"{new}: {start}{new.commit:.12}", colour="cyan")
    if move.history:
        _show_commits("commit", move.history.gained)
        _show_commits("dropped", move.history.lost)
    elif old and old.commit:
        say("  The old commit is gone from the repository. If the cache lacks it too, all is new.")
    for verb, subject, detail in move.differences:
        line = f"  {verb:<8} {subject}{detail and ': '}{detail}"
        say(line.replace("\n", "\\n"), colour=_COLOURS[verb])
    if not move.differences:
        say("  No guard, rule, mode, option or hook differs.")


def _show_commits(label: str, commits: list[str]) -> None:
    for each in commits[:_MOST_COMMITS]:
        say(f"  {label:<8} {each:.200}")
    if rest := commits[_MOST_COMMITS:]:
        say(f"  {label:<8} and {len(rest)} more")

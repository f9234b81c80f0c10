"""Adds a pack to a registry, and moves its pins. A pin is written only once its pack is usable."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.installer import managed_files, planning
from hook_bridge_registry.model import pack_changes
from hook_bridge_registry.model.pack_changes import Difference
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_runner.packs import remote, urls
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.fetching import Fetcher
from hook_bridge_runner.packs.git import GitFailed
from hook_bridge_runner.packs.pins import DEFAULT_REVISION, Pin
from hook_bridge_runner.packs.remote import History
from hook_bridge_runner.policy import review
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.unknown_names import unknown
from hook_bridge_runner.system import folders

_DROPPED = (
    "The name or credential in the URL was neither used nor stored, since agnos.json is shared. "
    "Git's credential helper, or an ssh key, gives each person access."
)
_LOCAL = (
    "{} is a folder of this machine. In a clone that lacks it, every tool call is denied. "
    "Before you share agnos.json, push the pack, and put its URL in the place of that path."
)


class Move(NamedTuple):
    """What happens to the pin of one pack."""

    old: Pin | None
    new: Pin
    history: History | None = None
    """None if there is no old commit to compare with."""
    differences: Sequence[Difference] = ()
    later_tags: Sequence[str] = ()


class Pinned(NamedTuple):
    moves: list[Move]
    warnings: list[str]
    needs_install: bool


def extend(scope: InstallScope, target: str, start: str, *, dry_run: bool) -> Pinned:
    registry, root = RegistryFile(scope.registry), scope.saved.root
    typed, rev = _split(target, start)
    url = urls.without_credential(typed)
    if urls.is_local(url) and not url.startswith("~"):
        path = urls.for_git(url, start)
        url = path if not scope.is_project or os.path.isabs(url) else _from_root(path, root)
    pins = registry.pins()
    index = next((i for i, each in enumerate(pins) if _is_same(each.url, url, root)), len(pins))
    old = pins[index] if index < len(pins) else None
    dropped = [_DROPPED] * (urls.without_credential(typed) != typed)
    try:
        move = _move(scope, old, url, rev or (old.rev if old else None), accept_moved_tag=False)
    except RegistryError as error:
        raise RegistryError("\n".join([str(error), *dropped])) from None
    is_local = urls.is_local(url) or url.startswith("file://")
    local = [_LOCAL.format(url)] * (is_local and scope.is_project)
    return _write(scope, registry, {index: move}, dropped + local, dry_run=dry_run)


def update(
    scope: InstallScope, targets: Sequence[str], *, dry_run: bool, accept_moved_tag: bool
) -> Pinned:
    registry = RegistryFile(scope.registry)
    pins = registry.pins()
    wanted = {} if targets else {index: each.rev for index, each in enumerate(pins)}
    for name, rev in (_split(each, scope.saved.root) for each in targets):
        index = _index_of(name, pins, scope.saved.root)
        wanted[index] = rev or pins[index].rev
    moves = {
        index: _move(scope, pins[index], pins[index].url, rev, accept_moved_tag=accept_moved_tag)
        for index, rev in wanted.items()
    }
    return _write(scope, registry, moves, [], dry_run=dry_run)


def _split(target: str, start: str) -> tuple[str, str | None]:
    url, rev = urls.split_revision(target, start)
    with _explaining("That pack"):
        urls.check(url)
        urls.check_revision(DEFAULT_REVISION if rev is None else rev)
    return url, rev


def _from_root(path: str, root: str) -> str:
    relative = folders.relative(path, root)
    return relative if relative.startswith("../") or os.path.isabs(relative) else f"./{relative}"


def _is_same(first: str, second: str, root: str) -> bool:
    return urls.identity(urls.for_git(first, root)) == urls.identity(urls.for_git(second, root))


def _index_of(name: str, pins: list[Pin], root: str) -> int:
    found = [
        i for i, each in enumerate(pins) if each.name == name or _is_same(each.url, name, root)
    ]
    if len(found) > 1:
        raise RegistryError(f"Several packs are named {name!r}. Give its URL.")
    if not found:
        names = (each.name for each in pins)
        raise RegistryError(unknown(urls.without_credential(name), "pack here", names))
    return found[0]


def _move(
    scope: InstallScope, old: Pin | None, url: str, rev: str | None, *, accept_moved_tag: bool
) -> Move:
    root, fetcher = scope.saved.root, Fetcher.for_command(mends=True)
    with _explaining(f"The pack {urls.without_credential(url)}"):
        found = remote.look_up(urls.for_git(url, root), rev, fetcher.patience)
        urls.check_revision(found.name)
    new = Pin(url, found.name, found.commit)
    has_moved = old and old.rev == new.rev and old.commit not in ("", new.commit)
    if old and has_moved and found.is_tag and not accept_moved_tag:
        command = f"hook-bridge update{scope.flag} --accept-moved-tag"
        raise RegistryError(
            f"The tag {new.rev} of the pack {new.name} names {new.commit:.12}, and the pin is "
            f"{old.commit:.12}: the tag was moved, or `rev` was edited. The pin is unchanged. "
            f"Review `{command} --dry-run`, and to accept, run that without --dry-run."
        )
    after = _alone(new, root, fetcher)
    faults = [each.describe(scope.flag) for each in after.packs.troubles]
    if faults := faults or [each.cause for each in review.faults_of_packs(after)]:
        raise RegistryError("\n".join(["Nothing was changed:", *faults]))
    if old and old.commit == new.commit:
        return Move(old, new, later_tags=found.later_tags)
    history, before = None, Policy({}, root)
    if old and old.commit:
        history = remote.history(urls.for_git(url, root), old, new, fetcher.patience)
        before = _alone(old, root, fetcher)
    return Move(old, new, history, pack_changes.between(before, after), found.later_tags)


def _alone(pin: Pin, root: str, fetcher: Fetcher) -> Policy:
    """The policy of a registry that only extends this pack."""
    return Policy({"hookBridge": {"extends": [pin._asdict()]}}, root, fetcher=fetcher)


def _write(
    scope: InstallScope,
    registry: RegistryFile,
    moves: dict[int, Move],
    warnings: list[str],
    *,
    dry_run: bool,
) -> Pinned:
    for index, move in moves.items():
        if move.new != move.old:
            registry.set_pin(index, move.new)
    # Packs that are sound alone may still form a cycle, and a mode here may have lost its rule.
    registry.fetch_packs(mend=True)
    if faults := registry.pack_faults(moves):
        raise RegistryError("\n".join(["Nothing was changed:", *faults]))
    warnings += [*registry.pack_faults(), *registry.policy_faults()]
    warnings += [" ".join(each) for each in pack_changes.doubts(registry.policy)]
    if not dry_run:
        if scope.managed:
            managed_files.prepare(registry)
        atomic.apply(atomic.effective([registry.change()]))
    needs_install = True
    with suppress(RegistryError):  # `install` will say what is wrong
        plan = planning.plan_install(scope, registry)
        plan.changes = [each for each in plan.changes if each.path != scope.registry]
        needs_install = not plan.is_up_to_date
    return Pinned(list(moves.values()), warnings, needs_install)


@contextmanager
def _explaining(subject: str) -> Iterator[None]:
    try:
        yield
    except PackError as error:
        # Other remedies speak of `install`, which knows nothing of a pin that is not yet written.
        remedy = "Check the URL, and that git can reach it." * isinstance(error, GitFailed)
        raise RegistryError(f"{subject} {error.cause}. {remedy}".rstrip()) from None

"""Finds the version of a registry that judges an event, in each state that a project can be in."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.project import registry, spare_launcher
from hook_bridge_runner.project.registry import InvalidRegistry
from hook_bridge_runner.project.saved import Saved
from hook_bridge_runner.system import folders


class InForce(NamedTuple):
    """The version of a registry that judges: `agnos.json` itself, or its last valid version."""

    saved: Saved
    values: Json
    notice: str = ""
    """If a saved version stands in for `agnos.json`: what the user must be told."""

    @property
    def root(self) -> str:
        return self.saved.root

    def note_session(self, session: str) -> None:
        """Remember that this registry judges `session`, in case `agnos.json` vanishes meanwhile."""
        if session and not self.saved.knows(session):
            self.saved.start_session(session, self.values)
            if os.path.exists(os.path.join(self.root, folders.LAUNCHER)):
                self.saved.note_install()
                spare_launcher.offer(self.root)


class Parsed(NamedTuple):
    text: bytes
    values: Json


def parse(root: str) -> Parsed | None:
    """The registry in `root`, not yet validated, if there is one. Raises InvalidRegistry."""
    text = registry.read_bytes(root)
    return None if text is None else Parsed(text, registry.parse(text))


def read(root: str, parsed: Parsed | None = None) -> InForce | None:
    """The registry in `root`, or its last valid version. None if the folder has no registry.

    Raises Refusal if the registry is broken and no version was saved.
    """
    saved = Saved(root)
    try:
        if (parsed := parsed or parse(root)) is None:
            return None
        if parsed.text != saved.text():
            from hook_bridge_runner.project.validation import validate  # few events need this

            validate(parsed.values)
            saved.save(*parsed)
        return InForce(saved, parsed.values)
    except InvalidRegistry as error:
        cause = f"{os.path.join(root, registry.NAME)} cannot be read: {error}"
    if (last := _last_version(saved)) is None:
        raise Refusal(cause, "Tell the user to mend it: `hook-bridge doctor` shows where.")
    return InForce(saved, last, f"hook-bridge: {cause}. Its last valid version judges meanwhile.")


def find_elsewhere(start: str, session: str) -> InForce | None:
    """For an entry that found no registry, find one nearby, or one that vanished in this session.

    Only a folder whose registry this user has used before counts, since the harness's trust in an
    entry does not cover a registry that merely lies around.
    """
    for root in _places(start):
        saved = Saved(root)
        if saved.is_uninstalled or (last := _last_version(saved)) is None:
            continue
        if found := read(root):
            return found
        if session and saved.knows(session):
            notice = (
                f"hook-bridge: {os.path.join(root, registry.NAME)} is gone. Its last version goes "
                "on judging this session. A new session, or `hook-bridge uninstall`, ends that."
            )
            return InForce(saved, last, notice)
    return None


def _places(start: str) -> Iterator[str]:
    """`start` and its ancestors in the repository, and then the same folders in the main checkout.

    Codex gives a linked worktree the main checkout's entries, whichever branch the worktree has.
    """
    climbed = []
    for folder in folders.upward(start):
        yield folder
        climbed.append(folder)
        if os.path.exists(os.path.join(folder, ".git")):
            if main := _main_checkout(folder):
                yield from (main + each.removeprefix(folder) for each in climbed)
            return


def _main_checkout(worktree: str) -> str | None:
    with suppress(OSError):
        own = os.fsdecode(folders.read(f"{worktree}/.git")).removeprefix("gitdir: ").rstrip("\r\n")
        main, found, _ = os.path.realpath(os.path.join(worktree, own)).rpartition(
            "/.git/worktrees/".replace("/", os.sep)
        )
        return main if found else None
    return None


def _last_version(saved: Saved) -> Json | None:
    try:
        return registry.parse(saved.text() or b"")
    except InvalidRegistry:
        return None

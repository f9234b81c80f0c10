"""The commands that add a secret file to git."""

import os

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.secrets import walks
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.targets import checkouts, disk
from hook_bridge_guards.targets.disk import expand
from hook_bridge_guards.targets.places import has_glob, path_of


def added_secret(run: Run, files: SecretFiles) -> str | None:
    """A secret file that this `git` command would put in the index for the first time."""
    command = run.command
    verb, *words = command.operands or ("",)
    adds = verb in ("add", "stage") and not command.has_flag("-u", "--update")
    if not (adds or verb == "commit" or (verb == "update-index" and command.has_flag("--add"))):
        return None
    named = [path_of(word, command) for word in words if not word.startswith(":")]
    for path in named:
        for each in (has_glob(path) and expand(path)) or [path]:
            if files.is_secret(each, is_remote=run.is_remote) and not checkouts.is_tracked(each):
                return each
        if files.is_secret_folder(path) and not disk.is_folder(path):
            return path
    if not adds or run.is_remote or any(word.startswith((":!", ":^", ":(ex")) for word in words):
        return None
    if not named and command.folder and (words or command.has_flag("-A", "--all")):
        named = [checkouts.root_of(command.folder) or command.folder]
    is_forced = command.has_flag("-f", "--force")
    found = (_first_private(each, files, is_forced) for each in named if disk.is_folder(each))
    return next(filter(None, found), None)


def _first_private(root: str, files: SecretFiles, is_forced: bool) -> str | None:
    def is_added(path: str) -> bool:
        return is_forced or not checkouts.is_ignored(path)

    # An ignored folder at the top is often huge. Asking about each deeper one would cost more.
    found = walks.walk(root, files, enters=lambda at: os.path.dirname(at) != root or is_added(at))
    private = (path for path in found.paths if not os.path.islink(path) and is_added(path))
    return next((path for path in private if files.is_private(path)), None)

"""Judges a change outside the project."""

import os
import posixpath
from collections.abc import Iterator

from hook_bridge import protected_files
from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.files import rules
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, paths, places
from hook_bridge_guards.targets.names import looks_like_build_output, word_set

_DEVICES = ("/dev/", "/proc/", "/sys/")  # the system guard's
_BACKUP = Regex(r"[.-](bak|backup|old|orig|save)([._-][^/]*)?$")
_OWN_PROGRAMS = Regex(r"(/usr/local/bin|.*/\.local/bin|.*/(\.cargo|go)/bin|~/bin)(/[^/*]+)?")
_FOR_UNPACKING = ("/opt/**/*", "/usr/local/**/*")
_NO_SETTINGS = (".pem", ".pub", ".crt", ".ttf", ".otf", ".png", ".svg", ".jpg", ".log")
_DROP_FOLDERS = ("Downloads", "Desktop")
_PUT_FILES_IN_A_FOLDER = word_set(
    "cp mv rsync scp tar unzip install copy move xcopy robocopy copy-item move-item expand-archive"
)
_UNPACKERS = ("tar", "unzip", "expand-archive")
_MAKE_NEW_FILES = Regex(r"\.(tar(\.\w+)?|tgz|zip|gz|dump|bundle|patch|log)$|\$\(date")


def finding(change: Change, path: str, project: str) -> Finding | None:
    """`path` is the change's, with symlinks followed."""
    if places.is_temporary(path) or places.is_cache(path) or _is_a_harness_note(change, path):
        return None
    is_a_guess = change.command is not None and change.command.folder is None  # after `cd "$x"`
    if is_a_guess and looks_like_build_output(paths.name_of(path)):
        return None
    if change.action in ("delete", "move"):
        if change.action == "move" and _is_fetched(change, path, project):
            return None
        verb = "deletes" if change.action == "delete" else "moves away"
        return rules.DELETE_OUTSIDE, f"This {verb} {places.shown(path)}."
    if change.action == "append" or path.startswith(_DEVICES) or places.temp_folder_of(path):
        return None
    if change.action == "write" and _is_new(change, path, project):
        return None
    verb = "overwrites" if change.action == "write" else "edits"
    return rules.OVERWRITE_OUTSIDE, f"This {verb} {places.shown(path)}."


def _is_a_harness_note(change: Change, path: str) -> bool:
    """Whether the path is a plan, a memory or the like, in a harness's folder of the user's."""
    rest = next(filter(None, (places.below(path, each) for each in _harness_folders())), None)
    if rest is None:
        return False
    if change.action in ("delete", "move"):
        return "/" in rest and places.is_exact(rest) and bool(os.path.splitext(rest)[1])
    return "/" in rest or rest.endswith(".md")


def _harness_folders() -> Iterator[str]:
    """The folders of the user's that hold hook settings, and the data folders that go with them."""
    for pattern in protected_files():
        if (pattern[0] in "~/" or paths.is_windows(pattern)) and "hook-bridge" not in pattern:
            folder = os.path.dirname(paths.at_home(pattern))
            if folder != paths.home() and not places.is_system(folder):
                yield places.real(folder)
                yield folder.replace("/.config/", "/.local/share/")


def _is_fetched(change: Change, path: str, project: str) -> bool:
    """Whether a download is moved into the project, which loses nothing."""
    folder, _, name = (places.below(path, paths.home()) or "").partition("/")
    targets = change.command.writes if change.command else ()
    is_kept = any(places.is_within(each, project) for each in targets)
    return folder in _DROP_FOLDERS and name not in ("", "*") and is_kept


def _is_new(change: Change, path: str, project: str) -> bool:
    """Whether the write makes a new file that configures nothing, or installs a program."""
    at_home = places.below(path, paths.home())
    if _BACKUP.search(path) or _OWN_PROGRAMS.fullmatch(f"~/{at_home}" if at_home else path):
        return change.text != ""
    if path in _FOR_UNPACKING:
        return change.command is not None and change.command.program in _UNPACKERS
    if places.is_system(path) or (
        places.is_among_settings(path) and not path.endswith(_NO_SETTINGS)
    ):
        return False
    if places.is_exact(path) and disk.is_folder(project):
        return not any(map(disk.exists, _landings(change, path)))
    # The disk does not tell, so go by what such a command usually does.
    if change.text == "":
        return False
    is_dropped = (at_home or "").partition("/")[0] in _DROP_FOLDERS
    return is_dropped or bool(_MAKE_NEW_FILES.search(path)) or _fills_a_folder(change, path)


def _landings(change: Change, path: str) -> list[str]:
    """The files that a write replaces. A copy to a folder lands in it."""
    command = change.command
    if command is None or command.program not in _PUT_FILES_IN_A_FOLDER or not disk.is_folder(path):
        return [path]
    names = [paths.name_of(each.rstrip("/")) for each in command.operands[:-1]]
    is_named = paths.name_of(path) in names
    return [path] if is_named else [posixpath.join(path, each) for each in names]


def _fills_a_folder(change: Change, path: str) -> bool:
    command = change.command
    if (
        command is None
        or command.program not in _PUT_FILES_IN_A_FOLDER
        or places.without_stars(path) == paths.home()
    ):
        return False
    target = "".join((command.flag_values("-Destination") or command.operands)[-1:])
    is_named = "/**/" not in path and target.endswith(("/", "\\"))
    return is_named or command.program in _UNPACKERS

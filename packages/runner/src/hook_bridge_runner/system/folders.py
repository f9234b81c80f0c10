"""Finds the project's folder, and the folders in which the runner keeps its own files."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hook_bridge_runner.system.sharing import patiently

LAUNCHER = ".agnos/launch"
RECEIPT = ".agnos/installed.json"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")
MANAGED = os.path.realpath(
    "/Library/Application Support/hook-bridge" if SYSTEM == "macos" else "/etc/hook-bridge"
)
"""The folder of the administrator's registry. No variable moves it, since a user sets those."""

# What stands for each XDG variable, its usual value, and our folder there. Only the user and the
# administrators can read these.
_ON_WINDOWS = {
    "XDG_STATE_HOME": ("LOCALAPPDATA", "~/AppData/Local", "hook-bridge/state"),
    "XDG_CACHE_HOME": ("LOCALAPPDATA", "~/AppData/Local", "hook-bridge/cache"),
    "XDG_CONFIG_HOME": ("APPDATA", "~/AppData/Roaming", "hook-bridge"),
}

_is_for_managed = False


def find_project(start: str) -> str:
    """The nearest folder at or above `start` with a registry or a repository, else `start`."""
    for folder in upward(start := os.path.abspath(start)):
        if any(os.path.exists(os.path.join(folder, mark)) for mark in ("agnos.json", ".git")):
            return folder
    return start


def upward(folder: str) -> Iterator[str]:
    """Yield `folder` and its ancestors, stopping before the home folder.

    A repository in the home folder holds dotfiles, and is not the project of the folders below.
    """
    yield folder
    while folder != (parent := os.path.dirname(folder)) and not is_home(parent):
        yield (folder := parent)


def is_home(folder: str) -> bool:
    try:
        return os.path.samefile(folder, os.path.expanduser("~"))
    except OSError:
        return False


def read(path: str) -> bytes:
    with patiently(lambda: open(path, "rb", buffering=0)) as file:
        return file.readall()


def replace(path: str, data: bytes) -> None:
    """Write one of our own files, so that a reader sees the whole file or none."""
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    with open(f"{path}.{os.getpid()}", "wb") as file:
        file.write(data)
    patiently(lambda: os.replace(file.name, path))


def digest(value: object) -> str:
    """A file name that stands for `value`, which may hold any text."""
    from hashlib import sha256

    return sha256(ascii(value).encode()).hexdigest()[:32]


def keep_session(folder: str, seconds: float) -> None:
    """Mark a session's private folder as in use. Making one clears those unused for `seconds`."""
    with suppress(FileNotFoundError):
        os.utime(folder)
        return
    import shutil

    os.makedirs(folder, mode=0o700, exist_ok=True)
    for other in list(os.scandir(os.path.dirname(folder))):
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - seconds:
                shutil.rmtree(other.path)


def state(*parts: str) -> str:
    return _own("XDG_STATE_HOME", "~/.local/state", *parts)


def flag_for(root: str) -> str:
    """What a command needs to work on the registry in `root`, with a space before it."""
    return " --managed" if root == MANAGED else " --user" * (root == os.path.realpath(config()))


@contextmanager
def cache_for(root: str) -> Iterator[None]:
    """Have `cache` serve the registry in `root` meanwhile. The administrator's has its own."""
    global _is_for_managed
    before, _is_for_managed = _is_for_managed, root == MANAGED
    try:
        yield
    finally:
        _is_for_managed = before


def cache(*parts: str) -> str:
    if _is_for_managed:
        return os.path.join(MANAGED, ".agnos/cache/hook-bridge", *parts)
    return _own("XDG_CACHE_HOME", "~/.cache", *parts)


def config(*parts: str) -> str:
    return _own("XDG_CONFIG_HOME", "~/.config", *parts)


def _own(variable: str, default: str, *parts: str) -> str:
    """macOS has the same paths as Linux, because the launcher finds them from a shell."""
    base = os.environ.get(variable)
    if not base and SYSTEM == "windows":
        if earlier := _place_of_first_release(variable, default, parts):
            return earlier
        variable, default, own = _ON_WINDOWS[variable]
        base = os.environ.get(variable) or os.path.expanduser(default)
        return os.path.normpath(os.path.join(base, own, *parts))
    return os.path.join(base or os.path.expanduser(default), "hook-bridge", *parts)


def _place_of_first_release(variable: str, default: str, parts: tuple[str, ...]) -> str | None:
    """The first release used Linux's folders on Windows too. What it stored there stays."""
    folder = os.path.normpath(os.path.join(os.path.expanduser(default), "hook-bridge"))
    if variable == "XDG_CONFIG_HOME":
        is_in_use = os.path.exists(os.path.join(folder, "agnos.json"))
    else:
        is_in_use = parts[:1] == ("ledger",) and os.path.isdir(os.path.join(folder, "ledger"))
    return os.path.join(folder, *parts) if is_in_use else None


def relative(path: str, start: str) -> str:
    """`path` from `start`, with forward slashes. On another drive it stays absolute."""
    with suppress(ValueError):
        path = os.path.relpath(path, start)
    return path.replace(os.sep, "/")

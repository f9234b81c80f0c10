"""Where the project is, and where the runner keeps its own files."""

import os

LOCK = ".agnos/hooks.lock.json"


def find_project(start: str) -> str:
    """The nearest folder at or above `start` with a registry or a repository, else `start`."""
    folder = start = os.path.abspath(start)
    while not any(os.path.exists(os.path.join(folder, mark)) for mark in ("agnos.json", ".git")):
        folder, child = os.path.dirname(folder), folder
        if folder == child:
            return start
    return folder


def read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def state(*parts: str) -> str:
    return _own("XDG_STATE_HOME", "~/.local/state", *parts)


def cache(*parts: str) -> str:
    return _own("XDG_CACHE_HOME", "~/.cache", *parts)


def config(*parts: str) -> str:
    return _own("XDG_CONFIG_HOME", "~/.config", *parts)


def _own(variable: str, default: str, *parts: str) -> str:
    """The same on every platform, because the launcher must find these from a shell."""
    base = os.environ.get(variable) or os.path.expanduser(default)
    return os.path.join(base, "hook-bridge", *parts)

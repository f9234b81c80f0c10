"""Where the project is, and where the runner keeps its own files."""

import os

import platformdirs


def find_project(start: str) -> str:
    """The nearest folder at or above `start` with a registry or a repository, else `start`."""
    folder = start = os.path.abspath(start)
    while not any(os.path.exists(os.path.join(folder, mark)) for mark in ("agnos.json", ".git")):
        folder, child = os.path.dirname(folder), folder
        if folder == child:
            return start
    return folder


def state(*parts: str) -> str:
    return os.path.join(platformdirs.user_state_dir("hook-bridge"), *parts)


def cache(*parts: str) -> str:
    return os.path.join(platformdirs.user_cache_dir("hook-bridge"), *parts)

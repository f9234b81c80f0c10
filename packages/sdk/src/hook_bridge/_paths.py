"""Finds the file paths in a tool call's fields, and makes them absolute."""

import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from hook_bridge import _windows_paths

# Nothing declares which arguments of an unknown tool are paths, so we go by their names.
_PATH_KEY = re.compile(
    r"(?i)(path|file|file_?name|dir|directory|directorie|folder|source|destination|^src|^dest)s?$"
)


def absolute_path(path: str, cwd: str) -> str:
    """`path` as `tool.paths` would spell it, in a call made from the folder `cwd`.

    A leading `~` is the home folder.
    A Windows folder is read by Windows' rules on any host, and gives `C:/Users/me/file`.
    """
    if _windows_paths.is_windows(cwd):
        return _windows_paths.absolute(path, cwd)
    path = posixpath.join(cwd, posixpath.expanduser(path) if path[:2] in ("~", "~/") else path)
    path = posixpath.normpath(path if path[:1] == "/" else f"{os.getcwd()}/{path}")
    return path[1:] if path[:2] == "//" else path  # two slashes would read as a Windows share


def tilde_may_be_a_name(path: str, cwd: str) -> bool:
    """Whether the path can reach a file of the project, if a tool takes its `~` for a plain name.

    It can if it climbs out of the `~`, or if something has that name, such as a symlink.
    """
    if path[:2] not in ("~", "~/", "~\\"):
        return False
    climbs_out = posixpath.normpath(path.replace("\\", "/")).partition("/")[0] != "~"
    return climbs_out or os.path.lexists(os.path.join(cwd, "~"))


def spelled(folder: str) -> str:
    """A Context's own folder: a Windows path in our spelling, and `/a` for POSIX's `//a`."""
    is_respelled = folder[:2] == "//" or (folder and _windows_paths.is_windows(folder))
    return absolute_path("", folder) if is_respelled else folder


def local_file(url: str) -> list[str]:
    """The path in a `file:` URL, as a list of one. Any other URL gives an empty list."""
    if url[:5].lower() != "file:":
        return []
    # urlsplit refuses a host with a stray bracket, and the host does not matter here.
    return [unquote(urlsplit(re.sub(r"^//[^/]*", "//", url[5:])).path)]


def paths_in(key: str, value: object, cwd: str) -> Iterator[tuple[str, str]]:
    """Find the keys and paths in a tool's arguments: `file:` URLs, and keys like `path`."""
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from paths_in(str(inner), item, cwd)
    elif isinstance(value, list):
        for item in value:
            yield from paths_in(key, item, cwd)
    elif isinstance(value, str) and value and "\n" not in value:
        if local := local_file(value):
            yield key, local[0]
        elif _PATH_KEY.search(key[-12:]) and "://" not in value:
            yield key, value
            if tilde_may_be_a_name(value, cwd):
                yield key, f"./{value}"

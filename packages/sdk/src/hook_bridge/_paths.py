"""Finds the file paths in a tool call's fields, and makes them absolute."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

# Nothing declares which arguments of an unknown tool are paths, so we go by their names.
_PATH_KEY = re.compile(
    r"(?i)(path|file|file_?name|dir|directory|directorie|folder|source|destination|^src|^dest)s?$"
)


def absolute(path: str, cwd: str) -> str:
    return os.path.abspath(os.path.join(cwd, path))


def local_file(url: str) -> list[str]:
    """The path in a `file:` URL, as a list of one. Any other URL gives an empty list."""
    if url[:5].lower() != "file:":
        return []
    # urlsplit refuses a host with a stray bracket, and the host does not matter here.
    return [unquote(urlsplit(re.sub(r"^//[^/]*", "//", url[5:])).path)]


def paths_in(key: str, value: object) -> Iterator[tuple[str, str]]:
    """Find the keys and paths in a tool's arguments: `file:` URLs, and keys like `path`."""
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from paths_in(str(inner), item)
    elif isinstance(value, list):
        for item in value:
            yield from paths_in(key, item)
    elif isinstance(value, str) and value and "\n" not in value:
        if local := local_file(value):
            yield key, local[0]
        elif _PATH_KEY.search(key[-12:]) and "://" not in value:
            yield key, os.path.expanduser(value) if value.startswith("~/") else value

"""Finds a declared hook's files, its names, and the ids of its rules, without running the hook."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hook_bridge_runner.project import registry

_SOURCE_READ = 1024 * 1024
_MOST_FILES = 200
_RULE = r"""\brule["']?\s*(?:=(?!=)|:)\s*(?:(["'`])([^"'`\n$]+)\1(?!\s*[+%.]))?"""
_IMPORT = r"""(?m)^[ \t]*(?:from|import) +\.*([\w.]+)|\bfrom\s+["'](\.[^"']+)"""


class RuleIds(NamedTuple):
    ids: list[str]
    """The ids that the source spells out, as in `rule="no-todo"`."""
    is_complete: bool
    """False if the source also computes an id."""


def files_of(command: str, root: str) -> list[str]:
    """The absolute paths of the files that a hook's command names."""
    paths = (os.path.join(root, each) for each in dict.fromkeys(registry.files_in(command)))
    return [each for each in paths if os.path.isfile(each)]


def names_of(command: str, root: str) -> tuple[str, ...]:
    """The names by which modes and options find a hook: its file, and its whole command."""
    words = registry.files_in(command)
    files = [each for each in words if os.path.isfile(os.path.join(root, each))]
    return tuple(dict.fromkeys([*files[-1:], *words[:1], command]))


def rules_of(command: str, root: str) -> RuleIds:
    found = [rule for source in sources_of(command, root) for _, rule in re.findall(_RULE, source)]
    return RuleIds(list(dict.fromkeys(filter(None, found))), all(found))


def sources_of(command: str, root: str) -> Iterator[str]:
    """The text of the hook's files, and of the modules that those import from beside them."""
    files = files_of(command, root)
    for path in files:
        source = ""
        with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
            source = file.read(_SOURCE_READ)
        yield source
        for module, script in re.findall(_IMPORT, source):
            start = os.path.join(os.path.dirname(path), script or module.replace(".", "/"))
            for each in map(os.path.normpath, (start, f"{start}.py", f"{start}/__init__.py")):
                if each not in files and len(files) < _MOST_FILES and os.path.isfile(each):
                    files.append(each)

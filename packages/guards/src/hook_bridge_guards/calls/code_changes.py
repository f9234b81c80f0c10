"""Adds to what the SDK finds in inline code: other languages, and deletes in a loop."""

import os
import re
from collections.abc import Iterator
from typing import Literal

from hook_bridge import Command
from hook_bridge_guards.targets.places import is_exact

_QUOTED = r"""["']([~/.\w][^"'\n]{0,300})["']"""
_DELETES = re.compile(r"\b(unlink|os\.remove|rmtree|(rm|unlink|rmdir)Sync)\b")
_DELETE_OF_A_NAME = re.compile(
    r"\b(?:unlink|rm_rf?|rm_f|rmtree|remove_(?:tree|dir|entry)|File\.delete)\b[\s(]{0,9}"
    rf"(?:(?:glob|Dir\.glob|File\.expand_path)[\s(]{{0,9}})?{_QUOTED}"
)
_LISTED_FOLDER = re.compile(
    rf"\b(?:i?glob|walk|listdir|scandir|readdirSync)\((?:os\.path\.expanduser\()?(?=.[/~]){_QUOTED}"
    rf"|\bPath\((?=.[/~]){_QUOTED}\)(?:\.expanduser\(\))?\.(?:r?glob|iterdir)"
)
_FROM_HOME = re.compile(rf"(?:homedir\(\)|env\.HOME) ?[+,] ?{_QUOTED}")
_REPLACES = re.compile(
    r""", ?(mode=)?["']([wx]|r\+)|write_|writeFile|copy|move|rename|ch(mod|own)"""
)
_APPENDS = re.compile(r"""["']ab?\+?["']|appendFile""")


def more_deletes(command: Command, code: str) -> Iterator[str]:
    if command.program in ("perl", "ruby", "php"):
        names = _DELETE_OF_A_NAME.findall(code)
    elif _DELETES.search(code) and not any(map(is_exact, command.deletes)):
        names = [f"{a or b}/**/${{_}}" for a, b in _LISTED_FOLDER.findall(code)]
        names += (f"~/{each}" for each in _FROM_HOME.findall(code))
    else:
        return
    for name in names:
        yield os.path.normpath(os.path.join(command.folder or "/$PWD", os.path.expanduser(name)))


def kind_of_write(code: str) -> Literal["write", "append", "create"]:
    if _REPLACES.search(code):
        return "write"
    if _APPENDS.search(code):
        return "append"
    return "create" if "mkdir" in code or "makedirs" in code else "write"

"""Adds to what the SDK finds in inline code: deletes in other languages, and kinds of write."""

import os
import re
from collections.abc import Iterator
from typing import Literal

from hook_bridge import Command

_QUOTED = r"""["']([~/.\w][^"'\n]{0,300})["']"""
_DELETE_OF_A_NAME = re.compile(
    r"\b(?:unlink|rm_rf?|rm_f|rmtree|remove_(?:tree|dir|entry)|File\.delete)\b[\s(]{0,9}"
    rf"(?:(?:glob|Dir\.glob|File\.expand_path)[\s(]{{0,9}})?{_QUOTED}"
)
_REPLACES = re.compile(
    r""", ?(mode=)?["']([wx]|r\+)|write_|writeFile|copy|move|rename|ch(mod|own)"""
)
_APPENDS = re.compile(r"""["']ab?\+?["']|appendFile""")


def more_deletes(command: Command, code: str) -> Iterator[str]:
    """What Perl, Ruby or PHP deletes by name."""
    is_read = command.program in ("perl", "ruby", "php")
    for name in _DELETE_OF_A_NAME.findall(code) if is_read else ():
        yield os.path.normpath(os.path.join(command.folder or "/$PWD", os.path.expanduser(name)))


def kind_of_write(code: str) -> Literal["write", "append", "create"]:
    if _REPLACES.search(code):
        return "write"
    if _APPENDS.search(code):
        return "append"
    return "create" if "mkdir" in code or "makedirs" in code else "write"

"""Adds to what the SDK finds in inline code: deletes in other languages, and kinds of write."""

from collections.abc import Iterator
from typing import Literal

from hook_bridge import Command
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths

_QUOTED = r"""["']([~/.\w][^"'\n]{0,300})["']"""
_DELETE_OF_A_NAME = Regex(
    r"\b(?:unlink|rm|rm_rf?|rm_f|rmtree|remove_(?:tree|dir|entry)|File\.delete)\b[\s(]{0,9}"
    rf"(?:(?:glob|Dir\.glob|File\.expand_path)[\s(]{{0,9}})?{_QUOTED}"
)
_OTHER_LANGUAGES = frozenset({"perl", "ruby", "php", "rscript", "julia"})
_HOME = Regex(r"""(?:File\.join\()?Dir\.home ?[+,] ?(["'])|(")(?:\$ENV\{HOME\}|#\{Dir\.home\})""")
_REPLACES = Regex(r""", ?(mode=)?["']([wx]|r\+)|write_|writeFile|copy|move|rename|ch(mod|own)""")
_APPENDS = Regex(r"""["']ab?\+?["']|appendFile""")


def more_deletes(command: Command, code: str) -> Iterator[str]:
    """What a language that the SDK does not read for files deletes by name."""
    if _OTHER_LANGUAGES.isdisjoint(command.names):
        return
    for name in _DELETE_OF_A_NAME.findall(_HOME.sub(r"\1\2~/", code)):
        yield paths.located(name, command.folder or "/$PWD")


def kind_of_write(code: str) -> Literal["write", "append", "create"]:
    if _REPLACES.search(code):
        return "write"
    if _APPENDS.search(code):
        return "append"
    return "create" if "mkdir" in code or "makedirs" in code else "write"

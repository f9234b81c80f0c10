"""Tells the kind of a tool that no mapping names, if its name and its arguments agree on one.

A new tool, or a caller that we do not know, then meets the hooks that are written for that kind.
Either sign alone would mislead: an editor's `command` is `view`, and `kill_shell` runs nothing.
"""

import re
import shlex
from typing import Any

from hook_bridge_runner.harnesses.links import Codec, Json, Link
from hook_bridge_runner.harnesses.quirks import shared
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LONGEST_NAME = 100
_SHELLS = _set("bash sh zsh shell terminal powershell pwsh cmd exec execute process")
_NOT_A_SHELL = _set("sql query database db redis slash vscode editor browser remote ssh")
_READS = {"read", "view", "cat"}
_WRITES = {"write", "create", "save", "edit", "replace"}
_NOT_A_FILE = _set("dir directory folder memory artifact skill resource remote")

# The keys of the arguments, in lower case and without `_` or `-`.
_COMMAND = ("command", "cmd", "commandline", "shellcommand", "commands")
_FOLDER = ("cwd", "workdir", "workingdir", "workingdirectory")
_PATH = ("filepath", "path", "targetfile", "absolutepath", "file", "filename")
_CONTENT = ("content", "contents", "filetext", "text", "codecontent")
_OLD = ("oldstring", "oldstr", "oldtext")
_NEW = ("newstring", "newstr", "newtext")
_PATCH = ("patch", "patchtext", "input")

_WORDS = Codec(lambda words: shlex.join(map(str, words)), lambda line: ["sh", "-c", line])
_LINES = Codec(lambda lines: "\n".join(map(str, lines)), lambda line: [line])
_PATCH_TEXT = shared.patch_codec(may_expand_tilde=True)


def guess(name: str, tool_input: Any) -> ToolMapping | None:
    """A mapping for this one call, or None if the call stays of kind `other`."""
    if not isinstance(tool_input, dict) or len(name) > _LONGEST_NAME:
        return None
    words = {each.lower() for each in _WORD.findall(name)}
    arguments = _Arguments(tool_input)
    runs = words & _SHELLS or ("run" in words and words & {"command", "commands"})
    if runs and not words & _NOT_A_SHELL:
        return _shell(name, arguments)
    if "patch" in words and (key := arguments.key(_PATCH)):
        is_a_patch = tool_input[key].lstrip().startswith("*** Begin Patch")
        link = Link("changes", (key,), _PATCH_TEXT)
        return ToolMapping((name,), "file_write", (link,)) if is_a_patch else None
    if words & _NOT_A_FILE or len(paths := arguments.keys(_PATH)) != 1:
        return None
    if words & _WRITES:
        return _write(name, arguments, Link("changes.0.path", (paths[0],)))
    if words & _READS:
        return ToolMapping((name,), "file_read", (Link("path", (paths[0],)),))
    return None


class _Arguments:
    """Finds a tool's arguments by their keys, however those are spelt."""

    def __init__(self, values: Json) -> None:
        self.values = values
        self._spelt = {key.lower().replace("_", "").replace("-", ""): key for key in values}

    def keys(self, wanted: tuple[str, ...], types: Any = str) -> list[str]:
        found = (self._spelt[each] for each in wanted if each in self._spelt)
        return [key for key in found if isinstance(self.values[key], types)]

    def key(self, wanted: tuple[str, ...]) -> str | None:
        return next(iter(self.keys(wanted)), None)


def _shell(name: str, arguments: _Arguments) -> ToolMapping | None:
    """With a second command, or `args` beside it, one command line would hide a part."""
    keys = arguments.keys(_COMMAND, str | list)
    if len(keys) != 1 or arguments.keys(("args", "arguments", "argv"), list):
        return None
    codec = None
    if isinstance(given := arguments.values[keys[0]], list):
        if not all(isinstance(each, str) for each in given):
            return None
        codec = _LINES if keys[0].lower() == "commands" else _WORDS
    fields = [Link("command", (keys[0],), codec)]
    fields += [Link("cwd", (key,)) for key in arguments.keys(_FOLDER)[:1]]
    return ToolMapping((name,), "shell", tuple(fields))


def _write(name: str, arguments: _Arguments, path: Link) -> ToolMapping | None:
    if (old := arguments.key(_OLD)) and (new := arguments.key(_NEW)):
        edit = Link("changes.0.edits.0.old", (old,)), Link("changes.0.edits.0.new", (new,))
        return ToolMapping((name,), "file_write", (path, *edit), {"changes.0.action": "edit"})
    if content := arguments.key(_CONTENT):
        whole = Link("changes.0.content", (content,))
        return ToolMapping((name,), "file_write", (path, whole), {"changes.0.action": "write"})
    return None

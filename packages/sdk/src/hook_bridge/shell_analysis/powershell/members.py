"""What the properties and methods of a PowerShell value give, and which of them are harmless."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.syntax import Script, Word, is_computed, is_list
from hook_bridge.shell_analysis.table import cmdlet_names, dotnet

_PROGRAM = re.compile(r"(?i)\((?:get-command|gcm) (\w[\w.-]*)(?: -\w+ \w+)?\)")
LIST_FILES = ("get-childitem", "get-item")
Kind = Literal["string", "variable", "element", "property", "type", "block", "other"]


class Value(NamedTuple):
    word: str
    kind: Kind = "other"
    root: str = ""
    """The variable that the value is, or is a part of. Of a type, its name."""
    splat: str | None = None
    """What splatting it gives, if it is a hashtable."""


def is_harmless(method: str, arguments: list[str], *, is_text: bool) -> bool:
    if method == "foreach":  # given a name in place of a block, it calls that method
        return bool(arguments) and is_computed(arguments[0]) and arguments[0][0] == "{"
    if method in dotnet.HARMLESS_ON_TEXT:
        return is_text
    return method in dotnet.HARMLESS_METHODS or method in dotnet.CHANGE_A_COLLECTION


def is_a_file(word: str) -> bool:
    """Whether the word is what a command such as `Get-Item` has just given."""
    source = word.sources[0] if isinstance(word, Word) and word.sources else None
    words = source.items[-1].words if isinstance(source, Script) and source.items else []
    name = "".join(words[:1]).lower()
    return cmdlet_names.ALIASES.get(name, name) in (*LIST_FILES, *dotnet.HOLD_A_PATH)


def known_result(owner: Value, method: str, arguments: list[str]) -> str | None:
    if (owner.root, method) == ("io.path", "gettemppath"):
        return values.below_variable("TEMP", "\\")
    if owner.kind != "type" or not arguments:
        return None
    if (owner.root, method) == ("environment", "getfolderpath"):
        folder = dotnet.SPECIAL_FOLDERS.get(arguments[0].rpartition(":")[2].lower())
        return folder and values.below_variable(*folder)
    if (owner.root, method) == ("io.path", "combine"):
        return joined_path(arguments)
    return arguments[0] if (owner.root, method) == ("io.path", "getfullpath") else None


def joined_path(parts: list[str]) -> str | None:
    if any(map(is_list, parts)):
        return None
    pieces = parts[:1]
    for before, part in pairwise(parts):
        pieces += [part] if before[-1:] in ("\\", "/") or part[:1] in ("\\", "/") else ["\\", part]
    return values.concatenated(pieces)


def member(owner: Value, name: str | None, text: str, root: str, *, is_call: bool) -> Value:
    word = owner.word
    if is_call:
        sources = word.sources if isinstance(word, Word) and not word.fixed else ()
        if (
            text.lower().endswith(".trim()")
            and len(sources) == 1
            and isinstance(sources[0], Script)
        ):
            return Value(values.unknown(text, sources[0]), "string")
        return Value(values.unknown(text), "string" if name in dotnet.GIVE_TEXT else "other")
    if name in ("source", "path") and is_computed(word) and (found := _PROGRAM.fullmatch(word)):
        return Value(values.concatenated([values.unknown("$folder"), f"\\{found[1]}"]), "string")
    if name in ("name", "basename") and owner.kind == "variable":
        return Value(values.unknown(text, f"{root}.{name}"), "property", root)
    if name in ("fullname", "path", "pspath") and isinstance(word, Word) and not word.fixed:
        if word == "$PWD":
            return Value(word, "property")
        # It stands for the same files as its owner, but is not the text that a variable holds.
        source = word.sources[0]
        is_variable = owner.kind == "variable"
        if is_variable or isinstance(source, Script):
            return Value(
                values.unknown(text, f"{root}." if is_variable else source), "property", root
            )
    if name is None and owner.kind == "string":
        return Value(values.unknown(text), "string")
    if owner.root == "$profile" and name and name.endswith(("host", "hosts")):
        return owner
    is_element = name is None and owner.kind in ("variable", "element")
    return Value(values.unknown(text), "element" if is_element else "property", root)

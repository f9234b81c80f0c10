"""Guesses what an MCP or unknown tool does to a path, from its name and the argument's key."""

import re

from hook_bridge._access import DELETES, NAMES, READS, WRITES, Access, by_name

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_MOVING = frozenset({"move", "rename", "mv"})
_COPYING = frozenset({"copy", "cp", "duplicate", "upload", "convert", "extract", "sync"})
_VERBS = by_name(
    {
        " ".join(["read get view open load show cat fetch", *_COPYING]): READS,
        "write create edit multiedit save append update put patch replace insert modify overwrite "
        "mkdir touch truncate chmod chown download export screenshot format apply": WRITES,
        " ".join(["delete remove rm rmdir unlink trash erase purge destroy", *_MOVING]): DELETES,
        "list ls tree glob stat exists": NAMES,
    }
)
_ABOUT_A_FILE = frozenset({"info", "metadata", "stats", "size", "exists", "tree"})
_PART_OF_A_FILE = re.compile(r"(line|text|symbol|block|cell|row|column|sheet|section|import)s?")
_SOURCES = frozenset({"source", "sources", "src", "from", "input", "old", "template"})
_DESTINATIONS = frozenset({"destination", "destinations", "dest", "dst", "output", "out", "save"})
_OTHER_ENDS = frozenset({"target", "to", "new"})  # alone, `target_file` is just the file


def guess_access(tool: str, key: str) -> Access:
    words, key_words = _words(tool), set(_words(key))
    verb = next((each for each in words if each in _VERBS), "read")
    access = _VERBS[verb]
    has_two_ends = verb in _MOVING or verb in _COPYING
    if key_words & _DESTINATIONS or (has_two_ends and key_words & _OTHER_ENDS):
        return WRITES
    if access == WRITES and key_words & _SOURCES:
        return READS
    if access == DELETES and any(map(_PART_OF_A_FILE.fullmatch, words)):
        return WRITES
    return NAMES if access == READS and _ABOUT_A_FILE.intersection(words) else access


def _words(name: str) -> list[str]:
    return [each.lower() for each in _WORD.findall(name[-100:])]

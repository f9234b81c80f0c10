"""Finds the commands that Perl, Ruby or PHP starts with `system("...")` and its relatives."""

import re

from hook_bridge.shell_analysis.inline.effects import Effects

_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
# Strings and comments are matched too, so that a mention in one is passed over.
_CALL = re.compile(
    r"(?<![\w.>$:])(?:system|exec|shell_exec|passthru|spawn)\s*+\(?\s*+"
    rf"((?:{_STRING})(?:\s*+,\s*+(?:{_STRING}))*+)(?!\s*+[.+%])"
    rf"""|{_STRING}|["'].*|(?<!\S)#[^\n]*+""",
    re.S,
)


def read(code: str, effects: Effects) -> None:
    for arguments in filter(None, _CALL.findall(code)):
        words = [each[1:-1] for each in re.findall(_STRING, arguments, re.S)]
        if len(words) > 1:
            effects.start(words)
        elif "#{" not in words[0]:
            effects.start_line(words[0])

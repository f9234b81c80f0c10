"""The inline code that a command is given, in any language."""

import re
from typing import NamedTuple

from hook_bridge import Command
from hook_bridge_guards.calls.inputs import flag_value, input_of
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set

_SCRIPT_FLAGS = ("-e", "--eval", "-p", "--print", "-pe")
CODE_FLAGS = {
    **dict.fromkeys(word_set("python pypy ipython"), ("-c",)),
    **dict.fromkeys(word_set("node bun tsx ts-node zx"), _SCRIPT_FLAGS),
    **dict.fromkeys(word_set("ruby lua luajit rscript julia osascript groovy elixir"), ("-e",)),
    "perl": ("-e", "-E"),
    "php": ("-r",),
    "deno": (),
}
"""The interpreters, each with the flags that give it a program."""
# The consoles of frameworks and stores. What follows one of these words may be code.
_CONSOLES = {
    **dict.fromkeys(word_set("manage.py django-admin django flask"), word_set("shell shell_plus")),
    **dict.fromkeys(word_set("mongo mongosh"), word_set("")),
    "rails": word_set("runner r console c"),
    "artisan": word_set("tinker"),
    "mix": word_set("run eval"),
    "deno": word_set("eval"),
}

_TOKEN = Regex(
    r"""(?s)(?:^|(?<=\s))(?:\#|//)[^\n]*+"""
    r'''|"""(.*?)(?:"""|\Z)'''
    r"""|'''(.*?)(?:'''|\Z)"""
    r"""|"((?:[^"\\\n]|\\.)*+)"?|'((?:[^'\\\n]|\\.)*+)'?|`((?:[^`\\]|\\.)*+)`?"""
)
_PLACEHOLDER = Regex(r'"(\d+)"')


class Code(NamedTuple):
    """A program, taken apart so that a mention in a string or a comment is not read as a call."""

    outline: str
    """The program without comments, and with `"0"`, `"1"` and so on for its strings."""
    strings: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "Code":
        strings: list[str] = []

        def placeholder(token: re.Match[str]) -> str:
            if token.lastindex is None:
                return ""
            strings.append(token[token.lastindex].replace("\\n", "\n"))
            return f'"{len(strings) - 1}"'

        return cls(_TOKEN.sub(placeholder, text), tuple(strings))

    def strings_in(self, part: str) -> list[str]:
        """The strings in a part of the outline."""
        return [self.strings[int(number)] for number in _PLACEHOLDER.findall(part)]


def inline_text(command: Command) -> str:
    """The program that an interpreter or a framework's console is given, or else nothing."""
    for name in command.names:
        words = _CONSOLES.get(name)
        if words is not None and (not words or not words.isdisjoint(command.operands)):
            return "\n".join([*filter(_is_code, map(flag_value, command.args)), input_of(command)])
        if name in CODE_FLAGS:
            given = command.flag_values(*CODE_FLAGS[name])
            reads_input = command.operands[:1] in ((), ("-",)) and not command.has_flag("-m")
            return "\n".join(given) or (input_of(command) if reads_input else "")
    return ""


def _is_code(word: str) -> bool:
    return "://" not in word.partition("(")[0] and any(each in word for each in "(. ")

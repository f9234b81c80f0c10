"""Whether a sed or awk program only prints."""

import re
from typing import Literal

Effect = Literal["prints", "writes", "runs"]


def _delimited(delimiter: str, brackets: bool) -> str:
    # seds disagree on a delimiter between brackets, so such a program is not taken apart.
    bracket = rf"\[\^?\]?(?:\[:\w+:\]|(?!{delimiter})[^]\n])*+\]|" if brackets else ""
    other = r"[^\\\n\[]" if brackets else r"[^\\\n]"
    return rf"(?:{bracket}\\.|(?!{delimiter}){other})*+{delimiter}"


_ADDRESS = rf"(?:[+~]?\d+(?:~\d+)?|\$|/{_delimited('/', True)}[IM]*)"
_SED_COMMAND = re.compile(
    rf"[\s;]*+(?:{_ADDRESS}(?:\s*,\s*{_ADDRESS})?)?[ !]*+(?:"
    rf"s(?P<s>[^\\\n]){_delimited('(?P=s)', True)}{_delimited('(?P=s)', False)}[gpiImM\d]*+"
    rf"|y(?P<y>[^\\\n]){_delimited('(?P=y)', False) * 2}"
    r"|[{}pPdDnNgGhHxz=F]|[qQl] *\d*|[:btT] *\w*(?=[\s;}]|\Z)|[aic](?:[^\\\n]|\\.)*+|#[^\n]*"
    r"|(?P<file>[wWrR])[^\n]*|\Z)",
    re.S,
)
_AWK_TOKEN = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"|#[^\n]*|(?:^|(?<=[~(,{};!&|\n]))\s*+/(?:[^/\\\n"]|\\.)*+/|\w+|\|\||\\\n|\S|\n',
    re.S,
)


def sed(program: str) -> Effect:
    effect: Effect = "prints"
    at = 0
    while at < len(program):
        command = _SED_COMMAND.match(program, at)
        if not command:
            return "runs"  # `e`, or something that we cannot tell from it
        if command["file"]:
            effect = "writes"  # or reads a file that `paths` does not show
        at = command.end()
    return effect


def awk(program: str) -> Effect:
    if re.search(r"\bsystem\b|@(?:load|include|\w+\s*\()", program):
        return "runs"
    effect: Effect = "prints"
    printing, depth, last = False, 0, ""
    for token in _AWK_TOKEN.findall(program):
        if token == "|":
            return "runs"
        if token in ("print", "printf"):
            printing, depth = True, 0
        elif token in ("(", ")"):
            depth += 1 if token == "(" else -1
        elif token in (";", "}") or (
            token == "\n" and last not in (",", "||", "&", "?", ":", "\n")
        ):
            printing = False
        elif (token == ">" and printing and depth <= 0) or token in ("getline", "ARGV"):
            effect = "writes"
        elif (
            token == "/"
            and re.search(r'["#]', program)
            and re.search(r'/[^/\n]*["#][^/\n]*/', program)
        ):
            # A division or a pattern? A quote in a pattern would hide what follows.
            return "runs" if "|" in program else "writes" if ">" in program else "prints"
        last = token
    return effect

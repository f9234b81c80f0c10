"""Whether a sed or awk program only prints."""

import re
from typing import Literal

Effect = Literal["prints", "writes", "runs"]


def _delimited(delimiter: str, brackets: bool) -> str:
    # In a pattern, a delimiter between brackets does not end it.
    bracket = r"\[\^?+\]?+(?:\[:\w+:\]|(?!\[[.=:])[^]\n])*+\]|" if brackets else ""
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
_MAX_AWK = 8000  # past this, unclosed quotes would take too long to try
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
    if len(program) > _MAX_AWK or re.search(
        r"system\b(?!\s*[/\"])|@(?:load|include|\w+\s*\()", program
    ):
        return "runs"
    effect: Effect = "prints"
    has_quotes = '"' in program or "#" in program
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
        elif token == "/" and has_quotes:
            # A division, or a pattern? A quote or `#` in a pattern would hide what follows it.
            return "runs" if re.search(r"(?<!\|)\|(?!\|)", program) else _at_worst(program)
        last = token
    return effect


def _at_worst(program: str) -> Effect:
    return (
        "writes"
        if re.search(r"getline|ARGV", program) or ">" in program.partition("print")[2]
        else "prints"
    )

"""Tells whether a sed or awk program only prints, writes files, or runs commands."""

import re
from typing import Literal

Effect = Literal["prints", "writes", "runs"]


def _delimited(delimiter: str, brackets: bool) -> str:
    # In a pattern, a delimiter between brackets does not end the pattern.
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
_AWK_TOKEN = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"|#[^\n]*'
    r'|(?:^|(?<=[~(,{};!&|\n])(?<!\\\n))[ \t]*+/(?:\[[^]/"\n]++\]|[^[/\\\n"]|\\.)*+/'
    r"|\w+|\|\||\\\n|\S|\n",
    re.S,
)
_AWK_RUNS = re.compile(r'system\b(?!\s*[/"])|@(?:load|include|[\w:]+\s*\()')
_LINE_GOES_ON = (",", "||", "&", "?", ":", "\n")


def sed(program: str) -> Effect:
    effect: Effect = "prints"
    at = 0
    while at < len(program):
        command = _SED_COMMAND.match(program, at)
        if not command:
            return "runs"  # the command `e`, or an unknown command that may be `e`
        if command["file"]:
            effect = "writes"  # or reads a file that `paths` does not show
        at = command.end()
    return effect


def awk(program: str) -> Effect:
    if _AWK_RUNS.search(program):
        return "runs"
    effect: Effect = "prints"
    printing, depth, last = False, 0, ""
    for match in _AWK_TOKEN.finditer(program):
        token = match[0]
        if token in ("|", '"'):
            return "runs"
        if token == "/":  # a division, or a pattern: from here on we cannot tell code from text
            rest = program[match.end() :]
            if re.search(r"(?<!\|)\|(?!\|)", rest):
                return "runs"
            redirects = ">" in (rest if printing else rest.partition("print")[2])
            return "writes" if redirects or "getline" in rest or "ARGV" in rest else effect
        if token.lstrip("0123456789") in ("print", "printf"):
            printing, depth = True, 0
        elif token in ("(", ")"):
            depth += 1 if token == "(" else -1
        elif token in (";", "}") or (token == "\n" and last not in _LINE_GOES_ON):
            printing = False
        elif (token == ">" and printing and depth <= 0) or token in ("getline", "ARGV"):
            effect = "writes"  # or reads a file that `paths` does not show
        last = last if token[0] == "#" else token
    return effect

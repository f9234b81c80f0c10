"""Tells whether a sed or awk program prints, writes or runs commands, and which files it names."""

import re
from collections.abc import Sequence
from typing import Literal

from hook_bridge._access import READS, WRITES, Named
from hook_bridge.shell_analysis.words import ansi_c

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
    r"|(?P<use>[wWrR])[ \t]*+(?P<file>[^\n]*)|\Z)",
    re.S,
)
_AWK_TOKEN = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"|#[^\n]*'
    r'|(?:^|(?<=[~(,{};!&|\n])(?<!\\\n))[ \t]*+/(?:\[[^]/"\n]++\]|[^[/\\\n"]|\\.)*+/'
    r"|\w+|\|\||\\\n|\S|\n",
    re.S,
)
_AWK_RUNS = re.compile(r'system\b(?!\s*[/"])|@(?:load|include|[\w:]+\s*\()')
_AWK_FILE_OPERATORS = {"print": ">", "printf": ">", "getline": "<", "ARGV": "="}
_LINE_GOES_ON = (",", "||", "&", "?", ":", "\n")


def sed(program: str) -> Effect:
    effect: Effect = "prints"
    at = 0
    while at < len(program):
        command = _SED_COMMAND.match(program, at)
        if not command:
            return "runs"  # the command `e`, or an unknown command that may be `e`
        if command["file"] is not None:
            effect = "writes"  # or reads another file
        at = command.end()
    return effect


def sed_files(program: str) -> list[Named]:
    """The files of the commands `r`, `R`, `w` and `W`, and of the flag `w` of `s`."""
    files, at = [], 0
    while at < len(program):
        if command := _SED_COMMAND.match(program, at):
            if command["file"]:
                files.append((command["file"], READS if command["use"] in "rR" else WRITES))
            at = command.end()
        else:
            break
    return files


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
            effect = "writes"  # or reads another file
        last = last if token[0] == "#" else token
    return effect


def awk_files(program: str, assignments: Sequence[str]) -> list[Named]:
    """The files after `print >`, `getline <` and `ARGV[n] =`, given as a string or a variable."""
    tokens = [each for each in _AWK_TOKEN.findall(program) if each[0] not in "#\\"]
    values: dict[str, list[str]] = {}
    for name, _, value in (each.partition("=") for each in assignments):
        values.setdefault(name, []).append(value)
    for name, operator, value in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if operator == "=" and value[0] == '"':
            values.setdefault(name, []).append(_awk_string(value))
    files: list[Named] = []
    seen: set[Named] = set()
    awaited, depth = "", 0  # the operator that would name a file, and the brackets opened since
    for at, token in enumerate(tokens):
        if token in _AWK_FILE_OPERATORS:
            awaited, depth = _AWK_FILE_OPERATORS[token], 0
        elif token in ("(", "[", ")", "]"):
            depth += 1 if token in "([" else -1
            awaited = awaited if depth >= 0 else ""
        elif token in (";", "}") or (token == "\n" and tokens[at - 1] not in _LINE_GOES_ON):
            awaited = ""
        elif token == awaited and depth == 0:
            target = [each for each in tokens[at + 1 : at + 6] if each not in (">", "(")] + ["", ""]
            is_whole = not re.match(r'[\w"$]', target[1])  # two values side by side are joined
            access = WRITES if awaited == ">" else READS
            if is_whole and target[0][:1] == '"':
                files.append((_awk_string(target[0]), access))
            elif is_whole and (target[0], access) not in seen:
                seen.add((target[0], access))
                files += [(each, access) for each in values.get(target[0], [])]
            awaited = ""
    return files


def _awk_string(token: str) -> str:
    return ansi_c(token[1:-1].replace("\\/", "/"))

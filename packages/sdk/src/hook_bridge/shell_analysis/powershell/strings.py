"""Reads PowerShell's blanks, strings, variables and bare words."""

import re
from abc import ABC, abstractmethod

from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.syntax import NUMBER, Findings, Item, Parameter, Script, Step
from hook_bridge.shell_analysis.table import dotnet
from hook_bridge.shell_analysis.words import Pieces

SINGLE, DOUBLE, DASHES = "'\u2018\u2019\u201a\u201b", '"\u201c\u201d\u201e', "-\u2013\u2014\u2015"
ENDS_A_WORD = r"\s&(),;{}|"
_BLANK = r"[^\S\r\n]++|`(?:\r\n|\s)|<#(?s:.*?)(?:#>|\Z)|#[^\r\n]*+"
BLANKS = re.compile(f"(?:{_BLANK})*+")
LINES = re.compile(rf"(?:{_BLANK}|[\r\n])*+")
VARIABLE = re.compile(
    r"\$(?:\{((?:`.|[^`}]){0,300}+)\}|([$^]|\?(?!\w))|((?:[\w?]|:(?!:))++))", re.S
)
HERE_STRING = re.compile(rf"@([{SINGLE}{DOUBLE}])[^\S\r\n]*+(?=[\r\n])")
_HERE_END = {
    quote: re.compile(rf"(?:\r\n|[\r\n])[{quotes}]@")
    for quotes in (SINGLE, DOUBLE)
    for quote in quotes
}
_SINGLE_QUOTED = re.compile(f"[{SINGLE}]((?:[^{SINGLE}]++|[{SINGLE}]{{2}})*+)([{SINGLE}]?)")
_DOUBLED = re.compile(f"[{SINGLE}]([{SINGLE}])")
_PLAIN_IN_QUOTES = re.compile(f"[^`${DOUBLE}]++")
_PLAIN_IN_HERE_STRING = re.compile(r"[^`$]++")
_PLAIN_IN_WORD = re.compile(f"[^`${SINGLE}{DOUBLE}{ENDS_A_WORD}]++")
_ESCAPE = re.compile(r"`(?:u\{([\da-fA-F]{1,5})\}|(.))?", re.S)
_ESCAPED = dict(zip("0abefnrtv", "\0\a\b\x1b\f\n\r\t\v", strict=True))
_SCOPE = re.compile(r"(global|script|local|private|using|variable):")
_ON_A_DRIVE = re.compile(r"(?is)([a-z]|temp|(\S+\\)?filesystem:):.+")
_CONSTANTS = ("true", "false", "null")
_NUMBERS = ("?", "lastexitcode", "pid")


def variable_name(found: re.Match[str]) -> str:
    """Our name for a variable: `$name` in lower case, and `NAME` for one of the environment."""
    name = (found[1] or found[2] or found[3] or "").replace("`", "").lower()
    if name.startswith("env:"):
        return name[4:].upper()
    name = name[scope.end() :] if (scope := _SCOPE.match(name)) else name
    return name.upper() if name in ("home", "pwd") else "$_" if name == "psitem" else f"${name}"


def add_command(item: Item, *words: str) -> Script:
    """List a command that an expression of `item` amounts to."""
    call = Item()
    call.words = list(words)
    script = Script(call)
    script.outline, script.runs = ["c"], "once"
    item.inner.append(script)
    return script


class Strings(ABC):
    """The text and a place in it. A method reads what starts there, and moves past it."""

    def __init__(self, text: str, findings: Findings) -> None:
        self._text, self._at, self._findings = text, 0, findings
        self._item_name = "$_"
        """Our name for `$_` in the block that is being read."""
        self._files: dict[str, str] = {}
        """The path of each variable that is a file, as `${C:a.txt}` is."""
        findings.in_doubt |= bool(values.MARKS.search(text))

    @abstractmethod
    def _group(self, item: Item) -> Step[str]:
        """Read `(...)`, `$(...)` or `@(...)`, and add its commands to `item`."""

    @abstractmethod
    def _statements(self, closer: str, *, is_captured: bool) -> Step[Script]:
        """Read statements, and the bracket that ends them."""

    def _variable_name(self, found: re.Match[str]) -> str:
        name = variable_name(found)
        if ":" in name and _ON_A_DRIVE.fullmatch(written := found[1] or found[3] or ""):
            self._files[name] = re.sub(r"(?s)`(.)", r"\1", written)
        return self._item_name if name == "$_" else name

    def _variable(self, found: re.Match[str], item: Item, *, is_read: bool = True) -> str:
        name = self._variable_name(found)
        if is_read and name in self._files:
            script = add_command(item, "Get-Content", Parameter("-Path"), self._files[name])
            return values.unknown(found[0], script)
        if name[:1] == "$" and name[1:] in _CONSTANTS:
            return name
        if name == "$profile":
            return values.below_variable("USERPROFILE", dotnet.PROFILE)
        if name in ("HOME", "PWD"):
            return values.unknown(f"${name}", name)
        return values.unknown(found[0], NUMBER if name[1:] in _NUMBERS else name)

    def _next(self) -> str:
        return self._text[self._at : self._at + 1]

    def _sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._at)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _skips(self, text: str) -> bool:
        is_there = self._text.startswith(text, self._at)
        self._at += len(text) * is_there
        return is_there

    def _invalid(self) -> None:
        self._findings.in_doubt = self._findings.is_invalid = True

    def _has_budget(self) -> bool:
        """Count a token. Past the limit the rest of the text is skipped, which ends every loop."""
        if not self._findings.spend(1):
            self._at = len(self._text)
        return self._at < len(self._text)

    def _at_string(self) -> bool:
        first = self._next()
        return bool(first and (first in SINGLE + DOUBLE or self._sees(HERE_STRING)))

    def _string(self, item: Item) -> Step[str]:
        pieces = Pieces()
        if start := self._take(HERE_STRING):
            yield from self._here_string(start[1], pieces, item)
        else:
            yield from self._quoted(pieces, item)
        return pieces.word()

    def _quoted(self, pieces: Pieces, item: Item) -> Step[None]:
        if single := self._take(_SINGLE_QUOTED):
            pieces.quoted(_DOUBLED.sub(r"\1", single[1]))
            if not single[2]:
                self._invalid()
            return
        self._at += 1
        while self._next():
            if plain := self._take(_PLAIN_IN_QUOTES):
                pieces.quoted(plain[0])
            elif self._next() in DOUBLE:
                self._at += 1
                if not self._next() or self._next() not in DOUBLE:
                    return
                pieces.quoted(self._next())
                self._at += 1
            else:
                yield from self._special(pieces, item)
        self._invalid()

    def _here_string(self, quote: str, pieces: Pieces, item: Item) -> Step[None]:
        text = self._text
        found = _HERE_END[quote].search(text, self._at)
        end, after = found.span() if found else (len(text), len(text))
        self._at = min(end, self._at + (2 if text.startswith("\r\n", self._at) else 1))
        if quote in SINGLE:
            pieces.quoted(text[self._at : end])
            self._at = end
        else:
            self._findings.spend(0, end - self._at)  # one may hold another, which is searched again
        while self._at < end:
            if plain := _PLAIN_IN_HERE_STRING.match(text, self._at, end):
                pieces.quoted(plain[0])
                self._at = plain.end()
            else:
                yield from self._special(pieces, item)
        if not found or self._at > end:
            self._invalid()
        self._at = max(self._at, after)

    def _special(self, pieces: Pieces, item: Item) -> Step[None]:
        """Read what a backtick or a `$` starts."""
        if escape := self._take(_ESCAPE):
            letter = chr(int(escape[1], 16)) if escape[1] else escape[2] or ""
            self._findings.in_doubt |= bool(escape[1] and values.MARKS.match(letter))
            pieces.quoted(letter if escape[1] else _ESCAPED.get(letter, letter))
        elif self._text.startswith("$(", self._at):
            start = self._at
            pieces.add((yield self._group(item)))
            self._check_end_in_string(start)
        elif variable := self._take(VARIABLE):
            pieces.add(self._variable(variable, item))
            # The string's end is found before its variables are, also inside `${...}`.
            self._findings.in_doubt |= not re.fullmatch(r"[\w:(). -]*", variable[1] or "")
        else:
            self._findings.in_doubt |= self._text.startswith("${", self._at)
            pieces.quoted("$")
            self._at += 1
            self._has_budget()

    def _check_end_in_string(self, start: int) -> None:
        """In a string, PowerShell ends `$(...)` by counting brackets, also those in quotes."""
        if not self._findings.spend(0, self._at - start):
            return
        code, depth = self._text[start : self._at], 0
        for bracket in re.finditer(r"[()]", code):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0 and bracket.end() < len(code):
                break
        else:
            # It also takes `""` and a backtick before a quote for one quote.
            if depth == 0 and not re.search(f"[`{DOUBLE}][{DOUBLE}]", code):
                return
        self._findings.in_doubt = True

    def _bare_word(self, item: Item) -> Step[str]:
        pieces = Pieces()
        while first := self._next():
            if plain := self._take(_PLAIN_IN_WORD):
                pieces.quoted(plain[0])
            elif first in SINGLE + DOUBLE:
                yield from self._quoted(pieces, item)
            elif first in "`$":
                yield from self._special(pieces, item)
            else:
                break
        return pieces.word()

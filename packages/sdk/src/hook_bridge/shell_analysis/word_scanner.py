"""Reads one word: its quotes, its expansions, and the scripts inside them."""

import re
from abc import ABC, abstractmethod

from hook_bridge.shell_analysis.syntax import ANYTHING, NUMBER, Findings, Item, Script, Step
from hook_bridge.shell_analysis.words import Pieces, ansi_c

BLANKS = re.compile(r"(?:[ \t]+|\\\n)*+(?:#[^\n]*)?")
NAMES = re.compile(r"(?<!\w)[A-Za-z_]\w*")
_BARE = re.compile(r"""[^ \t\n;&|()<>'"\\$`]+""")
_PATTERN_LIST = re.compile(r"""\([^\s;&()<>'"\\$`]+\)""")
_IN_QUOTES = re.compile(r'[^"\\$`]+')
_IN_HEREDOC = re.compile(r"(?:[^\\$`]+|\$\w|\\[^\\$`\n])++")
_IN_BRACES = re.compile(r"""[^}'"\\$`]+""")
_IN_ARITHMETIC = re.compile(r"""[^()'"\\$`]+""")
_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*|[\d@*#?$!-])|\{([A-Za-z_]\w*|[1-9]?\d|[@*])\})", re.A)
_PARAMETER = re.compile(r"([#!]?)(\w+|[@*#?$!-])(\[[^]]{0,200}\]?)?(:?=|:[^-+?]|@P)?", re.A)
_ONLY_CHECKED = re.compile(r"([A-Za-z_]\w*|[1-9]):?\?", re.A)
_ANSI_C = re.compile(r"\$'((?:[^'\\]+|\\.)*+)'", re.S)
_BACKTICKS = re.compile(r"`((?:[^`\\]+|\\.)*+)`", re.S)
_ARRAY = re.compile(r"[A-Za-z_]\w*\+?=")
_MAX_SHOWN = 200  # without a limit, each level of nesting would repeat all the text inside


class WordScanner(ABC):
    def __init__(self, text: str, findings: Findings) -> None:
        self.text, self.at, self.findings = text, 0, findings

    @abstractmethod
    def script(self, *, nested: bool = False) -> Step[Script]:
        """Read commands up to the end of the text or, if nested, past the closing `)`."""

    def doubt(self) -> None:
        self.findings.in_doubt = True

    def goes_on(self) -> bool:
        """Whether there is more to read, within the limits."""
        if not self.findings.spend(1):
            self.at = len(self.text)
        return self.at < len(self.text)

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        if not match:
            return ""
        self.at = match.end()
        return match[0]

    def word(self, item: Item) -> Step[Pieces]:
        text, pieces, start = self.text, Pieces(), self.at
        while self.goes_on():
            char = text[self.at]
            if bare := self.take(_BARE):
                pieces.bare(bare)
            elif char == "'":
                pieces.quoted(self._single_quotes())
            elif char == '"':
                self.at += 1
                yield self._double_quotes(item, pieces)
            elif char == "\\":
                self._backslash(pieces)
            elif char in "$`":
                yield self._expansion(item, pieces, quoted=False)
            elif text.startswith(("<(", ">("), self.at):
                begin = self.at
                self.at += 2
                item.inner.append((yield self.script(nested=True)))
                pieces.expansion(self._shown(begin, char + "(...)"), NUMBER, False)
            elif char != "(" or self.at == start:
                break
            elif text[self.at - 1] == "=" and _ARRAY.fullmatch(text, start, self.at):
                yield self._array(item, pieces)
            elif text[self.at - 1] in "?*+@!" and (patterns := self.take(_PATTERN_LIST)):
                pieces.bare(patterns)
                if re.match(r"\([^|]*?(e[^\w|)]|\+\w)", patterns):
                    self.doubt()  # in zsh, `*(e:code:)` and `*(+name)` run code for each file
            else:
                break
        return pieces

    def _backslash(self, pieces: Pieces) -> None:
        escaped = self.text[self.at + 1 : self.at + 2]
        self.at += 1 + len(escaped)
        if escaped != "\n":
            pieces.quoted(escaped or "\\")
        elif self.text[self.at : self.at + 1] not in " \t\n":
            self.doubt()  # the halves may join into a keyword, an assignment or a descriptor

    def _single_quotes(self) -> str:
        start, end = self.at + 1, self.text.find("'", self.at + 1)
        if end < 0:
            self.doubt()
            end = len(self.text)
        self.at = min(end + 1, len(self.text))
        return self.text[start:end]

    def _double_quotes(self, item: Item, pieces: Pieces) -> Step[None]:
        while self.goes_on():
            pieces.quoted(self.take(_IN_QUOTES))
            char = self.text[self.at : self.at + 1]
            if char == '"':
                self.at += 1
                return
            if char == "\\":
                self._escape(pieces, '$`"\\')
            elif char:
                yield self._expansion(item, pieces, quoted=True)
        self.doubt()

    def heredoc_text(self, item: Item) -> Step[str]:
        """Read all of the text as the body of a heredoc whose delimiter has no quotes."""
        pieces = Pieces()
        while self.at < len(self.text):
            if "$" in (run := self.take(_IN_HEREDOC)):
                pieces.expansion(run, ANYTHING, False)
            elif run:
                pieces.quoted(run)
            elif self.text[self.at] == "\\":
                self._escape(pieces, "$`\\")
            elif not self._variable(pieces, quoted=True) and self.goes_on():
                yield self._expansion(item, pieces, quoted=True, heredoc=True)
        return pieces.word()

    def _escape(self, pieces: Pieces, special: str) -> None:
        pair = self.text[self.at : self.at + 2]
        self.at += len(pair)
        if pair != "\\\n":
            pieces.quoted(pair[-1] if pair[-1] in special else pair)

    def _variable(self, pieces: Pieces, quoted: bool) -> bool:
        match = _VARIABLE.match(self.text, self.at)
        if match:
            self.at = match.end()
            name = match[1] or match[2]
            pieces.expansion(match[0], name, not quoted or name == "@")
        return bool(match)

    def _expansion(
        self, item: Item, pieces: Pieces, quoted: bool, heredoc: bool = False
    ) -> Step[None]:
        text, start = self.text, self.at
        after = text[start + 1 : start + 2]
        if text[start] == "`":
            script = yield self._backticks(item, quoted and not heredoc)
            pieces.expansion(self._shown(start, "$(...)"), script, not quoted)
        elif self._variable(pieces, quoted):
            return
        elif after == "(":
            self.at += 1
            source: str | Script = NUMBER
            if not (text.startswith("((", self.at) and (yield self.arithmetic(item))):
                self.at += 1
                script = source = yield self.script(nested=True)
                item.inner.append(script)
            pieces.expansion(self._shown(start, "$(...)"), source, not quoted)
        elif after == "{":
            source = yield self._parameter(item, quoted)
            shown = self._shown(start, "${...}")
            pieces.expansion(shown, source, not quoted or "@" in shown)
        elif not quoted and (literal := self.take(_ANSI_C)):
            self.findings.bash_only += "\\'" in literal
            pieces.quoted(ansi_c(literal[2:-1]))
        else:
            self.at += 1
            if after == "[" or text.startswith("\\\n", self.at):
                self.doubt()  # old-style arithmetic, or an expansion cut in two
            if quoted or after != '"':
                pieces.quoted("$")

    def _shown(self, start: int, short: str) -> str:
        return self.text[start : self.at] if self.at - start <= _MAX_SHOWN else short

    def _backticks(self, item: Item, in_quotes: bool) -> Step[Script]:
        source = self.take(_BACKTICKS)[1:]
        if not source:
            self.doubt()
            source, self.at = self.text[self.at + 1 :] + "`", len(self.text)
        source = re.sub(r'\\([$`\\"])' if in_quotes else r"\\([$`\\])", r"\1", source[:-1])
        self.findings.spend(0, len(source))
        script: Script = yield type(self)(source, self.findings).script()
        item.inner.append(script)
        return script

    def _parameter(self, item: Item, quoted: bool) -> Step[str]:
        """Read `${...}`. Returns the source of the expansion's value."""
        self.at += 2
        head = _PARAMETER.match(self.text, self.at)
        prefix, name, subscript, operator = head.groups("") if head else ("", "", "", "@P")
        inside = Pieces()
        while self.goes_on():
            run = self.take(_IN_BRACES)
            inside.bare(run)
            if "<(" in run or ">(" in run:
                self.doubt()
            if self.text.startswith("}", self.at):
                self.at += 1
                break
            yield self._special(item, inside, quoted)
        else:
            self.doubt()
        if operator == "@P":  # expands the value as a prompt, or is an unknown form
            self.doubt()
        elif operator in ("=", ":=", "::"):  # the last starts zsh's `${name::=value}`
            self.findings.defaulted.append(name)
        is_list = subscript in ("[@]", "[*]")
        if (subscript and not is_list) or operator[:1] == ":" != operator[1:].replace("=", ":"):
            self.findings.arithmetic += NAMES.findall("".join(inside.mask))[1:] + inside.sources
        if prefix == "!" and not is_list:
            self.findings.arithmetic.append(name)
        if not inside.sources and _ONLY_CHECKED.match("".join(inside.text)):
            return name  # `${a:?}` is the value of `a`, or the command does not run
        return NUMBER if prefix == "#" else ANYTHING

    def _special(self, item: Item, pieces: Pieces, quoted: bool) -> Step[None]:
        """Read a quote, an escape or an expansion inside `${...}` or arithmetic."""
        char = self.text[self.at : self.at + 1]
        if char == "'":
            # Whether these quotes quote depends on the operator, and on bash's version.
            held = self._single_quotes()
            if re.search(r'[$`"}]' if quoted else r"\$[({]|`", held):
                self.doubt()
        elif char == '"':
            self.at += 1
            yield self._double_quotes(item, pieces)
        elif char == "\\":
            self._escape(pieces, "")
        elif char:
            if self.text.startswith("$'", self.at) and (literal := self.take(_ANSI_C)):
                if re.search(r"""[$`"'}]""", ansi_c(literal[2:-1])):
                    self.doubt()
            else:
                yield self._expansion(item, pieces, quoted)

    def arithmetic(self, item: Item) -> Step[bool]:
        """Read `((...))`, unless it turns out to be a subshell in a subshell."""
        start, known, inside, depth = self.at, len(item.inner), Pieces(), 0
        self.at += 2
        while self.goes_on():
            inside.bare(self.take(_IN_ARITHMETIC))
            char = self.text[self.at : self.at + 1]
            if char == ")" and not depth:
                if not self.text.startswith("))", self.at):
                    self.findings.spend(0, self.at - start)
                    self.at = start
                    del item.inner[known:]
                    return False
                self.at += 2
                pairs = zip(inside.text, inside.mask, strict=True)
                written = " ".join(text for text, mask in pairs if mask[:1] != "\1")
                self.findings.arithmetic += NAMES.findall(written) + inside.sources
                return True
            if char in ("(", ")"):
                depth += 1 if char == "(" else -1
                self.at += 1
            else:
                yield self._special(item, inside, True)
        self.doubt()
        return True

    def _array(self, item: Item, pieces: Pieces) -> Step[None]:
        start = self.at
        self.at += 1
        while self.goes_on():
            self.take(BLANKS)
            before = self.at
            element: Pieces = yield self.word(item)
            if self.at > before:
                item.operands += element.words(self.findings)
                if self.text[before] == "[":
                    index = "".join(element.text).partition("]=")[0]
                    self.findings.arithmetic += NAMES.findall(index)
                    self.findings.in_doubt |= "$(" in index or "`" in index
                continue
            char = self.text[self.at : self.at + 1]
            self.at += len(char)
            if char == ")":
                pieces.expansion(self._shown(start, "(...)"), ANYTHING, False)
                return
            if char != "\n":
                break
        self.doubt()

"""Splits a command line into commands and words, and leaves out the contents that it carries.

The SDK's scanner does not say where a word stands, and gives up on a line that is not valid.
This one reads any text, and leaves out whatever it cannot make sense of.
"""

import re
from dataclasses import dataclass, field

from hook_bridge_work.record.redaction.marks import LEFT_OUT, NOWHERE, Marks, Piece

SUBSTITUTION = "$_"
"""What a word has in the place of `$(...)`."""
_MOST_STEPS = 120_000
_CHARACTERS_A_STEP = 8
_DEEPEST = 20
_LONGEST_WORD = 8000

_BETWEEN = re.compile(
    r"(?P<blank>(?:[^\S\n]|[\\`]\r?\n)++)|(?P<comment>#[^\n]*)|(?P<here_string><<<)"
    r"|(?P<heredoc><<-?)|(?P<redirection>&?>[>|&]?|<[&>]?)|(?P<end>\|\||\|&?|&&|[\n;&`)]|\((?!\())"
)
_PART = re.compile(
    r"(?P<powershell_here_string>@(?P<quote>['\"])[ \t]*+\r?\n.*?(?:(?<=\n)(?P=quote)@|\Z))"
    r"|(?P<plain>\$?\(\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}+\)\)|\$\{[^{}\n'\"`(]{0,300}+\}"
    r"|(?:[^\s'\"\\;&|<>()`$@]|@(?!['\"][ \t]*+\r?\n)|\$(?![('{])|\\(?=\w))++|\$(?=\{))"
    r"|'(?P<single>[^']*+)'|\$'(?P<ansi>(?:[^'\\]++|\\.)*+)'|\\(?P<escaped>[^\r\n])"
    r"|(?P<joined>\\\r?\n(?=\S))|(?P<substitution>\$\()|(?P<double>\")|(?P<unclosed>\$?')",
    re.DOTALL,
)
_QUOTED_PART = re.compile(
    r"(?P<plain>\$\(\(|(?:[^\"\\$]++|\$(?!\()|\\(?![\"\\$`\n]))++)|(?P<joined>\\\n)"
    r"|\\(?P<escaped>.)|(?P<substitution>\$\()",
    re.DOTALL,
)


@dataclass(slots=True)
class SimpleCommand:
    words: list[Piece] = field(default_factory=list)
    targets: list[Piece] = field(default_factory=list)
    """The files of its redirections."""
    comment: Piece | None = None
    is_captured: bool = False
    """Whether a pipe, a file or a substitution takes its output."""
    is_piped_to: bool = False


class _CannotReadError(Exception):
    """The text from `Splitter.at` on is not valid, or is past a limit."""


class Splitter:
    """Reads the lines of one text. The scripts within its words share its limits."""

    def __init__(self, marks: Marks, *, is_stored: bool = False) -> None:
        self._marks = marks
        self._is_stored = is_stored
        """Whether heredocs have lost their bodies already, and may have lost their last lines."""
        self._steps = _MOST_STEPS

    def split(self, script: Piece) -> list[SimpleCommand]:
        self._script, self._text = script, script.text
        self._at = self._read_up_to = 0
        self._commands: list[SimpleCommand] = []
        self._heredocs: list[tuple[str, bool]] = []
        try:
            self._read_commands(0)
        except _CannotReadError:
            self._marks.leave_out(script.part(self._read_up_to))
        return self._commands

    def _start_command(self, depth: int) -> SimpleCommand:
        self._commands.append(SimpleCommand(is_captured=depth > 0))
        return self._commands[-1]

    def _read_commands(self, depth: int) -> None:
        """Read to the end of the text, or of the substitution that we are in."""
        command, operator, parentheses = self._start_command(depth), "", 0
        while self._at < len(self._text):
            if not depth:
                self._read_up_to = self._at
            self._spend(depth)
            found = _BETWEEN.match(self._text, self._at)
            if not found:
                self._read_word(command, operator, depth)
                operator = ""
                continue
            self._at = found.end()
            if found.lastgroup == "comment":
                command.comment = self._script.part(*found.span())
            elif found.lastgroup == "end":
                parentheses += (found[0] == "(") - (found[0] == ")")
                if depth and parentheses < 0:
                    return
                if found[0] == "\n":
                    self._skip_heredocs()
                command.is_captured |= found[0] in ("|", "|&")
                command, operator = self._start_command(depth), ""
                command.is_piped_to = found[0] in ("|", "|&") and self._text.startswith(
                    " ", self._at
                )
            elif found.lastgroup != "blank":
                operator = found[0]
                command.is_captured |= operator in (">", ">>")
        if depth:
            raise _CannotReadError

    def _read_word(self, command: SimpleCommand, operator: str, depth: int) -> None:
        start, parts = self._at, list[Piece]()
        while found := _PART.match(self._text, self._at):
            if found.lastgroup == "unclosed":
                raise _CannotReadError
            self._take(found, parts, depth)
            if found.lastgroup == "double":
                while inner := _QUOTED_PART.match(self._text, self._at):
                    self._take(inner, parts, depth)
                if not self._text.startswith('"', self._at):
                    raise _CannotReadError
                self._at += 1
        if self._at == start:  # a lone `\` or `(`
            self._at += 1
            return
        text = "".join(part.text for part in parts)
        if operator == "<<<" or len(text) > _LONGEST_WORD:
            self._marks.leave_out(self._script.part(start, self._at))
            self._marks.contents.append(text)
            word = Piece(LEFT_OUT, [NOWHERE] * len(LEFT_OUT))
        elif len(parts) == 1:
            word = parts[0]
        else:
            word = Piece(text, [place for part in parts for place in part.places])
        self._steps -= len(word.text) // _CHARACTERS_A_STEP
        if operator in ("<<", "<<-"):
            self._heredocs.append((text.replace("\\", ""), operator == "<<-"))
        else:
            (command.targets if operator else command.words).append(word)

    def _take(self, found: re.Match[str], parts: list[Piece], depth: int) -> None:
        self._spend(depth)
        self._at, kind = found.end(), found.lastgroup or ""
        if kind == "substitution":
            self._read_commands(depth + 1)
            parts.append(Piece(SUBSTITUTION, [NOWHERE] * len(SUBSTITUTION)))
        elif kind not in ("joined", "double"):
            parts.append(self._script.part(*found.span(kind)))

    def _spend(self, depth: int) -> None:
        self._steps -= 1
        if self._steps < 0 or depth > _DEEPEST:
            raise _CannotReadError

    def _skip_heredocs(self) -> None:
        for delimiter, strips_tabs in self._heredocs:
            start, last = self._at, r"\t*+" * strips_tabs + re.escape(delimiter) + r"\r?$"
            if self._is_stored and self._text.startswith(LEFT_OUT, start):
                ending = rf"{re.escape(LEFT_OUT)}\n?(?:{last}\n?)?"
                found = re.compile(ending, re.MULTILINE).match(self._text, start)
            else:
                found = re.compile(rf"\n{last}\n?", re.MULTILINE).search(self._text, start - 1)
                end = found.start() if found else len(self._text)
                self._marks.leave_out(self._script.part(start, max(start, end)))
            self._at = found.end() if found else len(self._text)
        self._heredocs.clear()

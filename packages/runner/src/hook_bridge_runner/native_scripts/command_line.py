"""Finds the places in a script's command line that depend on a folder, and mends them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from hook_bridge_runner.harnesses.adapter import Adapter

_TOKEN = (
    r"(?s)\\.|\$\(|\$\w+|\$\{\w+(?:[:-](?:[^{}\"'`()]|\$\{\w+\})*)?\}|<<<|<<|[<>]&"
    r"|[^\\$\"'`\s;&|()<>#]+|."
)
_RUNS_A_FILE = (
    r"(?:ba|da|z)?sh|python[\d.]*|node|bun|deno|tsx|ruby|perl|php|pwsh|source|\.|run|exec"
)
_SCRIPT_SUFFIX = r"\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|jq|awk)"
_ASSIGNMENT = r"\w+="


@dataclass
class _Word:
    start: int
    text: str = ""
    """The word without its quotes."""


class _Variable(NamedTuple):
    start: int
    end: int
    name: str
    is_quoted: bool
    is_assigned: bool
    """Whether the variable is in the value of an assignment, which the shell never splits."""


class _Scan:
    """The simple commands and the variables of a line, up to the body of its first heredoc."""

    def __init__(self, line: str) -> None:
        self.commands: list[list[_Word]] = []
        self.variables: list[_Variable] = []
        self._line, self._at, self._has_heredoc = line, 0, False
        self._tokens = re.compile(_TOKEN)
        self._outer: list[tuple[str, bool, list[_Word], _Word | None]] = []
        self._is_quoted = False
        self._word: _Word | None = None
        self._begin_command()
        while found := self._tokens.match(line, self._at):
            self._at = found.end()
            self._take(found[0], found.start())

    def _begin_command(self) -> None:
        self._words: list[_Word] = []
        self._word = None
        self.commands.append(self._words)

    def _take(self, token: str, start: int) -> None:
        closes = self._outer and token == self._outer[-1][0] and not self._is_quoted
        if closes:
            _, self._is_quoted, self._words, self._word = self._outer.pop()
        elif token in ("$(", "`") or (token == "(" and not self._is_quoted):
            if token != "(":
                self._add("$", start)
            closer = "`" if token == "`" else ")"
            self._outer.append((closer, self._is_quoted, self._words, self._word))
            self._is_quoted = False
            self._begin_command()
        elif token == '"':
            self._add("", start)
            self._is_quoted = not self._is_quoted
        elif name := re.match(r"\$\{?(\w+)", token):
            self._add(token, start)
            assigns = all(re.match(_ASSIGNMENT, each.text) for each in self._words)
            self.variables.append(_Variable(start, self._at, name[1], self._is_quoted, assigns))
        elif self._is_quoted or token.startswith("\\"):
            self._add(token.removeprefix("\\"), start)
        else:
            self._take_unquoted(token, start)

    def _take_unquoted(self, token: str, start: int) -> None:
        if token == "'":
            self._add(self._skip_to("'"), start)
            self._at += 1
        elif token == "#" and self._word is None:
            self._skip_to("\n")
        elif token == "\n" and self._has_heredoc:
            self._at = len(self._line)
        elif token in ("\n", ";", "&", "|", ")"):
            self._begin_command()
        elif token.isspace() or token[0] in "<>":
            self._has_heredoc |= token == "<<"
            self._word = None
        else:
            self._add(token, start)

    def _skip_to(self, character: str) -> str:
        skipped = self._line[self._at :].partition(character)[0]
        self._at += len(skipped)
        return skipped

    def _add(self, text: str, start: int) -> None:
        if self._word is None:
            self._word = _Word(start)
            self._words.append(self._word)
        self._word.text += text


def quote_folders(line: str, adapter: Adapter, *, natively: bool) -> str:
    """Quote the harness's folder variables in `line`, so that a space in a path splits no word.

    `natively` says that the harness itself runs the line, and fills in its `quoted_variables`. The
    added quotes have a form that people do not write, so that `unquote_folders` can find them.
    """
    names = _folder_variables(adapter)
    if not any(name in line for name in names):
        return line
    for start, end, name, is_quoted, is_assigned in reversed(_Scan(line).variables):
        text = line[start:end]
        if natively and name in adapter.quoted_variables and "{" not in text:
            if is_quoted:  # the value comes in single quotes, which must not be in double ones
                line = f"{line[:start]}\"{text}''\"{line[end:]}"
        elif name in names and not is_quoted and not is_assigned:
            rest = f'/"{line[end + 1 :]}' if line[end : end + 1] == "/" else f"\"''{line[end:]}"
            line = f'{line[:start]}"{text}{rest}'
    return line


def unquote_folders(line: str, adapter: Adapter) -> str:
    """Undo `quote_folders`, for a line that the harness itself runs."""
    names = "|".join(_folder_variables(adapter))
    variable = rf"\$(?:{names})|\$\{{(?:{names})[^\"]*\}}"
    plain = re.sub(rf"\"({variable})(?:(/)\"|\"''|''\")", r"\1\2", line)
    return plain if quote_folders(plain, adapter, natively=True) == line else line


def _folder_variables(adapter: Adapter) -> list[str]:
    variables = adapter.script_variables.items()
    return [*(name for name, key in variables if key != "session_id"), *adapter.script_paths]


def relative_paths(line: str) -> list[int]:
    """The offsets of the words that are plainly paths relative to the line's starting folder."""
    found: list[int] = []
    for words in _Scan(line).commands:
        while words and re.match(_ASSIGNMENT, words[0].text):
            words = words[1:]
        texts = [each.text for each in words]
        if texts[:1] in (["cd"], ["pushd"]):
            is_relative = not re.match(r"[/~$]|\Z", "".join(texts[1:][-1:]))
            return [*found, words[-1].start] if is_relative else found
        found += [words[index].start for index in relative_words(texts)]
    return sorted(found)


def relative_words(words: list[str]) -> list[int]:
    """The positions of those words of one simple command that plainly are relative paths."""
    programs = _programs(words)
    return [
        index
        for index, word in enumerate(words)
        if re.match(r"(?:--?[\w-]+=)?\.[\w.-]*/", word)
        or re.fullmatch(rf"\w[\w./-]*{_SCRIPT_SUFFIX}|\w[\w.-]*/[\w./ -]*{_SCRIPT_SUFFIX}", word)
        or (index in programs and re.fullmatch(r"\w[\w.-]*/[\w./ -]+", word))
    ]


def _programs(words: list[str]) -> list[int]:
    """The positions of the program, and of the file that an interpreter is given to run."""
    positions = [0]
    for index, word in enumerate(words[1:], 1):
        before = words[positions[-1]].rpartition("/")[2]
        if word == "-c" or not (re.fullmatch(_RUNS_A_FILE, before) or word == "run"):
            break
        if not word.startswith("-"):
            positions.append(index)
    return positions


def anchor_script(line: str, anchor: str) -> str:
    """If `line` starts by running a script as `./name`, put `anchor` before that `./`."""
    if line.startswith("./"):
        return anchor + line
    words = _Scan(line).commands[0]
    for index in _programs([each.text for each in words]) if words else ():
        if line.startswith("./", start := words[index].start):
            return line[:start] + anchor + line[start:]
    return line

"""How the commands of one line are joined: by pipes, wrappers and substitutions."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hook_bridge import Command, ShellTool
from hook_bridge_guards.calls.commands import runs_of
from hook_bridge_guards.regex import Regex

_MAX_SUBSTITUTIONS = 64
_MAX_WRAPPERS = 8
_SIGNS = Regex(r"\\.|[$<]\(|[()`]", re.DOTALL)
_ASSIGNED = Regex(r"""(?<![^\s;&|("'])(\w+)=(?:"[^"\n]*|[^\s"';&|]*)\Z""")
_ONLY_MENTION = frozenset({"echo", "printf", "export", "local", "declare", "readonly", "typeset"})


class Substitution(NamedTuple):
    text: str
    """As written, such as `$(cat a)`."""
    variable: str | None
    """The variable that gets its output."""
    commands: list[Command]


class Line:
    """The commands of a command line, local and remote."""

    def __init__(self, tool: ShellTool) -> None:
        self.tool = tool
        self.runs = runs_of(tool)
        self.commands = [run.command for run in self.runs]

    def wrappers(self, command: Command) -> list[Command]:
        """The commands that start this one, such as `sudo`, `xargs` or `ssh`, innermost first."""
        found: list[Command] = []
        at = self._positions.get(id(command), 0)
        while len(found) < _MAX_WRAPPERS and (at := self._wrapper_of(at)) >= 0:
            found.append(self.commands[at])
        return found

    def started_by(self, wrapper: Command) -> Command | None:
        at = self._positions.get(id(wrapper), 0) + 1
        is_next = at < len(self.commands) and self._wrapper_of(at) == at - 1
        return self.commands[at] if is_next and not self.runs[at].is_remote else None

    def reader(self, command: Command) -> Command | None:
        """The next command in the pipe."""
        for each in (command, *self.wrappers(command)):
            if found := self._readers.get(each):
                return found
        return None

    def substitution_around(self, command: Command) -> Substitution | None:
        """The substitution that takes the command's output, unless it also runs outside one."""
        around = [
            each
            for each in self.substitutions
            if any(_is_same(inner, command) for inner in each.commands)
        ]
        return around[0] if around and self._times[command] <= len(around) else None

    def takers(self, substitution: Substitution) -> Iterator[tuple[Command, str]]:
        """Each command that is given the substitution's output, and the word that gives it."""
        variable = substitution.variable and re.compile(
            rf"\$\{{?{substitution.variable}\b(?!:?\+|:\d)"
        )
        is_cut = len(substitution.text) > 60
        for command in self.commands:
            for word in given_words(command):
                if (
                    substitution.text in word
                    or (variable and variable.search(word))
                    or (is_cut and not variable and "$(...)" in word)
                ):
                    yield command, word

    @cached_property
    def _times(self) -> Counter[Command]:
        """How often the text spells each command. A loop and an `eval` list theirs repeatedly."""
        is_repeated = re.search(r"\b(?:done|eval)\b", self.tool.command)
        return Counter(set(self.commands) if is_repeated else self.commands)

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {id(command): at for at, command in enumerate(self.commands)}

    @cached_property
    def _readers(self) -> dict[Command, Command]:
        return {each.piped_from: each for each in reversed(self.commands) if each.piped_from}

    def _wrapper_of(self, at: int) -> int:
        """A wrapper comes before what it starts, and spells it out in its own arguments."""
        command, is_remote = self.runs[at]
        nearest = max(at - (len(self.runs) if is_remote else _MAX_WRAPPERS), at - 200, 0)
        for before in range(at - 1, nearest - 1, -1):
            outer = self.commands[before]
            if outer.program in _ONLY_MENTION or not command.program:
                continue
            text = " ".join(outer.args)
            if command.program in re.split(r"[^\w.+-]+", text) and all(
                word in text for word in command.args
            ):
                return before
        return -1

    @cached_property
    def substitutions(self) -> list[Substitution]:
        """Innermost first."""
        text, found = self.tool.command, []
        opened: list[re.Match[str]] = []
        for sign in _SIGNS.finditer(text):
            closes = sign[0] == ")" or (sign[0] == "`" and opened and opened[-1][0] == "`")
            if not closes:
                opened += [sign] * (sign[0][0] != "\\")
            elif opened and (start := opened.pop())[0] != "(":
                name = _ASSIGNED.search(text[max(start.start() - 200, 0) : start.start()])
                inner = ShellTool(command=text[start.end() : sign.start()], cwd=self.tool.cwd)
                commands = [run.command for run in runs_of(inner)]
                found.append(
                    Substitution(text[start.start() : sign.end()], name and name[1], commands)
                )
                if len(found) == _MAX_SUBSTITUTIONS:
                    break
        return found


def given_words(command: Command) -> list[str]:
    """The arguments, and the text of a here-string or a heredoc."""
    has_text = any(each.operator.startswith("<<") for each in command.redirections)
    return [*command.args, command.stdin] if has_text and command.stdin else list(command.args)


def _is_same(written: Command, command: Command) -> bool:
    """Alike but for the variables that the whole line fills in."""
    return (
        written.program == command.program
        and len(written.args) == len(command.args)
        and all(a == b or "$" in a for a, b in zip(written.args, command.args, strict=True))
    )

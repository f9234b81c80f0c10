"""Where things stand in a PowerShell line: in which pipe, bracket, string or assignment.

The SDK lists what a line runs. To follow a value, a guard also needs to know who gets it.
"""

import re
from dataclasses import dataclass, field

_VARIABLE = r"\$(?:\{[^}]{1,200}\}|\w++(?::\w++)?)"
_IN_CODE = (
    rf"(?s)`.|<#.*?(?:#>|\Z)|(?<![^\s;])#[^\n]*+|@'\r?\n.*?(?:\n'@|\Z)|'[^']*+'?|{_VARIABLE}"
    r"|(?<=\s)@\w++"
    r'|@"(?=\r?\n)|[$@]?\(|@?\{|\|\||&&|[)}"|;\n]'
)
_IN_A_STRING = rf'(?s)`.|{_VARIABLE}|\$\(|\n"@|"'
_TARGET = r"(?:\[[\w.\[\]]++ ?)?(\$\{?[\w:]++)[\w.}\[\]$'\"-]*+"
_ASSIGNMENT = rf"\s*+(?:(?:{_TARGET}\s*+,\s*+)*+{_TARGET}\s*+(?:\+?=|in\b)|(?:return\b))?\s*+"
_ENTRY = r"\s*+(?:[\w'\"$.-]++\s*+=)?\s*+"
_HEAD = r"""(?:[&.]\s++(?:'([^']*)'|"([^"]*)"|(\S+))|([^\W\d][^\s(){};|]*|[%?]|\.{0,2}[\\/]\S+))"""
_TAKES_A_SCRIPT = r"(?i)\s*+(?:\S*(?:pwsh|powershell)(?:\.exe)?|iex|invoke-expression)\s"
_MAX_DEPTH = 40


@dataclass(eq=False)
class Group:
    """What a pair of brackets or of double quotes holds."""

    opening: str
    """Such as `(`, `$(`, `{`, `@{` or `"`. Empty for a string that is run as a script."""
    start: int
    end: int
    stage: "Stage"
    """The stage that it stands in."""


@dataclass(eq=False)
class Stage:
    """One command or expression of a pipe, or the whole inside of a string."""

    start: int
    end: int
    group: Group | None
    variable: str | None = None
    """What the pipe is assigned to, such as `$name`."""
    following: "Stage | None" = None
    name: str = ""
    """The command or the keyword that it starts with, in lower case. Empty for an expression."""
    groups: list[Group] = field(default_factory=list)

    @property
    def is_string(self) -> bool:
        return self.group is not None and self.group.opening.endswith('"')


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.stages: list[Stage] = []
        self.variables: list[tuple[str, int, int, Stage]] = []
        """Each variable that is read, in lower case, with its start, its end and its stage."""
        self._read(0, len(text), None, 0)

    def own_text(self, stage: Stage) -> str:
        """The stage's text, with blanks for what is in its groups and between its single quotes."""
        pieces, at = [], stage.start
        for group in stage.groups:
            pieces += [self.text[at : group.start], " " * (group.end - group.start)]
            at = group.end
        text = "".join([*pieces, self.text[at : stage.end]])
        return re.sub(r"'[^']*'", lambda found: " " * len(found[0]), text)

    def _read(self, at: int, end: int, group: Group | None, depth: int) -> int:
        """Read statements up to the group's closing sign, and return where that ends."""
        stage = self._stage(at, end, group, None)
        signs = re.compile(_IN_A_STRING if stage.is_string else _IN_CODE)
        closing = {'"': '"', '@"': '\n"@'}.get(group.opening if group else "", "")
        at = stage.start
        while found := signs.search(self.text, at, end):
            sign, at = found[0], found.end()
            is_closed = sign == closing if stage.is_string else sign in ")}"
            if is_closed and group and group.opening:
                stage.end = found.start()
                return at
            if (sign[0] == "$" and sign != "$(") or (sign[0] == "@" and sign[1:].isidentifier()):
                name = "$" + sign[1:].lower().strip("{}")
                self.variables.append((name, found.start(), at, stage))
            elif stage.is_string and sign != "$(":
                continue
            elif sign in ("|", ";", "\n", "&&", "||"):
                stage.end = found.start()
                stage = self._stage(at, end, group, stage if sign == "|" else None)
                at = stage.start
            elif depth < _MAX_DEPTH:
                at = self._nested(found, end, stage, depth + 1)
        return end

    def _nested(self, found: re.Match[str], end: int, stage: Stage, depth: int) -> int:
        sign, (start, at) = found[0], found.span()
        if sign[0] in "'\"" and re.compile(_TAKES_A_SCRIPT).match(self.text, stage.start):
            quoted = re.compile(r"'[^']*+'?|\"(?:[`\\].|[^\"])*+\"?").match(self.text, start, end)
            group = Group("", start, quoted.end() if quoted else end, stage)
            self._read(start + 1, group.end - 1, group, depth)
        elif sign in ("(", "$(", "@(", "{", "@{", '"', '@"'):
            group = Group(sign, start, end, stage)
            group.end = self._read(at, end, group, depth)
        else:
            return at
        stage.groups.append(group)
        return group.end

    def _stage(self, at: int, end: int, group: Group | None, before: Stage | None) -> Stage:
        stage = Stage(at, end, group)
        self.stages.append(stage)
        if stage.is_string:
            return stage
        is_entry = group is not None and group.opening == "@{"
        lead = r"\s*+" if before else _ENTRY if is_entry else _ASSIGNMENT
        if found := re.compile(lead).match(self.text, at, end):
            stage.start = found.end()
            stage.variable = found[2].lower().replace("{", "") if found.lastindex else None
        if before:
            before.following, stage.variable = stage, before.variable
        if head := re.compile(_HEAD).match(self.text, stage.start, end):
            name = "".join(head.groups("")).lower().replace("\\", "/").rpartition("/")[2]
            stage.name = name
        return stage

"""Follows a secret through a PowerShell line, where any value that nothing takes is printed."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hook_bridge import Command
from hook_bridge_guards.calls.outline import Group, Outline, Stage
from hook_bridge_guards.secrets import filters, flow
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.flow import Fate, Flow, Shape
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.secrets.setting_names import may_hold_secret
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set

Source = TypeVar("Source", Stage, Command)

_MAX_STEPS = 20_000
"""For the whole line. Past this or `_MAX_DEPTH`, a secret counts as shown."""
_MAX_DEPTH = 50
_KEYWORDS = word_set("if elseif else while do for foreach switch try catch finally")
_TO_THE_HOST = word_set(
    "write-host out-host write-warning write-error write-information write-verbose throw"
)
_SAVERS = word_set("set-content add-content out-file export-csv export-clixml")
_PICK_PROPERTIES = word_set("select-object format-table format-list format-wide foreach-object")
_KEEP_OBJECTS = _PICK_PROPERTIES | word_set(
    "where-object sort-object get-unique out-string out-default tee-object write-output"
    " group-object convertto-json convertto-csv convertfrom-json convertfrom-csv"
    " convertfrom-stringdata"
)
_HOLDS_THE_VALUE = word_set(
    "* value values line content text data groups matches properties parameters parameter"
    " secretstring secretvaluetext rawcontent"
)
_DESCRIBES_IT = word_set(
    "key keys count length linenumber filename path lines words characters enabled created updated"
    " permissions"
)
_KEEPS_THE_VALUE = (
    r"(?i)(tobase64string|frombase64string|getstring|getbytes|write(line)?|join|format|concat"
    r"|\w*escape\w*|ptrtostring\w*|securestringto\w*)"
)
_STEP = r"\??\.(\w++)(\((?:[^()]|\([^()]*+\)){0,200}+\))?|\[['\"]?([\w.-]++)['\"]?\]"
_TESTS_IT = word_set("contains containskey startswith endswith indexof equals gettype")
_IS_TESTED = r"(?i)(\[(bool|boolean|void|int)\]|!|-not|-[ci]?(eq|ne|and|or|in|notin))\s*+\Z"
_COMPARES = (
    r"(?i)\s*+(-[ci]?(eq|ne|[gl][te]|(not)?(like|match|in|contains)|is(not)?|and|or)\b"
    r"|-as \[bool|\?\s)"
)
_DROPS_THE_VALUE = (
    r"""(?i)\s*+-c?replace\s*+(['"])(?:\(\?<==\)|=|\.\Z|\^?\([^)]*\)=|\(=\))?\(?\.[*+]?\)?\$?\1"""
    r"""(?!\s*+,\s*+['"][^'"]*\$[2&0])"""
)
_KEEPS_THE_NAME = r"""(?i)[^|]*split[ (]*['"]=[^|]*\| *select(-object)? -(first 1|index 0)\b"""
_SIGNS_IN = r"(?i)(-(headers?|token|credential|h|u|-header|-user))[\s:]*+\Z"


class PowerShellFlow(Flow):
    def __init__(self, line: Line, files: SecretFiles) -> None:
        super().__init__(line, files)
        self.outline = Outline(line.tool.command)
        self.sender: Command | None = None
        """The command that took the last secret elsewhere."""
        self._left, self._depth = _MAX_STEPS, 0
        self._fates: dict[tuple[Stage | Command, Shape], tuple[Fate, Command | None]] = {}
        self._commands: dict[Stage, Command | None] = {}
        self._variables: dict[str, list[tuple[int, int, Stage]]] = {}
        for name, start, end, stage in self.outline.variables:
            self._variables.setdefault(name, []).append((start, end, stage))
        self._named: dict[str, list[Command]] = {}
        for each in dict.fromkeys(line.commands):
            self._named.setdefault(_name_as_written(each), []).append(each)
        self._stages: dict[str, list[Stage]] = {}
        for stage in self.outline.stages:
            self._stages.setdefault(stage.name, []).append(stage)

    def of_value(self, stage: Stage, start: int, end: int, shape: Shape) -> Fate:
        """What becomes of a secret that stands at this place of the text."""
        self.sender = None
        return self._value(stage, start, end, shape)

    def _once(self, source: Source, shape: Shape, follow: Callable[[Source, Shape], Fate]) -> Fate:
        """Many secrets may take one way, which is followed only for the first."""
        if (source, shape) not in self._fates:
            if self._left <= 0 or self._depth == _MAX_DEPTH:
                return "shown"
            self._depth += 1
            self._fates[source, shape] = follow(source, shape), self.sender
            self._depth -= 1
        fate, self.sender = self._fates[source, shape]
        return fate

    def _output(self, command: Command, shape: Shape) -> Fate:
        return self._once(command, shape, self._follow_command)

    def _printed(self, stage: Stage, shape: Shape) -> Fate:
        return self._once(stage, shape, self._follow_stage)

    def _follow_command(self, command: Command, shape: Shape) -> Fate:
        self._left -= len(self._stages.get(_name_as_written(command), ()))
        finds_names = command.program == "select-string" and filters.matches_only_names(command)
        if finds_names and ".matches" in self.outline.text.lower():  # and not the whole lines
            return None
        if stages := _best(self._stages.get(_name_as_written(command), ()), command, self.outline):
            return _first(self._printed(each, shape) for each in stages)
        if (command.program or " ")[0] in "[.":  # a .NET call
            method = re.escape(re.split(r"[:.]", command.program or "")[-1])
            if calls := list(self.calls(rf"[:.]{method}")):
                return _first(self._value(e.stage, at, e.end, shape) for at, e in calls)
        for wrapper in self._line.wrappers(command):  # as in `cmd /c type .env`
            if self._line.reader(command) is None and not command.writes:
                return self._output(wrapper, shape)
        return super()._output(command, shape)

    def calls(self, name: str) -> Iterator[tuple[int, Group]]:
        """Where each call of a method starts, and its arguments."""
        ends = re.compile(rf"(?i)(\[[\w.]+\]:)?{name}\Z")
        for group in (each for stage in self.outline.stages for each in stage.groups):
            if found := ends.search(self.outline.text, max(group.start - 80, 0), group.start):
                yield found.start(), group

    def _follow_stage(self, stage: Stage, shape: Shape) -> Fate:
        """What becomes of the stage's output."""
        if redirected := re.search(r"(?<![2-6>])>>?(?!&)", self.outline.own_text(stage)):
            rest = self.outline.text[stage.start + redirected.end() : stage.end].split()
            target = "".join(rest[:1]).strip("'\"")
            path = paths.located(target, self._line.tool.cwd)
            return self._saved(target, None if target.lower() in ("$null", "nul") else path, shape)
        if stage.following and re.match(
            _KEEPS_THE_NAME, self.outline.text[stage.start : stage.following.end][:200]
        ):
            return None
        if stage.following:
            return self._piped_to(stage.following, shape)
        if stage.variable:
            return self._uses((stage.variable,), stage.end, len(self.outline.text), shape)
        if (group := stage.group) is None:
            return "shown"
        if group.opening in ("{", ""):
            is_a_test = self._program(group.stage) in ("where-object", "sort-object", "function")
            is_a_method = self.outline.text[group.start - 6 : group.start].lower() == ".where"
            return None if is_a_test or is_a_method else self._printed(group.stage, shape)
        return self._value(group.stage, group.start, group.end, shape)

    def _uses(self, names: tuple[str, ...], start: int, end: int, shape: Shape) -> Fate:
        uses = (each for name in names for each in self._variables.get(name, ()))
        return _first(
            self._value(stage, at, to, shape) for at, to, stage in uses if start <= at < end
        )

    def _value(self, stage: Stage, start: int, end: int, shape: Shape) -> Fate:
        text = self.outline.text
        self._left -= 1
        if self._left <= 0:
            return "shown"
        if stage.is_string and stage.group:
            return self._value(stage.group.stage, stage.group.start, stage.group.end, shape)
        before, after = (
            text[max(stage.start, start - 80) : start],
            text[end : min(stage.end, end + 400)],
        )
        value = text[start:end]
        if value[1:].isidentifier():  # what the variable was given says whether it is in pieces
            given = re.findall(
                rf"(?i)\${value[1:]} ?= ?[^;\n]{{0,60}}?split[ (]*['\"]=",
                text[max(start - 2000, 0) : start],
            )
            value += " -split '='" * bool(given)
        is_a_header = re.search(
            r"(?i)\bheaders\s*=\s*\Z", text[max(stage.start - 30, 0) : stage.start]
        )
        if _is_hidden(before, value, after, shape) or stage.name in _KEYWORDS:
            return None
        if is_a_header and stage.group and stage.group.opening == "@{":
            return None
        method = re.search(r"[.:](\w+)\Z", before) if text[start] == "(" else None
        if method and method[1].lower().startswith("upload"):
            return "sent"
        if method and not re.fullmatch(_KEEPS_THE_VALUE, method[1]):
            return None
        if not stage.name:
            return self._printed(stage, shape)
        command = self._command(stage)
        if command and flow.is_sender(command) and not re.search(_SIGNS_IN, before):
            self.sender = command
            return "sent"
        return self._taken_by(stage, shape)

    def _piped_to(self, stage: Stage, shape: Shape) -> Fate:
        command, text = self._command(stage), self.outline.text[stage.start : stage.end]
        if command is None:
            return None
        if command.program == "foreach-object" and stage.groups:
            if re.search(r"(?i)\$matches\b(?!\[1\])", text) and (
                fate := self._uses(("$matches",), stage.start, stage.end, shape)
            ):
                return fate
            return self._uses(("$_", "$psitem"), stage.start, stage.end, shape)
        if command.program in _PICK_PROPERTIES:
            blocks = self._uses(("$_",), stage.start, stage.end, shape)
            picked = [*command.flag_values("-Property", "-ExpandProperty"), *command.operands]
            if picked and not any(_holds_the_value(each, shape) for each in picked):
                return blocks
        if command.program == "where-object" and shape == "settings" and _picks_others(text):
            return None
        if command.program in _KEEP_OBJECTS | _SAVERS | _TO_THE_HOST:
            return self._taken_by(stage, shape)
        self.sender = command
        return self._input(command, shape)

    def _taken_by(self, stage: Stage, shape: Shape) -> Fate:
        program, command = self._program(stage), self._command(stage)
        if program in _TO_THE_HOST:
            return "shown"
        if command and program in _SAVERS:
            return _first(self._saved(each, each, shape) for each in command.writes)
        return (
            self._printed(stage, shape) if program in _KEEP_OBJECTS | {"compare-object"} else None
        )

    def _command(self, stage: Stage) -> Command | None:
        if stage not in self._commands:
            text = self.outline.text[stage.start : stage.end]
            self._left -= len(named := self._named.get(stage.name, []))
            self._commands[stage] = max(named, key=lambda e: _likeness(e, text), default=None)
        return self._commands[stage]

    def _program(self, stage: Stage) -> str:
        command = self._command(stage)
        return (command and command.program) or stage.name


def _first(fates: Iterable[Fate]) -> Fate:
    return next(filter(None, fates), None)


def _name_as_written(command: Command) -> str:
    return (command.written_name or "").lower().replace("\\", "/").rpartition("/")[2]


def _likeness(command: Command, text: str) -> int:
    return sum(1 if word in text else -1 for word in command.args)


def _best(stages: Iterable[Stage], command: Command, outline: Outline) -> list[Stage]:
    """The stages that spell the command, but for the variables that the SDK has filled in."""
    scored = [(_likeness(command, outline.text[e.start : e.end]), e) for e in stages]
    most = max((score for score, _ in scored), default=0)
    return [stage for score, stage in scored if score == most]


def _holds_the_value(field: str, shape: Shape) -> bool:
    """A setting goes by its name. Of another secret document, only some fields are harmless."""
    if field.lower() in _DESCRIBES_IT or field[:1] == "@":
        return False
    if shape == "document":
        return not filters.HARMLESS_FIELD.search(field)
    return field.lower() in _HOLDS_THE_VALUE or may_hold_secret(field)


def _is_hidden(before: str, value: str, after: str, shape: Shape) -> bool:
    """Whether the expression around a secret gives only its length, its name or a yes or no."""
    is_split = re.search(r"(?i)-split\s*['\"]=", value) is not None
    is_hidden, at = False, 0
    while step := re.compile(_STEP).match(after, at):
        name, arguments, index, at = step[1] or "", step[2], step[3], step.end()
        if arguments:
            is_short = name.lower() == "substring" and re.match(
                r"\(0, ?([1-8]\)|\[|\S+\.IndexOf\(.=)", arguments
            )
            is_hidden |= bool(is_short) or name.lower() in _TESTS_IT
            is_split = name.lower() == "split" and "=" in arguments
        elif index and not index[0].isalpha():
            is_hidden |= (is_split and index == "0") or (value.lower(), index) == ("$matches", "1")
        else:
            is_hidden = not _holds_the_value(name or index, shape)
    # On a list of lines, a comparison gives those that match.
    is_one = (
        shape == "value"
        or value[:1] == "$"
        or bool(re.search(r"(?i) -raw|\bs(elect-string|ls) ", value))
    )
    return (
        is_hidden
        or bool(re.search(_IS_TESTED, before) or re.match(_DROPS_THE_VALUE, after[at:]))
        or (shape == "settings" and bool(re.match(_COMPARES, after[at:])) and _picks_others(after))
        or (is_one and bool(re.match(_COMPARES, after[at:])))
    )


def _picks_others(test: str) -> bool:
    """Whether `Where-Object` picks settings only by names that are not those of secrets."""
    wanted = re.findall(r"(?i)-[ci]?(?:eq|like|match|in)\s++(@?\([^)]*\)|(?:\S+, ?)*\S+)", test)
    wanted += re.findall(r"(?i)\.(?:startswith|contains)(\([^)]*\))", test)
    words = re.findall(r"[A-Za-z][A-Za-z\d_]+", " ".join(wanted))
    is_negated = re.search(r"(?i)-[ci]?(ne|not)|!", test) and " -and " not in test.lower()
    return bool(words) and not is_negated and not any(map(filters.may_be_in_a_secrets_name, words))

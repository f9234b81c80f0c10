"""Tracks what a command line's variables can hold, and the effects of assigning them."""

import re
from enum import IntEnum

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.syntax import (
    A_LISTED_FILE,
    Findings,
    Item,
    Script,
    Word,
    is_computed,
    supplied,
    tail,
)
from hook_bridge.shell_analysis.table import cmdlet_names, names


class Holds(IntEnum):
    NUMBER = 0
    NAME = 1
    """Paths, commits and the like. We trust that no file is named like a flag."""
    ANYTHING = 2


_NAME = re.compile(r"(?!-)[\w./*?:@%+=,~^-]*")
_MAX_DEPTH = 20
_BUILT_IN = {
    **dict.fromkeys(("#", "?", "$", "!", "RANDOM", "SECONDS", "UID", "LINENO"), Holds.NUMBER),
    **dict.fromkeys(
        ("HOME", "PWD", "OLDPWD", "TMPDIR", "USER", "USERPROFILE", "TEMP", A_LISTED_FILE),
        Holds.NAME,
    ),
}
_SET_BY_THE_SHELL = re.compile(r"[\d@*_-]|REPLY|OPTARG|MAPFILE|BASH_\w+")


class Variables:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.values: dict[str, list[str]] = {}
        """Every value that the text gives each variable, in any branch."""
        self.affects_programs = False
        """Whether an assignment may change what a reading program does."""
        self._known: dict[str | Script, Holds] = {}

    @property
    def in_arithmetic(self) -> list[str | Script]:
        """What bash evaluates as a number. Arithmetic can also assign these variables."""
        return self._findings.arithmetic

    def assign(self, name: str, value: str, *, exported: bool) -> None:
        self.values.setdefault(name, []).append(value)
        if name.startswith(("$", "@")):  # one of PowerShell's own, which no program sees
            return
        if "[" in value and re.search(r"\$\(|`", value.fixed if isinstance(value, Word) else value):
            self._findings.in_doubt = True  # runs if the value is used as an array element
        if names.HOLDS_A_COMMAND.fullmatch(name):
            self._findings.in_doubt |= is_computed(value) or value not in names.HARMLESS_COMMANDS
        elif name in ("RANDOM", "SRANDOM", "OPTIND", "HISTCMD"):  # bash evaluates these
            self._findings.in_doubt |= not value.isdigit()
        elif names.STEERS_PROGRAMS.fullmatch(name) or (exported and not name.islower()):
            self.affects_programs |= not names.HARMLESS_VARIABLE.fullmatch(name)

    def set_by(self, call: Call) -> None:
        """Note what a builtin such as `export` or `read` assigns."""
        quirk, targets = call.form.quirk, []
        if call.form.style == "cmdlet":
            for name in call.values(*cmdlet_names.SET_A_VARIABLE):
                self._findings.in_doubt |= not name.lstrip("+").isidentifier()
                self._findings.in_doubt |= name.lstrip("+").lower() == "psdefaultparametervalues"
                for sign in "$@":
                    self.assign(sign + name.lower().lstrip("+"), supplied(""), exported=False)
        elif quirk == "declare":
            exported = call.path[0] == "export" or "-x" in call.names
            for word in call.operands:
                name, equals, _ = word.partition("=")
                value = tail(word, len(name) + 1) if equals else supplied(word)
                self._assign_checked(name.removesuffix("+"), value, exported)
                if value.startswith("(") and not is_computed(value):  # bash reparses this
                    self._findings.in_doubt = True
                if call.names & {"-a", "-A"} and is_computed(value) and value[:1] != "(":
                    self._findings.in_doubt = True
        elif quirk == "assigns":
            targets = [*call.operands, *call.values("-a")]
        elif quirk == "unset":
            for name in call.operands:
                self._assign_checked(name, "", False)
        elif quirk == "getopts":
            targets = call.operands[1:2]
        elif quirk == "printf":
            targets = call.values("-v")
        elif quirk == "test":
            pairs = zip(call.args, call.args[1:], strict=False)
            self._findings.in_doubt |= any(a == "-v" and not b.isidentifier() for a, b in pairs)
        elif quirk == "set":
            chosen = call.values("-o", "-O") if call.path[0] == "set" else call.operands
            self._findings.in_doubt |= not names.HARMLESS_OPTIONS.issuperset(chosen)
        for name in targets:
            self._assign_checked(name, supplied(""), False)

    def _assign_checked(self, name: str, value: str, exported: bool) -> None:
        if name.isidentifier():
            self.assign(name, value, exported=exported)
        else:  # computed, or with a subscript that bash evaluates
            self._findings.in_doubt = True

    def settle(self) -> None:
        """Judge arithmetic after the last assignment. A variable that is never set is trusted."""
        findings = self._findings
        for name in findings.defaulted:
            self.assign(name, supplied(""), exported=False)
        for source in set(findings.arithmetic):
            is_name = isinstance(source, str)
            if not is_name or source in self.values or _SET_BY_THE_SHELL.fullmatch(str(source)):
                findings.in_doubt |= self._source(source, 0) != Holds.NUMBER
            if is_name and names.STEERS_PROGRAMS.fullmatch(str(source)):  # as in `((PATH = 1))`
                self.affects_programs = True

    def holds(self, word: str, depth: int = 0) -> Holds:
        """The worst that the variables and substitutions in a word can hold."""
        sources = word.sources if isinstance(word, Word) else ()
        return max((self._source(each, depth) for each in set(sources)), default=Holds.NUMBER)

    def may_be_flag(self, word: str) -> bool:
        if not isinstance(word, Word):
            return False
        holds = self.holds(word)
        if word.splits and holds == Holds.ANYTHING:
            return True
        if word.leads and holds == Holds.ANYTHING:
            return True
        is_value = not word.leads and re.match(r"--[\w-]+=", word)
        return word.fixed.startswith("-") and not is_value and holds != Holds.NUMBER

    def _source(self, source: str | Script, depth: int) -> Holds:
        if isinstance(source, Script):
            if source not in self._known:
                self._known[source] = _output(source)
            return self._known[source]
        source = source.partition(".")[0]  # the name of PowerShell's `$file` is as safe as it is
        if source not in self.values:
            return _BUILT_IN.get(source, Holds.ANYTHING)
        if source not in self._known and depth < _MAX_DEPTH:
            self._known[source] = Holds.ANYTHING  # for a value that refers to itself
            self._known[source] = max(self._value(each, depth + 1) for each in self.values[source])
        return self._known.get(source, Holds.ANYTHING)

    def _value(self, word: str, depth: int) -> Holds:
        fixed = word.fixed if isinstance(word, Word) and word.sources else str(word)
        if isinstance(word, Word) and word.sources:
            fixed = re.sub(r"^\w+=", "", fixed)  # the word was cut from an assignment
        if not _NAME.fullmatch(fixed):
            return Holds.ANYTHING
        return max(
            Holds.NUMBER if fixed.isdigit() or not fixed else Holds.NAME, self.holds(word, depth)
        )


def _output(script: Script) -> Holds:
    """What a pipeline prints, going by the commands at its end."""
    if not script.items or not set(script.outline) <= {"c", "|"}:
        return Holds.ANYTHING
    line = ""
    item: Item | None = script.items[-1]
    while item and len(line) < 500 and len(item.words) < 50:
        if any(each.target != "/dev/null" and each.operator != "<" for each in item.redirects):
            break
        words = " ".join(
            "$" if is_computed(each) else re.sub(r"[\s|]|^$", "_", each) for each in item.words
        )
        if not names.KEEPS_LINES.fullmatch(words):
            line = f"{words} | {line}" if line else words
        if names.PRINTS_A_NUMBER.fullmatch(line):
            return Holds.NUMBER
        if names.PRINTS_NAMES.fullmatch(line):
            return Holds.NAME
        item = None if any(each.operator == "<" for each in item.redirects) else item.piped
    return Holds.ANYTHING

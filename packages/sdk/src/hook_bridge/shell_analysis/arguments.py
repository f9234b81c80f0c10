"""Sorts a command's arguments into subcommands, flags and operands, as the table describes them."""

import copy
from collections.abc import Sequence

from hook_bridge.shell_analysis import parameters
from hook_bridge.shell_analysis.forms import NO_FORM, UP_TO_DASHES, Form, Role
from hook_bridge.shell_analysis.program_names import names_of, table_name
from hook_bridge.shell_analysis.syntax import Word, is_computed, slashed, tail
from hook_bridge.shell_analysis.table import TABLE, names

_TAKES_VALUE = ("value", "file", "folder", "script")
_MAX_CLUSTER = 32
_MAX_FLAGS = 2000
_PASS_ON = ("command", "line", "xargs", "parallel", "shell", "source")


class Call:
    """One program with its arguments."""

    def __init__(self, program: str, args: Sequence[str]) -> None:
        self.args = args
        self.written_args = args
        """The arguments with the commands that `find` has among them, which `args` lacks."""
        self.path: tuple[str, ...] = (table_name(program),)
        """The program and its subcommands."""
        self.form = TABLE.forms.get(self.path, NO_FORM)
        self.forms = [self.form]
        """The form of each step of the path."""
        self.is_known = self.path in TABLE.forms
        self.flags: list[tuple[str, str | None, Role | None, Form]] = []
        """For each flag: the name, the value, the role if known, and the form that read it."""
        self.operands: list[str] = []
        """The operands that follow the subcommands."""
        self.rest: Sequence[str] = ()
        """The words that the program passes on to a command, a script or a module."""
        self.possible_flags: list[str] = []
        """The computed words that could turn out to be flags."""
        self.possible_subcommands: list[str] = []
        """The computed words that could also expand to a subcommand."""
        self.guessed = False
        """Whether a word may have been given to the wrong flag."""
        self.is_vague = False
        """Whether the subcommand is computed, or the flags are past our limits."""
        self.fails = False
        """Whether a cmdlet is given a parameter that it lacks, or too short a start of one."""
        self._roles, self._style = self.form.roles, self.form.style
        self._at = 0
        if self._style == "cmdlet":
            parameters.bind(self)
        elif self._style == "slash":
            parameters.read_slashes(self)
        else:
            self._read()
        self.names = {flag[0] for flag in self.flags}

    def module(self) -> "Call | None":
        """The call that `python -m` makes, such as `pip install` in `python -m pip install`."""
        if self.form.quirk != "python" or not (modules := self.values("-m")):
            return None
        name = modules[0].removesuffix(".__main__")
        is_a_module = not is_computed(modules[0]) and name not in names.SURELY_PROGRAMS
        return Call(name, self.rest) if is_a_module else None

    def with_slashes(self) -> "Call":
        """The call with `/` between folders, as the rules for files expect."""
        if not any("\\" in each for each in self.written_args):
            return self
        call = copy.copy(self)
        call.args, call.written_args, call.operands, call.rest = (
            list(map(slashed, each))
            for each in (self.args, self.written_args, self.operands, self.rest)
        )
        call.flags = [(a, value and slashed(value), b, c) for a, value, b, c in self.flags]
        return call

    def values(self, *names: str) -> list[str]:
        return [value for name, value, _, _ in self.flags if name in names and value is not None]

    def given_to(self, form: Form) -> set[str]:
        """The flags that mean what `form` says they do."""
        if form.own_flags:
            return {name for name, _, _, owner in self.flags if owner is form}
        return {name for name, _, _, owner in self.flags if not owner.own_flags}

    def with_role(self, role: Role) -> list[str]:
        return [value for _, value, its, _ in self.flags if its == role and value is not None]

    def _read(self) -> None:
        args, has_ended, after_unknown = self.args, self._style == "none", False
        while self._at < len(args):
            word, form = args[self._at], self.form
            self._at += 1
            if not has_ended and is_computed(word):
                self.possible_flags.append(word)
            if has_ended or not self._is_flag(word):
                is_first = not self.operands and self.path in TABLE.parents
                if is_first and self._descend(word, after_unknown):
                    # In `git stash -- list` and `git notes --ref list add`, `list` is an operand.
                    self.guessed |= has_ended or (after_unknown and self._at < len(args))
                    after_unknown = False
                    continue
                passes_on = form.starts in _PASS_ON or self._style == "ordered"
                if passes_on and len(self.operands) >= form.skip:
                    self.rest = args[self._at - 1 :]
                    return
                self.operands.append(word)
            elif word == "--" and form.skip == UP_TO_DASHES:
                self.rest = args[self._at :]
                return
            elif word == "--":
                has_ended = self._style != "word"  # `find -- . -delete`, `cargo fmt -- --check`
            elif len(self.flags) > _MAX_FLAGS:
                self.is_vague = True
            else:
                self._flag(word)
                name, value, role, _ = self.flags[-1]
                after_unknown = role is None and value is None
                if form.quirk == "python" and name in ("-m", "-c"):
                    self.rest = args[self._at :]
                    return

    def _is_flag(self, word: str) -> bool:
        if word[:1] == "@":
            return not self.operands and self.path[0] in names.TAKE_SITE_ALIASES
        if word[:1] == "+":
            return self.form.starts == "shell" or (self._at == 1 and self.path == ("cargo",))
        if word[:1] == "-" and (self.operands or (*self.path, word) not in TABLE.forms):
            return len(word) > 1 or "-" in self._roles
        return (
            self._style == "tar" and self._at == 1 and word.isalpha() and len(word) < _MAX_CLUSTER
        )

    def _descend(self, word: str, after_unknown: bool) -> bool:
        """Take `word` as a subcommand, or as the value of the flag before it."""
        path = (*self.path, str(word))
        if form := TABLE.forms.get(path):
            self._roles = form.roles if self.form.own_flags else self._roles | form.roles
            self.path, self.form = path, form
            self.forms.append(form)
            if form.style != "cluster":
                self._style = form.style
            return True
        if self._style == "ordered":
            return False
        if isinstance(word, Word) and (word.sources or word.globs):
            self.is_vague = self.is_vague or (self.form.tasks is None and self.form.beyond is None)
        elif after_unknown and self._at < len(self.args) and self.form.tasks is None:
            self.guessed = True
            self.flags[-1] = (self.flags[-1][0], word, None, self.form)
            return True
        return False

    def _flag(self, word: str) -> None:
        name, equals, _ = word.partition("=")
        if word[0] == "@":
            self.flags.append((word, None, "switch", self.form))
            return
        if word[:2] == "--" or self._style == "word" or name in self._roles or word[0] == "+":
            value = tail(word, len(name) + 1) if equals else None
            if name not in self._roles:
                name = self._spelled_out(name)
            self._add(name, value)
            return
        is_bundle = word[0] != "-"  # `tar cf out` takes values from the words after it
        for at in range(not is_bundle, min(len(word), _MAX_CLUSTER + 1)):
            name = "-" + word[at]
            role = self._roles.get(name)
            takes = role in _TAKES_VALUE or role == "attached"
            after = "" if is_bundle else word[at + 1 : at + 2]
            if after and (takes or not (after.isalnum() or after in "#?") or at == _MAX_CLUSTER):
                self.guessed |= not takes and role is not None
                self.is_vague |= not takes and at == _MAX_CLUSTER
                self._add(name, tail(word, at + 1 + (after == "=")))
                return
            self._add(name, None)

    def _spelled_out(self, name: str) -> str:
        if self._style == "word" and name[1:] in self._roles:
            return name[1:]  # Go's flags take one dash or two
        if self._style == "word" and self._roles.get(name[:2]) == "attached":
            return name[:2]
        if name[:1] == "+":
            return "-o" if name == "+o" else name
        if name[:2] == "--" and (self._style in ("gnu", "tar") or self.form.starts in _PASS_ON):
            matches = [each for each in self._roles if each.startswith(name)]
            if len(matches) == 1:
                return matches[0]
        return name

    def _add(self, name: str, value: str | None) -> None:
        role = self._roles.get(name)
        if value is None and role in _TAKES_VALUE and self._at < len(self.args):
            value = self.args[self._at]
            self._at += 1
            if isinstance(value, Word) and value.splits:
                # An unquoted value may expand to no word or to many, which shifts later words.
                self.possible_flags.append(value)
                self.guessed |= self.form.has_other_forms or self.path in TABLE.parents
                if self.path in TABLE.parents and not self.operands:
                    self.possible_subcommands.append(value)
        self.flags.append((name, value, role, self.form))


def leads_with(program: str, args: Sequence[str], wanted: tuple[str, ...]) -> bool:
    """Whether the first operands could be `wanted`, given that an unknown flag may take a value."""
    call = Call(program, args)
    operands = (*call.path[1:], *call.operands, *call.rest)
    if operands[: len(wanted)] == wanted:
        return True
    if call.path[1:] != wanted[: len(call.path) - 1]:
        return False
    unknown = {name for name, _, role, _ in call.flags if role is None}
    known = {value for _, value, role, _ in call.flags if role is not None}
    left, present = list(wanted), set(operands)
    for before, word in zip(["", *args], args, strict=False):
        if left and word == left[0] and (word not in known or word in present):
            del left[0]
        elif (
            left and word in present and before not in unknown and f"-{before[-1:]}" not in unknown
        ):
            return False
    return not left


def all_names(name: str, args: Sequence[str]) -> tuple[str, ...]:
    """Each `program` for which `runs` is true."""
    known_as = names_of(name)
    if "docker-compose" in known_as:
        known_as += ("docker",)
    elif "python" in known_as and (module := Call("python", args).module()):
        known_as += (module.path[0],)
    return tuple(dict.fromkeys(known_as))


def runs(name: str, args: Sequence[str], program: str, subcommand: tuple[str, ...]) -> bool:
    """Whether the program called `name` is `program`, and has these first operands."""
    known_as = names_of(name)
    if program in known_as:
        # A program of Windows is not read again: its operands are sure, and the caller has them.
        if TABLE.forms.get((table_name(name),), NO_FORM).style in ("cmdlet", "slash"):
            return not subcommand
        return leads_with(program, args, subcommand)
    if program == "docker" and "docker-compose" in known_as:
        return leads_with(program, ("compose", *args), subcommand)
    if "python" in known_as and (module := Call("python", args).module()):
        return module.path[0] == program and leads_with(program, module.args, subcommand)
    return False

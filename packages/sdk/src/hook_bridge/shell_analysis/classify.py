"""Finds the class of work that one call does, and whether the call hides a command."""

import re

from hook_bridge._access import Named
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis import mini_languages
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import (
    CHECK,
    NETWORK,
    NO_FORM,
    READ,
    TEST,
    UNKNOWN,
    WRITE,
)
from hook_bridge.shell_analysis.paths import is_stream
from hook_bridge.shell_analysis.program_names import Program
from hook_bridge.shell_analysis.syntax import Started, Word, as_written, is_computed
from hook_bridge.shell_analysis.table import TABLE, names
from hook_bridge.shell_analysis.variables import Holds, Variables
from hook_bridge.shell_analysis.windows_proofs import PROOFS

_EXPANSION = re.compile(r"\$\(\([^()]*\)\)|\$\{?[A-Za-z_]\w*\}?")
_URL = re.compile(r"(?!file:)[a-z][a-z\d+]*://")
_TASK_WORDS = re.compile(r"[A-Z]?[a-z][a-z\d]*|[A-Z]+(?![a-z])")


class Classification:
    def __init__(
        self, call: Call, started: Started | None = None, *, delegates: bool = True
    ) -> None:
        self._call, self._delegates = call, delegates
        self._forms = list(call.forms)
        self.hides = call.is_vague or call.form.starts == "hidden"
        """Whether the call runs a command that we cannot list."""
        self.numbers: list[str] = []
        """The computed words that must hold plain numbers, or this classification is wrong."""
        self.files: list[Named] = []
        """The files that are named inside a sed or awk program."""
        self.work: Work = self._work()
        self.hides |= started.is_hidden if started else _seems_to_wrap(call)
        if (started and started.file) or (self.work == READ and (self.hides or call.guessed)):
            self.work = UNKNOWN

    def reconsider(self, variables: Variables) -> None:
        """Revise the classification, now that we know what the computed words can hold."""
        call = self._call
        flags = [each for each in call.possible_flags if variables.may_be_flag(each)]
        spreads = any(isinstance(each, Word) and each.splits for each in flags)
        pasted = max(map(variables.holds, self.numbers), default=Holds.NUMBER)
        self.hides |= pasted == Holds.ANYTHING or any(
            map(variables.may_be_flag, call.possible_subcommands)
        )
        self.hides |= spreads and call.form.starts in ("find", "fd")
        if call.form.quirk == "test":  # given `-v 'a[$(...)]'`, `test` runs the substitution
            pairs = zip(call.args, call.args[1:], strict=False)
            is_unproven = spreads or any(
                variables.may_be_flag(a) and is_computed(b) for a, b in pairs
            )
        else:
            is_unproven = bool(flags) and any(each.has_other_forms for each in self._forms)
        if self.work == READ and (self.hides or is_unproven or pasted != Holds.NUMBER):
            self.work = UNKNOWN

    def _work(self) -> Work:
        call, form = self._call, self._call.form
        if self._asks_about_itself():
            self.hides = False
            return READ
        for name, value, _, owner in call.flags:
            if owner.quirk == "git" and name == "-c":
                self.hides |= not names.HARMLESS_GIT_SETTING.fullmatch(value or "")
        self.hides |= any(each.hides & call.given_to(each) for each in call.forms if call.flags)
        if form.hides_if:
            self.hides |= any(re.search(form.hides_if, each) for each in call.args)
        work = self._by_flags() if call.flags else None
        if work is None and form.only is not None and not form.only.issuperset(call.names):
            return UNKNOWN
        if form.quirk in ("sed", "awk"):
            effect = self._program()
            return effect if work is None or effect == UNKNOWN else work
        if form.quirk == "remote":
            places = call.values("-f", "--file") if form.style == "tar" else call.operands
            if any(re.match(r"[^/]+:", each) for each in places):
                return NETWORK
        if work is not None:
            return work
        if form.quirk in PROOFS:
            return READ if PROOFS[form.quirk](call) else UNKNOWN
        if form.quirk == "python" and (module := call.values("-m")):
            return self._work_as(module[0].removesuffix(".cli"), list(call.rest))
        if form.quirk == "settings" and any(
            "=" in each or is_computed(each) for each in call.operands
        ):
            return UNKNOWN
        if form.quirk == "date" and not all(each.startswith("+") for each in call.operands):
            return UNKNOWN  # sets the clock
        if form.bare and not call.operands and not call.rest:
            return form.bare
        if form.tasks is not None:
            return self._by_tasks(form.tasks)
        if form.beyond and len(call.operands) + len(call.rest) > form.beyond[0]:
            return form.beyond[1]
        if form.beyond and any(
            isinstance(each, Word) and (each.globs or each.splits)
            for each in (*call.operands, *call.rest)
        ):
            return form.beyond[1]
        return form.work

    def _asks_about_itself(self) -> bool:
        call = self._call
        if call.path == ("py",) and call.args[1:] in (["--version"], ["-V"]):
            return bool(re.fullmatch(r"-[23][\d.]*", call.args[0]))  # as in `py -3.12 -V`
        if not call.is_known or len(call.args) != len(call.path) or call.form.style == "none":
            return False
        if call.form.style in ("cmdlet", "slash"):  # to these, `--help` is a file's name
            return call.args[-1] == "/?" and call.form.style == "slash"
        last = call.args[-1]
        if last == "--help" or (last == "-h" and call.path[0] in names.SHORT_HELP):
            # a test runner loads the project's plugins to list their flags
            return call.form.work != TEST and call.form.tasks is None and len(call.path) < 3
        short = names.VERSION_FLAGS.get(call.path[0], ())
        return len(call.path) == 1 and (last == "--version" or last in short)

    def _by_flags(self) -> Work | None:
        call = self._call
        for owner in reversed(call.forms):
            if owner.own_flags and call.form.work != READ:
                continue  # `docker -H host` turns a read into a request, and leaves the rest
            given = call.given_to(owner)
            for flags, work in owner.when:
                if flags.isdisjoint(given):
                    continue
                if work != READ or (owner is call.form and not self._is_taken_back(flags)):
                    return work
        return None

    def _is_taken_back(self, flags: frozenset[str]) -> bool:
        """Whether a flag is cancelled, as in `--dry-run --no-dry-run` or `--dry-run=false`."""
        return any(
            (name in flags and role == "switch" and value is not None)
            or (
                name.startswith("--no-")
                and name not in flags
                and any(each.startswith(name.replace("no-", "", 1)) for each in flags)
            )
            for name, value, role, _ in self._call.flags
        )

    def _program(self) -> Work:
        """Judge the program that sed or awk is given."""
        call = self._call
        scripts = call.values("-f", "--file")
        self.hides |= any(map(is_stream, scripts))
        pieces = call.values("-e", "--expression", "--source")
        pieces = pieces or ([] if scripts else call.operands[:1])
        if call.form.quirk == "sed" and pieces == [""]:
            pieces = call.operands[1:2]  # BSD's `-i ''`
        self.numbers = [each for each in pieces if is_computed(each)]
        texts = [_EXPANSION.sub("1", each) if is_computed(each) else each for each in pieces]
        judge = mini_languages.sed if call.form.quirk == "sed" else mini_languages.awk
        effect = judge("\n".join(texts))
        self.hides |= effect == "runs"
        if effect != "prints":
            self.files = self._files_in("\n".join(pieces))
        if scripts or effect == "runs":
            return UNKNOWN
        return READ if effect == "prints" else WRITE

    def _files_in(self, program: str) -> list[Named]:
        call = self._call
        if call.form.quirk == "sed":
            files = mini_languages.sed_files(program)
        else:
            files = mini_languages.awk_files(program, call.values("-v", "--assign"))
        is_filled_in = bool(self.numbers) or any(map(is_computed, call.values("-v", "--assign")))
        return [(as_written(each) if is_filled_in else each, access) for each, access in files]

    def _work_as(self, program: str, args: list[str]) -> Work:
        """The class of a module or a tool that this call runs."""
        if not self._delegates or is_computed(program):
            return UNKNOWN
        call = Call(program, args)
        inner = Classification(call, delegates=False)
        self.hides |= inner.hides or (bool(call.form.starts) and call.form.work == READ)
        self._call.possible_flags += call.possible_flags
        self._forms += call.forms
        if inner.work == READ and (
            self._call.form.tasks is not None or program not in names.READING_MODULES
        ):
            return UNKNOWN
        if call.form.starts == "command" and call.rest:  # as in `python -m uv run pytest`
            self.hides = True
        return inner.work

    def _by_tasks(self, flags: list[str]) -> Work:
        call = self._call
        tasks = [
            each
            for each in (*call.values(*flags), *call.operands[call.form.skip :])
            if "=" not in each
        ]
        if not tasks:
            return call.form.work
        if call.path[0] in names.SCRIPT_RUNNERS:
            name = tasks[0]  # the rest goes to the script
            after = call.args[call.args.index(name) + 1 :] if name in call.args else ()
            if (name,) in TABLE.forms and name not in names.TASKS:  # as in `yarn eslint`
                return self._work_as(name, [each for each in after if each != "--"])
            tasks = [f"{name}:fix" if "--fix" in after or "--write" in after else name]
        works = [work for work in map(_task_work, tasks) if work != UNKNOWN]
        if call.path[0] in names.JVM_BUILDS and tasks[-1] in names.JVM_TASKS:
            return names.JVM_TASKS[tasks[-1]]
        return works[-1] if works else call.form.work if call.form.work == TEST else UNKNOWN


def _seems_to_wrap(call: Call) -> bool:
    """Whether a program that the table has no wrapper for may be one: `newwrapper git push`."""
    if call.is_known and call.path[0] not in names.MAY_RUN_OPERANDS:
        return False
    return not names.SURELY_PROGRAMS.isdisjoint(call.args[:-1])


def final_work(classification: Classification, call: Call, program: Program) -> Work:
    """The class of a call, in view of where its program is."""
    work, folder = classification.work, program.folder
    if work == READ and (program.may_split or not program.is_the_systems):
        return UNKNOWN  # a file of the project that is named like a read-only program
    is_installed = folder is None or names.INSTALLED_TOOLS.search(folder)
    return guess(call) if work == UNKNOWN and program.name is not None and is_installed else work


def guess(call: Call) -> Work:
    """The likely class of an installed tool that has no form: `newtool build`, `newlint`."""
    form = call.form
    if form.work != UNKNOWN or form.starts or form.tasks is not None or form.style == "cmdlet":
        return UNKNOWN
    work = names.VERBS.get(call.operands[0], UNKNOWN) if call.operands else UNKNOWN
    if work == UNKNOWN and not call.is_known:
        named = (its for name, its in names.NAMED_FOR if name.search(call.path[0]))
        work = next(named, NETWORK if any(map(_URL.match, call.operands)) else UNKNOWN)
    if work == CHECK and call.names & {"--fix", "--write"}:
        return WRITE
    return CHECK if work == WRITE and "--check" in call.names else work


def _task_work(task: str) -> Work:
    """What a task such as `test:unit` or `:app:spotlessCheck` does, going by its name."""
    if task.startswith("make:"):  # the generators of PHP's frameworks, such as `make:test`
        return WRITE
    words = [word.lower() for word in _TASK_WORDS.findall(task[:200])]
    works = [names.TASKS[word] for word in words if word in names.TASKS]
    tools = (TABLE.forms.get((word,), NO_FORM).work for word in words)
    works = works or [work for work in tools if work in (TEST, CHECK)]
    if not works:
        return UNKNOWN
    if "fix" in words or "write" in words:
        return WRITE
    if works[0] == WRITE and "check" in words:
        return CHECK
    return TEST if TEST in works and works[0] == CHECK else works[0]

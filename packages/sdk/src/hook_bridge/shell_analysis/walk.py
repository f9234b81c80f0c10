"""Follows a command line as the shell would, through every branch, and lists the commands."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from hook_bridge._access import READS, sort_files
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis import (
    rehearsals,  # noqa: F401 (so a warm server has it loaded)
    wrappers,
)
from hook_bridge.shell_analysis.analysis import Analysis, Listing
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.classify import Classification, final_work
from hook_bridge.shell_analysis.command import Command, link_pipes
from hook_bridge.shell_analysis.dialects import POSIX, dialect_named
from hook_bridge.shell_analysis.folder_changes import HOME, FolderChanges
from hook_bridge.shell_analysis.forms import NETWORK, READ, SERVICE, TEST, UNKNOWN
from hook_bridge.shell_analysis.grammar import Move
from hook_bridge.shell_analysis.inline.effects import Effects
from hook_bridge.shell_analysis.interpreters import effects_of
from hook_bridge.shell_analysis.known_values import KnownValues
from hook_bridge.shell_analysis.line_files import LineFiles
from hook_bridge.shell_analysis.listed import listed
from hook_bridge.shell_analysis.paths import WorkingFolder, is_on_a_server
from hook_bridge.shell_analysis.pipes import Input, output_of
from hook_bridge.shell_analysis.placeholders import Placeholders
from hook_bridge.shell_analysis.program_names import (
    Program,
    in_cmd,
    in_git_bash,
    is_meant_for_cmd,
    on_posix,
    on_windows,
)
from hook_bridge.shell_analysis.redirections import Streams, stdin_of, work_of
from hook_bridge.shell_analysis.remote import Sent, sent_by
from hook_bridge.shell_analysis.syntax import (
    A_LISTED_FILE,
    Block,
    Findings,
    Item,
    Script,
    Started,
    Stdin,
    Step,
    drive,
    is_computed,
)
from hook_bridge.shell_analysis.table import names
from hook_bridge.shell_analysis.variables import Variables

_REMOTE_FOLDER, _REMOTE_HOME = WorkingFolder(("/$PWD",), is_complete=False), "/$HOME"
_NO_STREAMS = Streams()
_SCOPES = {"apart": Move.SUBSHELL, "once": Move.BRANCH, "often": Move.LOOP}
_COST_OF_A_WORD = 12  # in characters: a word costs more to handle than its length shows


_Elsewhere = tuple[Sent, Input]
"""What is sent to another host or a container, and its input."""


class _Line(NamedTuple):
    text: str
    dialect: str


def walk(text: str, cwd: str, home: str, temporary: str, dialect: str) -> Analysis:
    place = WorkingFolder((cwd,))
    in_doubt = "\0" in text or dialect not in ("posix", "powershell", "cmd")
    return _analysis(_Line(text, dialect), len(text), place, home, temporary, in_doubt)


def _analysis(
    what: _Line | list[_Elsewhere],
    length: int,
    place: WorkingFolder,
    home: str,
    temporary: str,
    in_doubt: bool,
) -> Analysis:
    """Analyse a line with its known variables filled in or, if that proves unsound, without."""
    values = KnownValues(home, temporary, is_on=not in_doubt)
    first = _Walk(what, length, place, home, values, in_doubt)
    analysis = first.finish()
    if not values.were_used or (analysis.is_understood and first.had_right_values()):
        return analysis
    in_doubt = not analysis.is_understood and analysis.listing is not None
    values = KnownValues(home, temporary, is_on=False)
    return _Walk(what, length, place, home, values, in_doubt).finish()


def _sets_arguments(call: Call) -> bool:
    """Whether a call of `set` may do more than turn options on and off."""
    has_words = any(not re.fullmatch(r"\+[a-z]+", each) for each in call.operands)
    return has_words or bool(call.possible_flags) or "--" in call.args


class _Walk:
    def __init__(
        self,
        what: _Line | list[_Elsewhere],
        length: int,
        place: WorkingFolder,
        home: str,
        values: KnownValues,
        in_doubt: bool,
    ) -> None:
        self._length, self._findings = length, Findings(length)
        self._findings.in_doubt = in_doubt
        self._is_remote = not isinstance(what, _Line)
        self._elsewhere: list[_Elsewhere] = []
        self._values = values
        self._variables = Variables(self._findings)
        self._place, self._home = place, home
        self._changes = FolderChanges(home)
        self._commands: list[Command] = []
        self._files = LineFiles(self._findings, home)
        self._placeholders = Placeholders(self._findings)
        self._last: tuple[Call, Input, int] | None = None
        """The last call that gave output, with its input and its place in the list."""
        self._outputs: dict[Item, Input] = {}
        self._to_reconsider: list[tuple[int, Classification]] = []
        """The commands whose class depends on variables, which are known only at the end."""
        self._defines = False
        """Whether the line defines a function, which could replace a read-only program."""
        self._dialect, self._is_on_windows = POSIX, home[1:2] == ":"
        self._exported = _NO_STREAMS
        """Holds the variables that a line of PowerShell or cmd has set for later programs."""
        if isinstance(what, _Line):
            drive(self._line(what.text, what.dialect, _NO_STREAMS))
        else:
            for sent, given in what:
                drive(self._remote(sent, given._replace(source=None)))

    def finish(self) -> Analysis:
        findings, variables, commands = self._findings, self._variables, self._commands
        variables.settle()
        for index, classification in self._to_reconsider:
            classification.reconsider(variables)
            findings.in_doubt |= classification.hides
            if classification.work == UNKNOWN and commands[index].work == READ:
                commands[index] = commands[index]._replace(work=UNKNOWN)
        if variables.values.keys() & {"HOME", "PWD", "OLDPWD", "CDPATH"}:
            commands = [each._replace(folder=None, is_literal=False) for each in commands]
        works: list[Work] = [each.work for each in commands if each.work != READ]
        works += work_of(self._files.redirections)
        if self._is_on_windows and any(is_on_a_server(path) for path, _ in self._files.found):
            works.append(NETWORK)
        is_unproven = variables.affects_programs or self._defines or findings.has_effects
        if findings.in_doubt or (not works and is_unproven):
            works.append(UNKNOWN)
        link_pipes(commands)
        remote = None
        if self._elsewhere:
            there = (self._elsewhere, self._length, _REMOTE_FOLDER, _REMOTE_HOME, "/tmp", False)
            remote = cache(partial(_analysis, *there))
        redirections, files = tuple(self._files.redirections), sort_files(self._files.found)
        listing = Listing(tuple(commands), redirections, files, remote)
        return Analysis(
            listing if findings.spend(0) else None,
            not findings.in_doubt,
            tuple(dict.fromkeys(works)),
            findings.is_invalid,
        )

    def had_right_values(self) -> bool:
        is_right = self._values.were_right(self._variables, defines=self._defines)
        return is_right and not self._findings.spoils_values

    def _line(self, text: str, dialect: str, streams: Streams) -> Step[None]:
        self._findings.in_doubt |= is_computed(text)
        self._findings.spend(0, len(text))
        outer, self._dialect = self._dialect, dialect_named(dialect)
        self._files.is_posix = self._dialect is POSIX
        is_inner, was_invalid = bool(self._commands), self._findings.is_invalid
        script = text.script if isinstance(text, Block) else None
        script = script or (yield self._dialect.scan(str(text), self._findings))
        yield self._script(script, streams)
        self._dialect, self._files.is_posix = outer, outer is POSIX
        if is_inner:  # the outer line runs all the same
            self._findings.is_invalid = was_invalid

    def _script(self, script: Script, streams: Streams) -> Step[None]:
        moves = self._dialect.plan(script.outline)
        if moves is None or moves.count(Move.ITEM) != len(script.items):
            self._findings.in_doubt = self._findings.is_invalid = True
            moves = (Move.ITEM,) * len(script.items)
        scopes: list[tuple[Move, WorkingFolder, int]] = []
        reached: list[WorkingFolder] = []  # for each scope, all places so far
        groups = [(streams, len(script.items))]
        index = 0
        for move in moves:
            if move is Move.ITEM:
                item = script.items[index]
                while groups[-1][1] < index:
                    groups.pop()
                for group, last in reversed(item.groups):
                    if group.redirects:
                        yield from self._substitutions(group)
                        readings = self._values.readings(group)
                        redirects = [each for one in readings for each in one.redirects]
                        inside = self._files.redirect(redirects, groups[-1][0], self._place)
                        groups.append((inside, last))
                inherited, first = groups[-1][0], len(self._commands)
                if item.fed_by:
                    inherited = inherited._replace(input=self._outputs[item.fed_by])
                yield from self._item(item, inherited, may_fail=len(groups) > 1)
                if item.feeds:
                    self._outputs[item] = self._piped_on(item, first)
                index += 1
            elif move is Move.OTHERWISE:
                self._values.otherwise()
                self._place = self._place.either(reached[-1]) if reached else self._place
            elif move is Move.END:
                self._values.leave()
                self._leave(*scopes.pop(), reached.pop())
            else:
                self._values.enter(move)
                scopes.append((move, self._place, len(self._commands)))
                if move is Move.FUNCTION:  # a function can be called from any folder
                    self._place = self._place.uncertain()
                    self._placeholders.functions += 1
                    self._defines |= self._dialect is POSIX  # PowerShell's scanner judges the name
                reached.append(self._place)
            if reached and reached[-1] is not self._place:
                reached[-1] = self._place.either(reached[-1])

    def _piped_on(self, item: Item, first: int) -> Input:
        output = self._output(first)
        if item.words and len(self._commands) == first + 1:
            return output
        if self._dialect is POSIX and not output.is_exact:
            return output
        # An expression, a block or a loop may have added to what the last command gave.
        return output._replace(text=output.text if item.words else None, is_exact=False)

    def _output(self, first: int) -> Input:
        """What the commands from `first` on in the list give."""
        if not self._last or len(self._commands) == first:
            return Input(is_given=True)
        call, given, index = self._last
        output = output_of(call, given, index)
        if self._dialect is not POSIX:
            output = output._replace(files=self._placeholders.files_of(output.files))
        self._findings.spend(0, len(output.text or ""))
        return output

    def _leave(
        self, scope: Move, before: WorkingFolder, first: int, reached: WorkingFolder
    ) -> None:
        if scope is Move.SUBSHELL:
            if self._place != before:
                self._changes = FolderChanges(self._home)
            self._place = before
        elif scope is Move.BRANCH:
            self._place = reached
        elif scope is Move.FUNCTION:
            self._placeholders.functions -= 1
            self._place = before if reached == before.uncertain() else before.either(reached)
        elif self._place != before:  # the next round starts somewhere else
            self._place = reached.uncertain()
            if self._findings.spend(0, 100 * (len(self._commands) - first)):
                self._commands[first:] = [c._replace(folder=None) for c in self._commands[first:]]

    def _substitutions(self, item: Item) -> Step[None]:
        for script in item.inner:
            yield from self._inner(script)

    def _inner(self, script: Script) -> Step[None]:
        if script.runs == "here":
            yield self._script(script, Streams())
            return
        before, first, scope = self._place, len(self._commands), _SCOPES[script.runs]
        self._values.enter(scope)
        yield self._script(script, Streams())
        if self._place == before:
            self._placeholders.note(script, self._output(first).files)
        self._values.leave()
        self._leave(scope, before, first, before.either(self._place))

    def _item(self, item: Item, streams: Streams, *, may_fail: bool) -> Step[None]:
        if item.inner:
            self._values.before_substitutions(item)
            yield from self._substitutions(item)
        if item.assignments or self._values.may_change(item):
            yield from self._with_variables(item, streams, may_fail=may_fail)
        else:
            yield from self._reading(item, streams)

    def _with_variables(self, item: Item, streams: Streams, *, may_fail: bool) -> Step[None]:
        """Follow an item that may assign variables or use known ones."""
        assignments = item.assignments
        if item.words[:1] == ["read"]:  # `IFS= read` affects that command alone
            assignments = [each for each in assignments if each[0] != "IFS"]
        is_posix = self._dialect is POSIX
        self._assign(assignments, exported=bool(item.words) or not is_posix)
        self._values.here = None if is_posix else self._place.folder
        if not is_posix and self._findings.spend(0, len(self._exported.env)):
            exported = [each for each in assignments if each[0][:1] not in "$@"]
            self._exported = self._exported.with_env(exported)
        if assignments and not item.words and item.redirects:
            self._values.assign(item, may_fail=True)  # shells differ on what the target then sees
        readings = self._values.readings(item)
        if not item.words:
            self._placeholders.assign(item)
        elif is_posix and item.assignments and self._findings.spend(0, len(streams.env)):
            streams = streams.with_env(item.assignments)
        if assignments and not item.words and not item.redirects:
            self._values.assign(item, may_fail=may_fail)
        before, after = self._place, None
        for reading in readings:
            self._place = before
            yield from self._reading(reading, streams)
            after = after.either(self._place) if after else self._place
        self._place = after or before
        if item.words[:1] == ["export"] and len(readings) == 1:
            self._values.export(readings[0], may_fail=may_fail)

    def _reading(self, item: Item, streams: Streams) -> Step[None]:
        if item.operands:
            self._files.note_paths(item.operands, self._place)
        if item.redirects:
            streams = self._files.redirect(item.redirects, streams, self._place)
        if item.words:
            if self._exported.env and self._findings.spend(0, len(self._exported.env)):
                streams = streams.with_env([*self._exported.env.items(), *streams.env.items()])
            is_git_bash = self._is_on_windows and self._dialect is POSIX
            program = (in_git_bash if is_git_bash else self._dialect.program)(item.words)
            if self._is_on_windows and is_meant_for_cmd(program):
                program = in_cmd(item.words)
            yield from self._command(program, streams, stdin_of(item))

    def _file_named(self, words: Sequence[str]) -> Program:
        """What one program starts when it starts another, which no alias or built-in can be."""
        if self._dialect is not POSIX:
            return on_windows(words[0], words[1:])
        return in_git_bash(words) if self._is_on_windows else on_posix(words)

    def _assign(self, assignments: Sequence[tuple[str, str]], *, exported: bool) -> None:
        for name, value in assignments:
            self._variables.assign(name, value, exported=exported)
            if ("/" in value or "." in value) and ":" not in value and value[:1] != "(":
                self._files.note_paths([value], self._place)

    def _command(self, program: Program, streams: Streams, stdin: Stdin) -> Step[None]:
        findings, args, piped = self._findings, program.args, streams.input
        size = sum(map(len, args)) + _COST_OF_A_WORD * len(args) + len(self._place.folders[0])
        if not findings.spend(0, size + len(program.key) + streams.size + len(piped.text or "")):
            return
        # The text of a pipe is our own reckoning, so the line is in doubt if that text is run.
        reckoned = piped.text if stdin is None or isinstance(stdin, Item) else None
        if piped.is_exact and reckoned:
            stdin, reckoned = reckoned, None
        call, started = wrappers.unwrap(program.key, args, stdin, piped)
        if reckoned and started and started.is_from_input:
            started = started._replace(scripts=[reckoned])
        findings.spend(0, 3 * _COST_OF_A_WORD * len(call.flags))
        classification = Classification(call, started)
        findings.in_doubt |= program.name is None or classification.hides
        work = final_work(classification, call, program)
        if work == READ and streams.redirections and not started:
            work = next(iter(work_of(streams.redirections)), READ)

        module = call.module() if call.form.quirk else None
        sent = sent_by(call)
        folders = call.with_role("folder") if call.flags else ()
        place, files = self._files.enter(folders, self._place, is_sure=True)
        own = Call(program.key, sent.own_args) if sent else module or call
        named = self._files.named_by(own, classification.work, piped, self._placeholders)
        script = [(each, READS) for each in started.file] if started else ()
        files += self._files.note(chain(named, classification.files, script), place)
        own_folder, code = place.folder, None
        if call.form.language and classification.work not in (READ, TEST, SERVICE):
            code = self._code_of(call, stdin, reckoned)
            place, entered = self._files.enter(code.folders, place, is_sure=False)
            files += entered + self._files.note(code.files, place)
        if call.possible_flags or classification.numbers:
            self._to_reconsider.append((len(self._commands), classification))
        self._last = call, piped, len(self._commands)
        self._commands.append(listed(program, call, module, streams, files, own_folder, work))

        self._note_effects_on_shell(program, call, piped)
        if started:
            yield self._start(call, started, place, streams)
        elif code:
            yield self._follow(code, place, streams._replace(input=piped.used_up()))
        elif sent:
            yield from self._send(sent, piped)
        if self._dialect is not POSIX:
            yield from self._blocks(program, call, piped)

    def _code_of(self, call: Call, stdin: Stdin, reckoned: str | None) -> Effects:
        code = effects_of(call, stdin)
        self._findings.in_doubt |= code.is_hidden
        return effects_of(call, reckoned) if reckoned and code.is_hidden else code

    def _note_effects_on_shell(self, program: Program, call: Call, piped: Input) -> None:
        """Note what a builtin does to the shell's variables and its folder."""
        if program.key == "read" and call.operands:
            self._placeholders.note(call.operands[-1], piped.files)
        if program.key == "shift" or (program.key == "set" and _sets_arguments(call)):
            count = "".join(call.args) or "1"
            is_plain = program.key == "shift" and count.isdecimal() and len(count) < 4
            self._placeholders.shift(int(count) if is_plain else None)
            self._values.forget_arguments()
        if program.name in names.ASSIGN_UNSEEN:
            self._values.note_call(program.name, call)
        if call.form.quirk or call.form.style == "cmdlet":
            self._variables.set_by(call)
        if program.folder is None and (builtin := names.CHANGE_FOLDER.get(program.key)):
            is_posix = self._dialect is POSIX
            if is_posix and builtin == "cd" and not call.operands:
                self._files.note_paths([HOME], self._place)
            self._place = self._changes.after(builtin, call, self._place, is_posix=is_posix)

    def _blocks(self, program: Program, call: Call, piped: Input) -> Step[None]:
        """Follow the script blocks that the last command is given."""
        last = self._last
        is_remote = call.form.quirk == "session" and self._commands[-1].work == NETWORK
        for block in (each for each in program.args if isinstance(each, Block)):
            if is_remote:
                yield from self._send(Sent([], block, (), None), Input())
            else:
                for name in ("$_", A_LISTED_FILE):
                    self._placeholders.note(name, piped.files)
                yield from self._inner(block.script)
                self._placeholders.note("$_", ())
        if call.path[0] != "foreach-object":  # of that one, what its block gives is piped on
            self._last = last

    def _send(self, sent: Sent, piped: Input) -> Step[None]:
        if self._is_remote:
            yield self._remote(sent, piped)
        else:
            self._elsewhere.append((sent, piped))

    def _remote(self, sent: Sent, given: Input) -> Step[None]:
        """List the commands that run on another host or in a container."""
        command, folder = sent.command, sent.folder
        if command is None:
            command, given = given.text or "", given.used_up()
        if command:
            place = _REMOTE_FOLDER.entered(folder, self._home) if folder else _REMOTE_FOLDER
            dialect = "powershell" if isinstance(command, Block) else "posix"
            yield self._launch(command, dialect, place, Streams(input=given).with_env(sent.env))

    def _follow(self, code: Effects, place: WorkingFolder, streams: Streams) -> Step[None]:
        """List the commands that inline code starts."""
        for command, folder in code.launches:
            inside = place if folder is None else place.entered(folder, self._home)
            yield self._launch(command, "cmd" if self._is_on_windows else "posix", inside, streams)

    def _launch(
        self, command: str | Sequence[str], dialect: str, place: WorkingFolder, streams: Streams
    ) -> Step[None]:
        """Follow a line, or a program with its arguments, that runs in a process of its own."""
        before, self._place = self._place, place
        if isinstance(command, str):
            with self._values.in_script(is_trap=False), self._placeholders.in_script(()):
                yield self._line(command, dialect, streams)
        else:
            yield self._command(self._file_named(command), streams, None)
        self._leave(Move.SUBSHELL, before, 0, before)

    def _start(
        self, call: Call, started: Started, place: WorkingFolder, streams: Streams
    ) -> Step[None]:
        """Follow what the last command starts."""
        before, bash_only, index = self._place, self._findings.bash_only, len(self._commands) - 1
        self._place = inside = place.uncertain() if started.moves else place
        self._assign(started.assignments, exported=True)
        streams = streams.with_env(started.assignments)
        if not started.is_literal:
            streams = streams._replace(is_literal=False)
        if call.form.starts in ("xargs", "parallel") or started.is_from_input:
            streams = streams._replace(input=streams.input.used_up())
        for words in filter(None, started.commands):
            yield self._command(self._file_named(words), streams, started.stdin)
        arguments = started.arguments if self._dialect is POSIX else ()
        for text in started.scripts:
            self._place = inside
            with (
                self._placeholders.in_script(arguments),
                self._values.in_script(is_trap=call.form.starts == "trap", arguments=arguments),
            ):
                yield self._line(text, started.dialect, streams)
        if started.scripts and started.dialect == "posix" and call.path[0] not in names.SPEAK_BASH:
            self._findings.in_doubt |= self._findings.bash_only > bash_only
        if call.path[0] not in names.SAME_SHELL or self._place == inside:
            self._leave(Move.SUBSHELL, before, 0, before)
        # `npx jest` is a test, but `npx cat` is not a read: npx fetches a package of that name.
        inner = self._commands[index + 1 : index + 9]
        if call.form.work == UNKNOWN and any(each.work != READ for each in inner):
            self._commands[index] = self._commands[index]._replace(work=READ)

"""Follows a command line as the shell would, through every branch, and lists the commands."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain

from hook_bridge._access import NAMES, READS, Named, sort_files
from hook_bridge._generated.shell import Flag, Redirection, Work
from hook_bridge.shell_analysis import (
    rehearsals,  # noqa: F401 (so a warm server has it loaded)
    wrappers,
)
from hook_bridge.shell_analysis.analysis import Analysis, Listing
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.classify import Classification, guess
from hook_bridge.shell_analysis.command import Command, link_pipes
from hook_bridge.shell_analysis.forms import READ, SERVICE, TEST, UNKNOWN
from hook_bridge.shell_analysis.grammar import Move, plan
from hook_bridge.shell_analysis.inline.effects import Effects
from hook_bridge.shell_analysis.interpreters import effects_of
from hook_bridge.shell_analysis.known_values import KnownValues
from hook_bridge.shell_analysis.named_files import named_files
from hook_bridge.shell_analysis.paths import WorkingFolder, is_literal
from hook_bridge.shell_analysis.pipes import Input, output_of
from hook_bridge.shell_analysis.placeholders import Placeholders
from hook_bridge.shell_analysis.redirections import Streams, opened, stdin_of, work_of
from hook_bridge.shell_analysis.remote import Sent, sent_by
from hook_bridge.shell_analysis.scanner import Scanner
from hook_bridge.shell_analysis.syntax import (
    Findings,
    Item,
    Redirect,
    Script,
    Stdin,
    Step,
    Word,
    drive,
    is_computed,
)
from hook_bridge.shell_analysis.table import names
from hook_bridge.shell_analysis.variables import Variables

_REMOTE_FOLDER, _REMOTE_HOME = WorkingFolder(("/$PWD",), is_complete=False), "/$HOME"
_HOME = Word("~")
_COST_OF_A_WORD = 12  # in characters: a word costs more to handle than its length shows


_Elsewhere = tuple[Sent, Input]
"""What is sent to another host or a container, and its input."""


def walk(text: str, cwd: str, home: str, temporary: str, is_posix: bool) -> Analysis:
    in_doubt = not is_posix or "\0" in text
    return _analysis(text, len(text), WorkingFolder((cwd,)), home, temporary, in_doubt)


def _analysis(
    what: str | list[_Elsewhere],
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


class _Walk:
    def __init__(
        self,
        what: str | list[_Elsewhere],
        length: int,
        place: WorkingFolder,
        home: str,
        values: KnownValues,
        in_doubt: bool,
    ) -> None:
        self._length, self._findings = length, Findings(length)
        self._findings.in_doubt = in_doubt
        self._is_remote = not isinstance(what, str)
        self._elsewhere: list[_Elsewhere] = []
        self._values = values
        self._variables = Variables(self._findings)
        self._place, self._home = place, home
        self._previous: WorkingFolder | None = None
        self._pushed: list[WorkingFolder] = []
        self._commands: list[Command] = []
        self._redirections: list[Redirection] = []
        self._files: list[Named] = []
        self._placeholders = Placeholders(self._findings)
        self._last: tuple[Call, Input] | None = None
        """The call of the last command in the list, and its input."""
        self._outputs: dict[Item, Input] = {}
        self._to_reconsider: list[tuple[int, Classification]] = []
        """The commands whose class depends on variables, which are known only at the end."""
        self._defines = False
        """Whether the line defines a function, which could replace a read-only program."""
        if isinstance(what, str):
            drive(self._line(what, Streams()))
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
        works += work_of(self._redirections)
        if findings.in_doubt or (not works and (variables.affects_programs or self._defines)):
            works.append(UNKNOWN)
        link_pipes(commands)
        remote = None
        if self._elsewhere:
            there = (self._elsewhere, self._length, _REMOTE_FOLDER, _REMOTE_HOME, "/tmp", False)
            remote = cache(partial(_analysis, *there))
        listing = Listing(
            tuple(commands), tuple(self._redirections), sort_files(self._files), remote
        )
        return Analysis(
            listing if findings.spend(0) else None,
            not findings.in_doubt,
            tuple(dict.fromkeys(works)),
        )

    def had_right_values(self) -> bool:
        return self._values.were_right(self._variables, defines=self._defines)

    def _line(self, text: str, streams: Streams) -> Step[None]:
        self._findings.in_doubt |= is_computed(text)
        self._findings.spend(0, len(text))
        script = yield Scanner(str(text), self._findings).script()
        yield self._script(script, streams)

    def _script(self, script: Script, streams: Streams) -> Step[None]:
        moves = plan(script.outline)
        if moves is None or moves.count(Move.ITEM) != len(script.items):
            self._findings.in_doubt = True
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
                        groups.append((self._redirect(redirects, groups[-1][0]), last))
                inherited, first = groups[-1][0], len(self._commands)
                if item.fed_by:
                    inherited = inherited._replace(input=self._outputs[item.fed_by])
                yield from self._item(item, inherited, may_fail=len(groups) > 1)
                if item.feeds:
                    self._outputs[item] = self._output(first)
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
                    self._place, self._defines = self._place.uncertain(), True
                reached.append(self._place)
            if reached and reached[-1] is not self._place:
                reached[-1] = self._place.either(reached[-1])

    def _output(self, first: int) -> Input:
        """What an item pipes on. Its commands start at `first` in the list."""
        if not self._last or len(self._commands) == first:
            return Input(is_given=True)
        output = output_of(*self._last, len(self._commands) - 1)
        self._findings.spend(0, len(output.text or ""))
        return output

    def _leave(
        self, scope: Move, before: WorkingFolder, first: int, reached: WorkingFolder
    ) -> None:
        if scope is Move.SUBSHELL:
            if self._place != before:
                self._previous, self._pushed = None, []
            self._place = before
        elif scope is Move.BRANCH:
            self._place = reached
        elif scope is Move.FUNCTION:
            self._place = before if reached == before.uncertain() else before.either(reached)
        elif self._place != before:  # the next round starts somewhere else
            self._place = reached.uncertain()
            if self._findings.spend(0, 100 * (len(self._commands) - first)):
                self._commands[first:] = [c._replace(folder=None) for c in self._commands[first:]]

    def _substitutions(self, item: Item) -> Step[None]:
        for script in item.inner:
            before, first = self._place, len(self._commands)
            self._values.enter(Move.SUBSHELL)
            yield self._script(script, Streams())
            if self._place == before:
                self._placeholders.note(script, self._output(first).files)
            self._values.leave()
            self._leave(Move.SUBSHELL, before, 0, before)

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
        self._assign(assignments, exported=bool(item.words))
        if assignments and not item.words and item.redirects:
            self._values.assign(item, may_fail=True)  # shells differ on what the target then sees
        readings = self._values.readings(item)
        if not item.words:
            self._placeholders.assign(item)
        elif item.assignments and self._findings.spend(0, len(streams.env)):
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
            self._note_paths(item.operands, self._place)
        if item.redirects:
            streams = self._redirect(item.redirects, streams)
        if item.words:
            yield from self._command(item.words, streams, stdin_of(item))

    def _assign(self, assignments: Sequence[tuple[str, str]], *, exported: bool) -> None:
        for name, value in assignments:
            self._variables.assign(name, value, exported=exported)
            if ("/" in value or "." in value) and ":" not in value and value[:1] != "(":
                self._note_paths([value], self._place)

    def _note_paths(self, words: Iterable[str], place: WorkingFolder) -> list[Named]:
        """Note paths that are only named."""
        return self._note_files([(each, NAMES) for each in words], place)

    def _note_files(self, named: Iterable[Named], place: WorkingFolder) -> list[Named]:
        files: list[Named] = []
        for word, access in named:
            found = place.resolve(word, self._home)
            if not self._findings.spend(0, sum(map(len, found))):
                break
            files += [(path, access) for path in found]
        self._files += files
        return files

    def _redirect(self, redirects: list[Redirect], outer: Streams) -> Streams:
        own = opened(redirects, self._targets)
        self._redirections += own.redirections
        self._files += own.files
        return outer.then(own) if self._findings.spend(0, outer.size // 8) else outer

    def _targets(self, word: str) -> list[str]:
        return [path for path, _ in self._note_paths([word], self._place)]

    def _command(self, words: Sequence[str], streams: Streams, stdin: Stdin) -> Step[None]:
        findings, first, args = self._findings, words[0], words[1:]
        size = sum(map(len, words)) + _COST_OF_A_WORD * len(words) + len(self._place.folders[0])
        piped = streams.input
        if not findings.spend(0, size + streams.size + len(piped.text or "")):
            return
        is_unnamed = isinstance(first, Word) and bool(first.sources or first.globs)
        is_unnamed |= "[" in first and first != "["  # as in `a[1 + 2]=x program`
        folder, slash, program = first.removeprefix("=").rpartition("/")  # zsh's `=git` is git
        call, started = wrappers.unwrap("" if is_unnamed else program, args, stdin, piped)
        # The text of a pipe is our own reckoning, so the line is in doubt if that text is run.
        reckoned = piped.text if stdin is None or isinstance(stdin, Item) else None
        if reckoned and started and started.is_from_input:
            started = started._replace(scripts=[reckoned])
        findings.spend(0, 3 * _COST_OF_A_WORD * len(call.flags))
        classification = Classification(call, started)
        findings.in_doubt |= is_unnamed or classification.hides
        work = classification.work
        if work == READ and slash and folder not in names.SYSTEM_FOLDERS:
            work = UNKNOWN  # a file of the project that is named like a read-only program
        elif (
            work == UNKNOWN
            and not is_unnamed
            and (not slash or names.INSTALLED_TOOLS.search(folder))
        ):
            work = guess(call)
        elif work == READ and streams.redirections and not started:
            work = next(iter(work_of(streams.redirections)), READ)

        place, files = self._place, []
        for each in call.with_role("folder"):
            files += self._note_paths([each], place)
            place = place.entered(each, self._home)
        module = call.module() if call.form.quirk else None
        sent = sent_by(call)
        named = named_files(
            Call(program, sent.own_args) if sent else module or call,
            classification.work,
            stdin=piped.text,
            has_input=piped.is_given,
            readings=self._placeholders.readings,
        )
        script = [(each, READS) for each in started.file] if started else ()
        files += self._note_files(chain(named, classification.files, script), place)
        own_folder, code = place.folder, None
        if call.form.language and classification.work not in (READ, TEST, SERVICE):
            code = effects_of(call, stdin)
            findings.in_doubt |= code.is_hidden
            if reckoned and code.is_hidden:
                code = effects_of(call, reckoned)
            for each in code.folders:
                files += self._note_paths([each], place)
                place = place.either(place.entered(each, self._home)).uncertain()
            files += self._note_files(code.files, place)
        paths, reads, writes, deletes = sort_files([*files, *streams.files])
        self._last = call, piped
        sorted_by = module or call
        given = [*call.flags, *module.flags] if module else call.flags
        flags = [Flag(name, value and str(value)) for name, value, _, _ in given]
        if call.possible_flags or classification.numbers:
            self._to_reconsider.append((len(self._commands), classification))
        self._commands.append(
            Command(
                program=None if is_unnamed else program,
                **dict.fromkeys({"written_name"} & set(Command._fields)),  # type: ignore[arg-type,unused-ignore]
                args=_shown(args),
                flags=tuple(flags),
                operands=_shown([*sorted_by.path[1:], *sorted_by.operands, *sorted_by.rest]),
                redirections=streams.redirections,
                folder=own_folder,
                paths=paths,
                reads=reads,
                writes=writes,
                deletes=deletes,
                env=streams.env,
                stdin=None if piped.text is None else str(piped.text),
                piped_from_index=piped.source,
                is_literal=streams.is_literal and all(map(is_literal, args)),
                work=work,
            )
        )
        if first == "read" and call.operands:
            self._placeholders.note(call.operands[-1], piped.files)
        if call.path[0] in names.ASSIGN_UNSEEN:
            self._values.note_call(call)
        if call.form.quirk:
            self._variables.set_by(call)
        if first in ("cd", "pushd", "popd"):
            self._change_folder(first, call)
        elif started:
            yield self._start(call, started, place, streams)
        elif code:
            yield self._follow(code, place, streams._replace(input=piped.used_up()))
        elif sent and self._is_remote:
            yield self._remote(sent, piped)
        elif sent:
            self._elsewhere.append((sent, piped))

    def _remote(self, sent: Sent, given: Input) -> Step[None]:
        """List the commands that run on another host or in a container."""
        command, folder = sent.command, sent.folder
        if command is None:
            command, given = given.text or "", given.used_up()
        if command:
            place = _REMOTE_FOLDER.entered(folder, self._home) if folder else _REMOTE_FOLDER
            yield self._launch(command, place, Streams(input=given).with_env(sent.env))

    def _follow(self, code: Effects, place: WorkingFolder, streams: Streams) -> Step[None]:
        """List the commands that inline code starts."""
        for command, folder in code.launches:
            inside = place if folder is None else place.entered(folder, self._home)
            yield self._launch(command, inside, streams)

    def _launch(
        self, command: str | Sequence[str], place: WorkingFolder, streams: Streams
    ) -> Step[None]:
        """Follow a line, or a program with its arguments, that runs in a process of its own."""
        before, self._place = self._place, place
        if isinstance(command, str):
            with self._values.in_script(is_trap=False):
                yield self._line(command, streams)
        else:
            yield self._command(command, streams, None)
        self._leave(Move.SUBSHELL, before, 0, before)

    def _start(
        self, call: Call, started: wrappers.Started, place: WorkingFolder, streams: Streams
    ) -> Step[None]:
        """Follow what the last command starts."""
        before, bash_only, index = self._place, self._findings.bash_only, len(self._commands) - 1
        self._place = inside = place.uncertain() if started.moves else place
        self._assign(started.assignments, exported=True)
        streams = streams.with_env(started.assignments)
        if call.form.starts == "xargs" or started.is_from_input:
            streams = streams._replace(input=streams.input.used_up())
        for words in filter(None, started.commands):
            yield self._command(words, streams, started.stdin)
        for text in started.scripts:
            with self._values.in_script(is_trap=call.form.starts == "trap"):
                yield self._line(text, streams)
        if started.scripts and call.path[0] not in names.SPEAK_BASH:
            self._findings.in_doubt |= self._findings.bash_only > bash_only
        if call.path[0] not in names.SAME_SHELL or self._place == inside:
            self._leave(Move.SUBSHELL, before, 0, before)
        # `npx jest` is a test, but `npx cat` is not a read: npx fetches a package of that name.
        inner = self._commands[index + 1 : index + 9]
        if call.form.work == UNKNOWN and any(each.work != READ for each in inner):
            self._commands[index] = self._commands[index]._replace(work=READ)

    def _change_folder(self, builtin: str, call: Call) -> None:
        before = self._place
        target = call.operands[0] if call.operands else None
        if builtin == "popd":
            self._place = (
                self._pushed.pop() if self._pushed and not call.args else before.uncertain()
            )
        elif target == "-":
            self._place = self._previous or before.uncertain()
        elif builtin == "pushd" and (target is None or call.flags or target[:1] == "+"):
            self._place, self._pushed = before.uncertain(), []
        else:
            if target is None:
                self._note_paths([_HOME], before)
            self._place = before.entered(_HOME if target is None else target, self._home)
            if builtin == "pushd":
                self._pushed.append(before)
        self._previous = before


def _shown(words: Sequence[str]) -> tuple[str, ...]:
    return tuple([str(word) for word in words if not isinstance(word, Word) or word.is_shown])

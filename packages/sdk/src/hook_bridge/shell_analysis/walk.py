"""Follows a command line as the shell would, through every branch, and lists what it meets."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hook_bridge._generated.models import Flag, Redirection, Work
from hook_bridge.command import Command
from hook_bridge.shell_analysis import wrappers
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.folders import Place, is_literal
from hook_bridge.shell_analysis.forms import NETWORK, READ, UNKNOWN, WRITE
from hook_bridge.shell_analysis.grammar import Move, plan
from hook_bridge.shell_analysis.scanner import Scanner
from hook_bridge.shell_analysis.syntax import (
    Findings,
    Item,
    Redirect,
    Script,
    Step,
    Word,
    drive,
    is_computed,
    supplied,
)
from hook_bridge.shell_analysis.table import names
from hook_bridge.shell_analysis.variables import Holds, Variables
from hook_bridge.shell_analysis.work import Judgement

_SOCKETS = ("/dev/tcp/", "/dev/udp/")
_HOME = Word("~")
_COST_OF_A_WORD = 12  # in characters: a word costs more to handle than its length shows


class Analysis(NamedTuple):
    """The fields of a shell tool that are derived from its text. It cannot be changed."""

    commands: tuple[Command, ...]
    redirections: tuple[Redirection, ...]
    paths: tuple[str, ...]
    is_understood: bool
    works: tuple[Work, ...]
    """Each class of work other than reading: the commands' in order, then the rest's."""

    @property
    def is_read_only(self) -> bool:
        return not self.works


class _Streams(NamedTuple):
    """The redirections in force."""

    redirections: tuple[Redirection, ...] = ()
    paths: tuple[str, ...] = ()
    is_literal: bool = True


class Walk:
    def __init__(self, text: str, cwd: str, home: str, is_posix: bool) -> None:
        self._findings = Findings(len(text))
        self._findings.in_doubt = not is_posix or "\0" in text
        self._variables = Variables(self._findings)
        self._place, self._home = Place((cwd,)), home
        self._previous: Place | None = None
        self._pushed: list[Place] = []
        self._commands: list[Command] = []
        self._redirections: list[Redirection] = []
        self._paths: list[str] = []
        self._provisos: list[tuple[int, Call, Judgement]] = []
        """Commands whose judgement rests on what variables hold, which only the end tells."""
        drive(self._line(text, _Streams()))

    def finish(self) -> Analysis:
        findings, variables, commands = self._findings, self._variables, self._commands
        for name in findings.defaulted:
            variables.assign(name, supplied(""), exported=False)
        findings.in_doubt |= not variables.are_numbers(findings.arithmetic)
        for index, call, judgement in self._provisos:
            unproven = any(variables.holds(each) != Holds.NUMBER for each in judgement.numbers)
            if call.form.has_other_forms and any(map(variables.may_be_flag, call.loose)):
                unproven = True
                findings.in_doubt |= call.form.starts in ("find", "fd") and any(
                    isinstance(each, Word) and each.splits and variables.may_be_flag(each)
                    for each in call.loose
                )
            if unproven and commands[index].work == READ:
                commands[index] = commands[index]._replace(work=UNKNOWN)
        if variables.values.keys() & {"HOME", "PWD", "OLDPWD", "CDPATH"}:
            commands = [each._replace(folder=None, is_literal=False) for each in commands]
        works: list[Work] = [each.work for each in commands if each.work != READ]
        works += _stream_work(self._redirections)
        steered = findings.arithmetic and any(
            isinstance(each, str) and names.STEERS_PROGRAMS.fullmatch(each)
            for each in findings.arithmetic
        )
        if findings.in_doubt or (not works and (variables.affects_programs or steered)):
            works.append(UNKNOWN)
        return Analysis(
            tuple(commands),
            tuple(self._redirections),
            tuple(dict.fromkeys(self._paths)),
            not findings.in_doubt,
            tuple(dict.fromkeys(works)),
        )

    def _line(self, text: str, streams: _Streams) -> Step[None]:
        self._findings.in_doubt |= is_computed(text)
        self._findings.spend(0, len(text))
        script = yield Scanner(str(text), self._findings).script()
        yield self._script(script, streams)

    def _script(self, script: Script, streams: _Streams) -> Step[None]:
        moves = plan(script.outline)
        if moves is None or moves.count(Move.ITEM) != len(script.items):
            self._findings.in_doubt = True
            moves = (Move.ITEM,) * len(script.items)
        scopes: list[tuple[Move, Place, int]] = []
        reached: list[Place] = []  # for each scope, all places so far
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
                        groups.append((self._redirect(group.redirects, groups[-1][0]), last))
                yield from self._item(item, groups[-1][0])
                index += 1
            elif move is Move.OTHERWISE:
                self._place = self._place.either(reached[-1]) if reached else self._place
            elif move is Move.END:
                self._leave(*scopes.pop(), reached.pop())
            else:
                scopes.append((move, self._place, len(self._commands)))
                if move is Move.FUNCTION:  # it runs wherever it is called
                    self._place = self._place.lost()
                reached.append(self._place)
            if reached and reached[-1] is not self._place:
                reached[-1] = self._place.either(reached[-1])

    def _leave(self, scope: Move, before: Place, first: int, reached: Place) -> None:
        if scope is Move.SUBSHELL:
            if self._place != before:
                self._previous, self._pushed = None, []
            self._place = before
        elif scope is Move.BRANCH:
            self._place = reached
        elif scope is Move.FUNCTION:
            self._place = before if reached == before.lost() else before.either(reached)
        elif self._place != before:  # the next round starts somewhere else
            self._place = reached.lost()
            if self._findings.spend(0, 100 * (len(self._commands) - first)):
                self._commands[first:] = [c._replace(folder=None) for c in self._commands[first:]]

    def _substitutions(self, item: Item) -> Step[None]:
        for script in item.inner:
            before = self._place
            yield self._script(script, _Streams())
            self._leave(Move.SUBSHELL, before, 0, before)

    def _item(self, item: Item, streams: _Streams) -> Step[None]:
        if item.inner:
            yield from self._substitutions(item)
        self._assign(item.assignments, exported=bool(item.words))
        self._name(item.operands, self._place)
        stdin = None
        if item.redirects:
            streams = self._redirect(item.redirects, streams)
            for each in item.redirects:
                if each.descriptor == "0" or (each.operator[0] == "<" and not each.descriptor):
                    stdin = each.text
        if item.words:
            yield from self._command(item.words, streams, stdin)

    def _assign(self, assignments: Sequence[tuple[str, str]], *, exported: bool) -> None:
        for name, value in assignments:
            self._variables.assign(name, value, exported=exported)
            if ("/" in value or "." in value) and ":" not in value and value[:1] != "(":
                self._name([value], self._place)

    def _name(self, words: Iterable[str], place: Place) -> list[str]:
        paths: list[str] = []
        for word in words:
            found = place.resolve(word, self._home)
            if not self._findings.spend(0, sum(map(len, found))):
                break
            paths += found
        self._paths += paths
        return paths

    def _redirect(self, redirects: list[Redirect], outer: _Streams) -> _Streams:
        made, paths, all_literal = [], [], outer.is_literal
        for each in redirects:
            operator, target, found = each.operator, each.target, []
            is_descriptor = operator[-1] == "&" and re.fullmatch(r"\d*-?", target)
            is_stream = (
                "<<" in operator
                or is_descriptor
                or (
                    isinstance(target, Word)
                    and re.fullmatch(r"[<>]\(.*\)", target, re.S)
                    and not target.fixed
                )
            )
            if not is_stream:
                found = self._name([target], self._place)
                all_literal &= is_literal(target)
            # Only these are sure to be no file: `/dev/fd/3` may be one that is open for reading.
            is_sink = re.fullmatch(r"/dev/(null|tty|stdout|stderr|fd/[12])", target)
            writes = ">" in operator and not is_stream and not is_sink
            made.append(
                Redirection(
                    each.descriptor + operator, str(target), found[0] if found else None, writes
                )
            )
            paths += found
        self._redirections += made
        size = len(outer.redirections) + len(outer.paths)
        if not self._findings.spend(0, _COST_OF_A_WORD * size):
            return outer
        return _Streams((*outer.redirections, *made), (*outer.paths, *paths), all_literal)

    def _command(self, words: Sequence[str], streams: _Streams, stdin: str | None) -> Step[None]:
        findings, first, args = self._findings, words[0], words[1:]
        size = sum(map(len, words)) + _COST_OF_A_WORD * len(words) + len(self._place.folders[0])
        size += sum(
            60 + len(each.target) + 2 * len(each.path or "") for each in streams.redirections
        )
        if not findings.spend(0, size):
            return
        is_unnamed = isinstance(first, Word) and bool(first.sources or first.globs)
        is_unnamed |= "[" in first and first != "["
        folder, _, program = first.rpartition("/")
        call, started = (
            Call("" if is_unnamed else program, args if program not in names.FINDERS else ()),
            None,
        )
        if call.form.starts in ("find", "fd"):
            own, started = wrappers.own_arguments(call.path[0], args)
            call = Call(program, own)
        judgement = Judgement(call)
        work = judgement.work
        if call.form.starts and not started and args != ["--version"] and args != ["--help"]:
            started = wrappers.started(call, stdin)
        if started:
            starts_some = bool(started.commands or started.scripts)
            work = UNKNOWN if started.file or (started.is_hidden and work == READ) else work
            if starts_some and work == UNKNOWN == call.form.work:
                work = READ  # for now: see `_start`
        if work == READ and "/" in first and folder not in names.SYSTEM_FOLDERS:
            work = UNKNOWN  # a file of the project that is named like a reader
        if work == READ:
            work = next(iter(_stream_work(streams.redirections)), READ) if not started else work
        findings.in_doubt |= is_unnamed or judgement.hides or bool(started and started.is_hidden)

        place, paths = self._place, []
        for each in call.with_role("folder"):
            paths += self._name([each], place)
            place = place.entered(each, self._home)
        paths += self._name([*call.named(), *(started.file if started else ())], place)
        index = len(self._commands)
        self._commands.append(
            Command(
                None if is_unnamed else program,
                _shown(args),
                tuple(
                    [
                        Flag(name, value if value is None else str(value))
                        for name, value, _, _ in call.flags
                    ]
                ),
                _shown([*call.path[1:], *call.operands, *call.rest]),
                streams.redirections,
                place.folder,
                tuple(dict.fromkeys([*paths, *streams.paths])),
                streams.is_literal and all(map(is_literal, args)),
                work,
            )
        )
        if call.loose or judgement.numbers:
            self._provisos.append((index, call, judgement))
        if call.form.quirk:
            self._variables.set_by(call)
        if first in ("cd", "pushd", "popd"):
            self._change_folder(first, call)
        elif started:
            yield self._start(index, call, started, place, streams, stdin)

    def _start(
        self,
        index: int,
        call: Call,
        started: wrappers.Started,
        place: Place,
        streams: _Streams,
        stdin: str | None,
    ) -> Step[None]:
        before, bash_only = self._place, self._findings.bash_only
        self._place = inside = place.lost() if started.moves else place
        self._assign(started.assignments, exported=True)
        for words in started.commands:
            if words:
                yield self._command(
                    words, streams, stdin if call.form.starts == "command" else None
                )
        for text in started.scripts:
            yield self._line(text, streams)
        if started.scripts and call.path[0] not in names.SPEAK_BASH:
            self._findings.in_doubt |= self._findings.bash_only > bash_only
        if call.path[0] not in names.SAME_SHELL or self._place == inside:
            self._leave(Move.SUBSHELL, before, 0, before)
        if call.form.work == UNKNOWN and all(
            each.work == READ for each in self._commands[index : index + 50]
        ):
            # `npx cat` fetches and runs whatever package has that name.
            if started.commands or started.scripts:
                self._commands[index] = self._commands[index]._replace(work=UNKNOWN)

    def _change_folder(self, builtin: str, call: Call) -> None:
        before = self._place
        target = call.operands[0] if call.operands else None
        if builtin == "popd":
            self._place = self._pushed.pop() if self._pushed and not call.args else before.lost()
        elif target == "-":
            self._place = self._previous or before.lost()
        elif builtin == "pushd" and (target is None or call.flags or target[:1] == "+"):
            self._place, self._pushed = before.lost(), []
        else:
            if target is None:
                self._name([_HOME], before)
            self._place = before.entered(_HOME if target is None else target, self._home)
            if builtin == "pushd":
                self._pushed.append(before)
        self._previous = before


def _shown(words: Sequence[str]) -> tuple[str, ...]:
    return tuple([str(word) for word in words if word is not wrappers.MORE])


def _stream_work(redirections: Iterable[Redirection]) -> list[Work]:
    return [
        NETWORK if each.target.startswith(_SOCKETS) else WRITE
        for each in redirections
        if each.writes or each.target.startswith(_SOCKETS)
    ]

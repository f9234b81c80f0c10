"""Finds the commands that a wrapper starts, such as `sudo`, `xargs` or `bash -c`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from hook_bridge.shell_analysis import found_files, jobs, windows_wrappers
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import UP_TO_DASHES
from hook_bridge.shell_analysis.paths import is_stream
from hook_bridge.shell_analysis.pipes import Input, xargs_words
from hook_bridge.shell_analysis.program_names import table_name
from hook_bridge.shell_analysis.syntax import (
    ANYTHING,
    Item,
    Script,
    Started,
    Stdin,
    Word,
    is_computed,
    supplied,
)
from hook_bridge.shell_analysis.table import names

_FD_ACTIONS = ("-x", "-X", "--exec", "--exec-batch")
_SHELL_SYNTAX = r"""[\s;&|<>'"$`~*?(\\]"""


def unwrap(
    program: str, args: Sequence[str], stdin: Stdin, given: Input
) -> tuple[Call, Started | None]:
    name = table_name(program)
    if name in names.FINDERS:
        own, started = _actions(name, args)
        call = Call(program, own)
        call.written_args = args
        if started:
            is_find = call.form.starts == "find"
            found = found_files.by_find(args) if is_find else found_files.by_fd(call)
            _note_supply(started, "{}", found)
        return call, started
    call = Call(program, args)
    if not call.form.starts or list(args) in (["--version"], ["--help"]):
        return call, None
    if starts := windows_wrappers.STARTS.get(call.form.starts):
        started = starts(call, stdin if isinstance(stdin, str) else None)
        if started and call.form.starts == "blocks":
            _note_supply(started, windows_wrappers.PIPED_ITEM, given.files)
        return call, started
    if call.form.starts == "parallel":
        return call, _in_parallel(call, given)
    started = _started(call, stdin)
    if started and call.form.starts == "xargs":
        _note_supply(started, (_marks(call) or [""])[-1], xargs_words(call, given))
    return call, started


def _note_supply(started: Started, mark: str, files: Sequence[str]) -> None:
    """Tell each placeholder in the started commands which files it stands for."""
    for word in (each for command in started.commands for each in command) if files else ():
        if isinstance(word, Word) and (not word.is_shown or (mark and mark in word)):
            word.stands_for = (mark if word else "", files)


def _actions(program: str, args: Sequence[str]) -> tuple[Sequence[str], Started | None]:
    """Separate the arguments of `find` or `fd` from the commands that stand among them."""
    actions = names.FIND_ACTIONS if program in ("find", "gfind") else _FD_ACTIONS
    own: list[str] = []
    commands: list[list[str]] = []
    current: list[str] | None = None
    moves = is_hidden = False
    for before, word in zip(["", *args], args, strict=False):
        if current is None:
            if word in actions and before not in names.FIND_VALUES:
                commands.append(current := [])
                moves |= word.endswith("dir")
            else:
                own.append(word)
        elif word == ";" or (word == "+" and before == "{}"):
            if word == "+" and current and isinstance(current[-1], Word):
                current[-1].globs = True  # many paths, like a glob
            current = None
        else:
            is_hidden |= isinstance(word, Word) and word.splits and word.is_shown
            marked = "{}" in word or (actions is _FD_ACTIONS and re.search(r"\{[/.]+\}", word))
            # The path starts with a starting point or `./`, so it is never a flag.
            current.append(_filled(word, leads=False) if marked else word)
    if actions is _FD_ACTIONS:
        # Like `$PWD`, the paths that fd adds are never flags.
        commands = [
            each if any("{" in word for word in each) else [*each, _added_arguments("PWD")]
            for each in commands
        ]
    return own, Started(commands, is_hidden=is_hidden, moves=moves) if commands else None


def _in_parallel(call: Call, given: Input) -> Started:
    """What GNU parallel plainly starts. Its placeholders can hold Perl, so more may be hidden."""
    if call.names & call.form.idle:
        return Started(is_hidden=True)
    template = list(takewhile(lambda word: word not in jobs.PARALLEL_INPUTS, call.rest))
    sources = jobs.parallel_sources(call.rest[len(template) :], given)
    inputs = [each for source in sources for row in source for each in row if each != "{}"]
    if not template:
        return Started(scripts=inputs, is_hidden=True)
    words = template[0].split() if len(template) == 1 and not is_computed(template[0]) else template
    is_line = "=" in "".join(words[:1]) or any(re.search(_SHELL_SYNTAX, each) for each in words)
    mark = "".join(call.values("-I")[-1:]) or "{}"
    if is_line and not call.names & {"-q", "--quote"}:
        if call.names & {"--pipe", "--pipepart", "--pipe-part"}:  # the inputs go to its stdin
            return Started(scripts=[joined(template)], is_hidden=True)
        line = " ".join(template).replace(mark, "{}")
        is_listed = len(template) == len(call.rest) and bool(given.files)
        scripts = jobs.parallel_lines(line, sources)
        return Started(scripts=scripts, is_hidden=True, is_literal=not is_listed)
    words = [_filled(each, each.startswith(mark)) if mark in each else each for each in words]
    if not any(mark in each or re.search(r"\{[\d./#%]+\}", each) for each in words):
        words.append(_added_arguments(ANYTHING))
    started = Started([words], is_hidden=True)
    _note_supply(started, mark, inputs)
    return started


def _added_arguments(source: str | Script) -> Word:
    """Make a placeholder for the arguments that a wrapper adds."""
    word = supplied("", source)
    word.splits, word.is_shown = True, False
    return word


def _filled(word: str, leads: bool, source: str | Script = ANYTHING) -> Word:
    """A word in which a wrapper replaces a placeholder."""
    filled = supplied(
        word,
        ANYTHING if is_computed(word) else source,
        leads=leads or (isinstance(word, Word) and word.leads),
    )
    filled.fixed = word
    filled.splits = isinstance(word, Word) and word.splits
    return filled


def _started(call: Call, stdin: Stdin) -> Started | None:
    form, rest = call.form, call.rest
    text = stdin if isinstance(stdin, str) else None
    piped = stdin if isinstance(stdin, Item) else None
    if form.starts == "shell" and any(re.match(r"\+(?![eouxv]+$)", name) for name in call.names):
        return Started(is_hidden=True)  # `+c` is as good as `-c`, and `+n` undoes `-n`
    if form.starts == "hidden" or (call.names & form.idle and "-i" not in call.names):
        return None
    if form.starts == "queue":  # `at` runs its input later, in whichever shell it was built for
        return Started(scripts=[text] if text else (), is_hidden=True, is_from_input=True)
    if form.starts == "trap":
        return Started(scripts=[each for each in call.operands[:-1][:1] if each != "-"], moves=True)
    if form.starts in ("shell", "source"):
        return _shell(call, text)
    if form.starts == "lines":  # numbers and lists are the further values of hyperfine's flags
        lines = [each for each in call.operands if not re.fullmatch(r"[\d.]+|[^\s,]*,\S*", each)]
        return Started(scripts=[*call.with_role("script"), *lines])
    if call.path[0] == "runuser":  # without `-u`, the operands are a user and a shell's arguments
        rest = [*call.operands, *rest] if call.names & {"-u", "--user"} else ()
    # A flag that we do not know may take a value, which we would mistake for the program.
    is_hidden = any(
        role is None and value is None and not name[1:].isdigit()
        for name, value, role, _ in call.flags
    )
    is_hidden |= any(
        isinstance(each, Word) and each.splits for each in call.args[: len(call.args) - len(rest)]
    )
    scripts = call.with_role("script")
    is_hidden |= form.skip == UP_TO_DASHES and not rest and not scripts
    if rest and form.roles.get(rest[0]) == "script":  # as in `flock FILE -c LINE`
        scripts, rest = list(rest[1:2]), ()
    if scripts and not rest:
        return Started(scripts=scripts, is_hidden=is_hidden)
    if scripts or (form.starts == "line") != _is_turned(call):
        return Started(scripts=[joined([*scripts, *rest])], is_hidden=is_hidden or bool(scripts))
    if form.starts == "xargs":
        return Started([_with_input(call, piped)] if rest else (), is_hidden=is_hidden)
    assignments = []
    for word in rest if call.path[0] in names.TAKE_ASSIGNMENTS else ():
        name, equals, value = word.partition("=")
        is_hidden |= not name and call.path[0] != "sudo"  # `=git` is a program only to zsh
        if not equals or not name or "$" in name or "`" in name:
            break
        is_hidden |= isinstance(word, Word) and word.splits and "(" in word
        assignments.append((name, supplied(value) if is_computed(word) else value))
    command = list(rest[len(assignments) :])
    if (
        not command
        and call.path[0] in names.OPEN_A_SHELL
        and not call.names & {"-l", "-v", "-k", "-K"}
    ):
        return Started(scripts=[text] if text else (), is_hidden=not text, is_from_input=True)
    if command and call.path[0] in names.RUN_PACKAGES and not is_computed(command[0]):
        command[0] = re.sub(r"(?<=[\w\]])(@|==|>=|\[).*", "", command[0])  # `ruff@0.5`
        command[0] = names.PROGRAM_OF_PACKAGE.get(command[0], command[0])
    is_hidden |= command[:1] == ["-"]  # `uv run -` reads a script
    in_shell = call.path[0] == "sudo" and call.names & {"-s", "-i", "--shell", "--login"}
    return Started(
        [command] if command else (),
        assignments=assignments,
        is_hidden=is_hidden or bool(in_shell and any("$" in word for word in command)),
        stdin=stdin,
        moves=bool(in_shell) or (call.path[0] == "pkexec" and "--keep-cwd" not in call.names),
    )


def _is_turned(call: Call) -> bool:
    turns = call.form.turns
    return bool(turns) and (not call.names.isdisjoint(turns) or "none" in call.values("--shell"))


def joined(words: Sequence[str]) -> str:
    line = " ".join(words)
    changes = any(isinstance(each, Word) and (each.sources or each.globs) for each in words)
    return supplied(line) if changes else line


def _marks(call: Call) -> list[str]:
    given = call.values("-I", "-J", "-i", "--replace")
    return given or ["{}"] * bool(call.names & {"-i", "--replace"})


def _with_input(call: Call, piped: Item | None) -> list[str]:
    is_piped = piped and not call.names & {"-a", "--arg-file", "-d", "--delimiter"}
    source = Script(piped) if piped and is_piped else ANYTHING
    if not (marks := _marks(call)):
        return [*call.rest, _added_arguments(source)]
    mark = marks[-1]
    words = [
        _filled(each, each.startswith(mark), source) if mark in each else each for each in call.rest
    ]
    # With GNU xargs, a later -n or -L cancels the placeholder.
    return (
        [*words, _added_arguments(ANYTHING)]
        if is_computed(mark) or call.names & {"-n", "-L", "-l"}
        else words
    )


def _shell(call: Call, stdin: str | None) -> Started:
    rest = call.rest[1:] if call.rest[:1] in (["-"], ("-",)) else call.rest
    is_hidden = not names.HARMLESS_OPTIONS.issuperset(call.values("-o", "-O"))
    if "-c" in call.names:
        scripts, arguments = jobs.pasted_lines(rest[0]) if rest else (), rest[1:]
        if call.path[0] == "zsh" and re.search(r"(?<![\w$])\d+\+?=", "".join(rest[:1])):
            arguments = ()  # zsh can assign a positional parameter
        return Started(
            scripts=scripts,
            arguments=arguments,
            is_hidden=is_hidden or not rest,
            is_literal=list(scripts) == list(rest[:1]),
        )
    if rest and "-s" not in call.names:
        is_made = is_stream(rest[0]) or (
            isinstance(rest[0], Word) and rest[0].sources and not rest[0].fixed.strip("/")
        )
        return Started(file=rest, is_hidden=is_hidden or bool(is_made))
    return Started(
        scripts=[stdin] if stdin else (),
        arguments=["", *rest] if rest and call.path[0] in ("sh", "bash", "dash") else (),
        is_hidden=is_hidden or stdin is None,
        is_from_input=True,
    )

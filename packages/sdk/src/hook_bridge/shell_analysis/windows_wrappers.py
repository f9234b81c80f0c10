"""Finds what `cmd /c`, `powershell -Command`, `Start-Process` and their like start."""

import base64
import re
from collections.abc import Callable, Sequence

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import Starts
from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.syntax import Block, Started, is_computed, supplied, tail
from hook_bridge.shell_analysis.table import TABLE, dotnet
from hook_bridge.shell_analysis.windows_proofs import member_of
from hook_bridge.wildcards import has_wildcard

PIPED_ITEM = "$_"

_POWERSHELL_OPTIONS = {
    "command": "c",
    "commandwithargs": "cwa",
    "encodedcommand": "e ec",
    "file": "f",
    "executionpolicy": "ex ep",
    "windowstyle": "w",
    "workingdirectory": "wo wd",
    "inputformat": "inp if",
    "outputformat": "o of",
    "version": "v",
    "noprofile": "nop",
    "nologo": "nol",
    "noninteractive": "noni",
    "noexit": "noe",
    "login": "l",
    "sta": "sta",
    "mta": "mta",
}
"""Each option, with the shortest start that stands for it and any other spelling."""
_TAKE_VALUES = ("executionpolicy", "windowstyle", "workingdirectory", "inputformat", "outputformat")


def _line(words: Sequence[str]) -> str:
    """The words as one line, which is computed if the text does not tell one of them."""
    line = " ".join(words)
    return line if all(map(is_literal, words)) else supplied(line)


def _quoted(word: str) -> str:
    if word and " " not in word and "\t" not in word:
        return word
    return f'"{word}"' if is_literal(word) else supplied(f'"{word}"')


def _from_input(text: str | None, dialect: str) -> Started:
    scripts = [text] if text else []
    return Started(scripts=scripts, dialect=dialect, is_hidden=text is None, is_from_input=True)


def _cmd(call: Call, stdin: str | None) -> Started:
    for at, word in enumerate(call.args):
        if flag := re.match(r"(?i)(?://?[dsqau])*//?[ckr]", word):
            words = list(filter(None, [tail(word, flag.end())])) + list(call.args[at + 1 :])
            # cmd drops the quotes around a whole line, but not those around a program's path.
            is_path = bool(words[1:]) and re.search(r"(?i)\.(exe|bat|cmd)\Z", words[0])
            first = [_quoted(words[0])] if is_path else words[:1]
            return Started(scripts=[_line([*first, *map(_quoted, words[1:])])], dialect="cmd")
        if not re.fullmatch(r"(?i)(//?([dsqau]|[efvt]:\w+))+", word):
            return Started(is_hidden=word != "/?")
    return _from_input(stdin, "cmd")


def _option(word: str) -> str | None:
    given = word.lstrip("-/\u2013\u2014").lower()
    for name, spellings in _POWERSHELL_OPTIONS.items():
        shortest, *others = spellings.split()
        if given in (shortest, *others) or (name.startswith(given) and given.startswith(shortest)):
            return name
    return None


def _powershell(call: Call, stdin: str | None) -> Started | None:
    args, at, moves = call.args, 0, False
    option = "command" if call.path[0] == "powershell" else "file"  # what a first operand is
    while at < len(args) and re.match(r"[-\u2013\u2014].|/\w+\Z", args[at]):
        given, at = _option(args[at]), at + 1
        if given is None:
            return None if args[at - 1] in ("-?", "-h", "-Help") else Started(is_hidden=True)
        if given in ("command", "commandwithargs", "encodedcommand", "file"):
            option = given
            break
        if given == "version" and call.path[0] == "pwsh":
            return None
        moves |= given == "workingdirectory"
        at += given in _TAKE_VALUES or given == "version"
    rest = args[at:]
    if not rest or rest[0] == "-":
        return _from_input(stdin, "powershell")
    if isinstance(rest[0], Block):  # the walk follows every block
        return Started()
    if option == "file":
        return Started(file=rest, is_hidden=is_computed(rest[0]) and "." not in rest[0][-5:])
    line = _line(rest[:1] if option == "commandwithargs" else rest)
    if option == "encodedcommand":
        try:
            line = base64.b64decode("".join(rest[0].split()), validate=True).decode("utf-16-le")
        except ValueError:
            return Started(is_hidden=True)
    return Started(scripts=[line], dialect="powershell", moves=moves)


def _wsl(call: Call, stdin: str | None) -> Started | None:
    if call.names & call.form.idle:
        return None
    words = list(call.rest[call.rest[:1] in (["~"], ("~",)) :])
    is_hidden = any(role is None for _, _, role, _ in call.flags)
    moves = "--cd" in call.names or len(words) < len(call.rest)
    if not words:
        return _from_input(stdin, "posix")
    if call.names & {"-e", "--exec"}:
        return Started([words], is_hidden=is_hidden, moves=moves)
    return Started(scripts=[_line([*map(_quoted, words)])], is_hidden=is_hidden, moves=moves)


def _expression(call: Call, stdin: str | None) -> Started:
    if words := call.values("-Command"):
        line = " ".join(words)
        line = supplied(line) if any(map(is_computed, words)) else line
        return Started(scripts=[line], dialect="powershell")
    return _from_input(stdin, "powershell")


def _process(call: Call, stdin: str | None) -> Started:
    programs, arguments = call.values("-FilePath"), call.values("-ArgumentList")
    if call.form.style == "none":  # .NET's own method
        programs, arguments = list(call.args[:1]), list(call.args[1:2])
    if not programs or call.possible_flags:
        return Started(is_hidden=True)
    if "://" in programs[0] or ("-WhatIf" in call.names and not call.values("-WhatIf")):
        return Started()
    # PowerShell joins the list by blanks and adds no quotes, and the program splits it again.
    words = _words(" ".join(arguments), all(map(is_literal, arguments)), expands=False)
    return Started([[programs[0], *words]])


def _words(text: str, is_known: bool, *, expands: bool) -> list[str]:
    from hook_bridge.shell_analysis.cmd.words import split

    words = split(text, expands=expands)
    return [supplied(w) if not is_known and ("$" in w or "(" in w) else w for w in words]


def _task(call: Call, stdin: str | None) -> Started | None:
    """What `schtasks` will run on this machine. It takes single quotes for double ones."""
    if not (lines := call.values("/tr")) or call.names & {"/s", "/?"}:
        return None
    is_known = is_literal(lines[-1])
    words = _words(lines[-1].replace("'", '"'), is_known, expands=True)
    return Started([words], is_hidden=not is_known, moves=True)


def _start(call: Call, stdin: str | None) -> Started:
    args, at, moves = call.args, 0, False
    while at < len(args) and args[at][:1] in ("/", ""):  # the scanner empties the window's title
        moves |= args[at].lower().startswith("/d")
        at += 2 if args[at].lower() in ("/d", "/node", "/affinity") else 1
    words = args[at:]
    return Started([words] if words and "://" not in words[0] else (), moves=moves)


def _forfiles(call: Call, stdin: str | None) -> Started:
    if not (lines := call.values("/c")):
        return Started(is_hidden=bool(call.possible_flags))
    name = (call.values("/m") or ["*"])[-1].replace("*.*", "*")
    files = f"{(call.values('/p') or ['.'])[-1]}/{'**/' * ('/s' in call.names)}{name}"
    line = re.sub(r"(?i)@(path|file|relpath)\b", lambda _: f'"{files}"', lines[-1])
    is_hidden = "0x" in lines[-1].lower() or not all(map(is_literal, call.args))
    return Started(scripts=[line], dialect="cmd", is_hidden=is_hidden)


def _blocks(call: Call, stdin: str | None) -> Started:
    """The walk follows every block. Left are a computed one, and `% Name` for `$_.Name()`."""
    given = call.values("-ScriptBlock", "-Process", "-Begin", "-End", "-Parallel", "-Expression")
    is_hidden = any(map(is_computed, given)) or bool(call.possible_flags)
    if not (member := member_of(call)):
        return Started(is_hidden=is_hidden)
    name, arguments = member[0], [*member[1:], *call.values("-ArgumentList")]
    is_hidden |= is_computed(name) or has_wildcard(name)
    owners = call.values("-InputObject") or [supplied(PIPED_ITEM)]
    return Started(_listed_call(f".{name.lower()}", [owners[0], *arguments]), is_hidden=is_hidden)


def _constructor(call: Call, stdin: str | None) -> Started | None:
    """`New-Object T a` is `[T]::new(a)`."""
    name = dotnet.constructor("".join(call.values("-TypeName")).strip("[]"))
    commands = _listed_call(name, call.values("-ArgumentList"))
    return Started(commands) if commands else None


def _listed_call(name: str, arguments: list[str]) -> list[list[str]]:
    return [[name, *arguments]] if (name,) in TABLE.forms else []


STARTS: dict[Starts | None, Callable[[Call, str | None], Started | None]] = {
    "cmd": _cmd,
    "powershell": _powershell,
    "wsl": _wsl,
    "expression": _expression,
    "process": _process,
    "start": _start,
    "task": _task,
    "forfiles": _forfiles,
    "blocks": _blocks,
    "constructor": _constructor,
}

"""Finds the cmdlet or the program that the first word of a PowerShell command stands for."""

import re
from collections.abc import Sequence

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.program_names import Program, on_windows
from hook_bridge.shell_analysis.syntax import COMMA, NEXT, Block, Parameter, Word, is_computed
from hook_bridge.shell_analysis.table import TABLE, cmdlet_names

_DOTNET_CALL = re.compile(r"\[[^]]+\]::\w+|\.\w+")
_SPLAT = re.compile(r"@\w+")
# Windows PowerShell does not escape the quotes in an argument, and cmd reads a batch file's again.
_BREAKS_OUT = re.compile(r'"\s"?-[-a-zA-Z]')
_BREAKS_A_BATCH_FILE = re.compile(r'["&|<>]')
_MODULE = re.compile(r"(?i)Microsoft\.PowerShell\.\w+\\")
_VERB_NOUN = re.compile(r"([a-z]+)-[a-z\d]+")
_CHANGES_FOLDER = re.compile(r"(?i)cd(\.\.|\\|~)|([a-z]:)")


def program(words: Sequence[str]) -> Program:
    first, *args = values.spread(words) or [values.unknown("$")]
    if is_computed(first) or isinstance(first, Block):
        return on_windows(first, _for_a_program(args))
    if isinstance(first, values.OwnFunction) or first == values.A_BLOCK:  # its body is listed
        return Program(first.lower(), str(first), cmdlet_names.OWN_FUNCTION, None, args)
    if _DOTNET_CALL.fullmatch(first):
        return Program(first, first, first, None, [each for each in args if each is not NEXT])
    if short := _CHANGES_FOLDER.fullmatch(first):
        return Program("set-location", first, "set-location", None, [short[1] or short[2]])
    written = first[module.end() :] if (module := _MODULE.match(first)) else first
    name = cmdlet_names.ALIASES.get(written.lower(), written.lower())
    if not _is_a_cmdlet(name) or _is_meant_for_a_program(written.lower(), name, args):
        found = on_windows(first, _for_a_program(args))
        is_batch = first.lower().endswith((".cmd", ".bat"))
        breaks = _BREAKS_A_BATCH_FILE if is_batch else _BREAKS_OUT
        return found._replace(may_split=any(map(breaks.search, found.args)))
    args = [_as_several(each) if _SPLAT.fullmatch(each) else each for each in args]
    key = name if (name,) in TABLE.forms else cmdlet_names.ANY_CMDLET
    return Program(name, written, key, None, args)


def _is_a_cmdlet(name: str) -> bool:
    if form := TABLE.forms.get((name,)):
        return form.style == "cmdlet"
    return bool((found := _VERB_NOUN.fullmatch(name)) and found[1] in cmdlet_names.VERBS)


def _is_meant_for_a_program(alias: str, name: str, args: list[str]) -> bool:
    """Whether `rm -rf a` and its like are for the program, which some versions run by that name."""
    if alias not in cmdlet_names.ALSO_PROGRAMS:
        return False
    if alias == "sc":
        return bool(args) and ("sc", args[0].lower()) in TABLE.forms
    call = Call(name, args)
    if alias in ("curl", "wget"):
        return not any(isinstance(each, Parameter) and len(each) > 3 for each in args) or call.fails
    return call.fails or any(re.match(r"--\w|-\d", each) for each in args)


def _for_a_program(args: list[str]) -> list[str]:
    """The words that a program gets, to which `-a:b` and `a,b` are one each."""
    groups: list[list[str]] = []
    joins = False
    for word in args:
        if word is not NEXT:
            text = word.rstrip() if isinstance(word, Parameter) else "," if word is COMMA else word
            is_apart = isinstance(word, Block) or (groups and isinstance(groups[-1][0], Block))
            if groups and (joins or word is COMMA) and not is_apart:
                groups[-1].append(text)
            else:
                groups.append([text])
        joins = word is COMMA or (isinstance(word, Parameter) and word[-1] == ":")
    return [
        _as_several(each[0]) if len(each) == 1 else values.concatenated(each) for each in groups
    ]


def _is_one(source: object) -> bool:
    """Whether a source is a variable of the environment, or the name of a file."""
    return isinstance(source, str) and (source.isupper() or "." in source)


def _as_several(word: str) -> str:
    """A word that is all one unknown value may be a list, and so any number of words."""
    if isinstance(word, Word) and word.sources and not word.fixed and not _is_one(word.sources[0]):
        word = word.reworded(word)
        word.splits = True
    return word

"""Sorts the arguments of a cmdlet, and of a Windows program whose flags start with a slash."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hook_bridge.shell_analysis.forms import Form
from hook_bridge.shell_analysis.syntax import COMMA, NEXT, Parameter, Word, is_computed, tail
from hook_bridge.shell_analysis.table import TABLE, cmdlet_names

if TYPE_CHECKING:
    from hook_bridge.shell_analysis.arguments import Call

_SLASH_FLAG = r"(?s)(?://?|--?)([\w?+#*@-]++)(?:[:=](.*))?"
_SLASH_CLUSTER = r"(?:/-?[A-Za-z?](?::?[A-Za-z-]{1,4})?){2,}"


def bind(call: "Call") -> None:
    """Give each argument of a cmdlet to its parameter, as PowerShell does."""
    form, arguments = call.form, _lists(call.args)
    positional: list[list[str]] = []
    at = 0
    while at < len(arguments):
        words, at = arguments[at], at + 1
        if not isinstance(words[0], Parameter):
            positional.append(words)
            call.possible_flags += [each for each in words if _is_splatted(each)]
        elif words[0] != "--":
            written, colon, _ = words[0].partition(":")
            name = _full_name(written, call)
            role = form.roles.get(name) or cmdlet_names.COMMON.get(name)
            is_switch = role == "switch" or (role is None and name in cmdlet_names.USUAL_SWITCHES)
            given: Sequence[str | None] = words[1:]
            follows = at < len(arguments) and not isinstance(arguments[at][0], Parameter)
            if follows and (colon or not is_switch) and not _is_splatted(arguments[at][0]):
                given, at = arguments[at], at + 1
            if list(given) == ["$true"] and is_switch:
                given = ()
            call.flags += [(name, each, role, form) for each in given or [None]]
    named = {flag[0] for flag in call.flags}
    free = [each.split("|")[0] for each in form.order if named.isdisjoint(each.split("|"))]
    for place, words in enumerate(positional):
        call.operands += words
        if free:  # PowerShell refuses what is left over. To give it to the last is the safe side
            name = free[min(place, len(free) - 1)]
            call.flags += [(name, each, form.roles.get(name, "value"), form) for each in words]


def _is_splatted(word: str) -> bool:
    return isinstance(word, Word) and word.splits


def _lists(args: Sequence[str]) -> list[list[str]]:
    """Group the words that commas join."""
    lists: list[list[str]] = []
    goes_on = False
    for word in args:
        is_comma = word is COMMA or word is NEXT
        if goes_on and lists and not is_comma:
            lists[-1].append(word)
        elif not is_comma:
            lists.append([word])
        goes_on = is_comma
    return lists


def _full_name(written: str, call: "Call") -> str:
    """The parameter that a name in any case, the start of one, or an alias stands for."""
    start, roles = written.lower(), call.form.roles
    known = (*roles, *cmdlet_names.COMMON)
    exact = [each for each in known if each.lower() == start]
    exact += [each for each in cmdlet_names.PARAMETER_ALIASES.get(start, ()) if each in known]
    if exact:
        return exact[0]
    matches = [each for each in known if each.lower().startswith(start)]
    # A cmdlet's own parameters come before those of a drive, and those before the common ones.
    own = [each for each in matches if each in roles]
    matches = [each for each in own if each not in cmdlet_names.OF_THE_DRIVE] or own or matches
    call.fails |= len(matches) != 1
    if not matches:
        usual = (each for each in cmdlet_names.USUAL_SWITCHES if each.lower() == start)
        return next(usual, written)
    return next((each for each in matches if roles.get(each) == "switch"), matches[0])


def read_slashes(call: "Call") -> None:
    """Read flags such as `/S`, `/im name` and `/grant:r`, and subcommands, in any letter case."""
    args, at = call.args, 0
    while at < len(args):
        word, at = args[at], at + 1
        if is_computed(word):
            call.possible_flags.append(word)
        if word[:1] == "/" and re.fullmatch(_SLASH_CLUSTER, word) and call.form.clusters:
            for each in word.lower().split("/")[1:]:
                call.flags.append(("/" + each[:1], each[1:].lstrip(":") or None, None, call.form))
        elif flag := re.fullmatch(_SLASH_FLAG, word):
            name = "/" + flag[1].lower()
            role = next((f.roles[name] for f in reversed(call.forms) if name in f.roles), None)
            value = None if flag[2] is None else tail(word, flag.start(2))
            if value is None and role in ("value", "file", "folder") and at < len(args):
                value, at = args[at], at + 1
            call.flags.append((name, value, role, call.form))
        elif not call.operands and (form := _subcommand(call, word)):
            call.path, call.form = (*call.path, word.lower()), form
            call.forms.append(form)
        else:
            call.is_vague |= not call.operands and call.path in TABLE.parents and is_computed(word)
            call.operands.append(word)


def _subcommand(call: "Call", word: str) -> Form | None:
    return TABLE.forms.get((*call.path, word.lower())) if call.path in TABLE.parents else None

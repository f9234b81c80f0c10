"""Tells how far a shell would get in a line that was written for another shell.

That a reading is not valid proves nothing, since the fault may be our scanner's. So these rules
know only a few forms, of which the outcome is sure.
"""

import re

from hook_bridge.shell_analysis.analysis import Analysis
from hook_bridge.shell_analysis.table import cmdlet_names

# PowerShell parses all before it runs any, and `<<` is an error there. What could make it text
# (a comment, an escape, `--%`, a here-string, another kind of quote) must not come before it.
_HEREDOC_IN_POWERSHELL = re.compile(
    r"""(?:[\w\s./\\:=,;&|>*~+-]|'[ -&(-~]*+'|"[ !#%-_a-~]*+"|\$\w)*+(?:"?\$\(cat )?(?<=\s)<<""",
    re.ASCII,
)
_OPENS_TEXT = re.compile(r"""<<|@['"]\s*+\Z""")
_VERB_NOUN = re.compile(r"([a-z]+)-[a-z\d]+")
_OPERATOR_OR_MEMBER = re.compile(r"[-.][a-z]+")
_DOUBLE_QUOTED = re.compile(r'"[^"]*+"?')


def reached(command: str, dialect: str) -> str:
    """The part of `command` that this shell could run, where others are in question too."""
    if "\n" not in command:
        return command
    if dialect == "powershell":
        return "" if _HEREDOC_IN_POWERSHELL.match(command) else command
    return _before_text(command) if dialect == "cmd" else command


def finds_no_program(reading: Analysis, in_powershell: Analysis) -> bool:
    """Whether bash or cmd would do nothing, because the line calls only PowerShell's cmdlets."""
    if not reading.listing or not in_powershell.listing:
        return False
    if reading.redirections or not (reading.is_understood or reading.is_invalid):
        return False
    names = {each.program or "" for each in reading.commands}
    cmdlets = {each.program for each in in_powershell.commands} & set(filter(_is_a_cmdlet, names))
    # After a bracket, as in `(Get-Item a).Name`, these shells see a syntax error.
    rest = names - cmdlets - {"%", "?"}
    is_refused = reading.is_invalid and all(map(_OPERATOR_OR_MEMBER.fullmatch, rest))
    return bool(cmdlets) and (not rest or is_refused)


def _is_a_cmdlet(name: str) -> bool:
    return bool((found := _VERB_NOUN.fullmatch(name)) and found[1] in cmdlet_names.VERBS)


def _before_text(command: str) -> str:
    """Up to the line that opens a heredoc, a here-string or a quote of several lines.

    `cmd /c` stops at the first line's end, unless a bracket or a `^` carries it on.
    """
    lines = command.split("\n")
    for count, line in enumerate(lines, 1):
        bare = _DOUBLE_QUOTED.sub("", line)
        if "(" in bare or "^" in line:
            break
        is_open = line.count('"') % 2 or (bare.count("'") % 2 and " '" in bare)
        if is_open or _OPENS_TEXT.search(bare):
            return "\n".join(lines[:count])
    return command

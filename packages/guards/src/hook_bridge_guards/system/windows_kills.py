"""Finds which processes `Stop-Process`, `taskkill` and `wmic` end, as patterns of names."""

import re
from collections.abc import Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.calls.windows import text_of, values_of
from hook_bridge_guards.targets.names import word_set

_PROGRAMS = word_set(
    "stop-process taskkill tskill pskill wmic .kill .terminate invoke-cimmethod remove-ciminstance"
)
_LISTERS = word_set("get-process get-ciminstance get-wmiobject get-nettcpconnection tasklist")
# A test of one of these picks the processes of one program, port, folder or moment.
_NARROWS = (
    r"commandline|\bpath\b|executablepath|windowtitle -(eq|like|match)"
    r"|starttime|creationdate|localport|parent"
    r"|\b(p|process)?id\b ?(-eq|-in|=|eq)|-contains|-(first|last)\b|modules"
)
_NAME_TEST = (
    r"name ?(?:-[ci]?(?:eq|like|match|in)|=|like|eq) ?@?\(?"
    r"((?:['\"]?[\w.*%|^$-]++['\"]?(?:, ?)?+)++)"
)


def may_kill(command: Command) -> bool:
    if command.program == "foreach-object":  # given a name, it calls that method
        return "kill" in map(str.lower, command.args)
    return command.program in _PROGRAMS or command.names[-1:] == ("taskkill",)


def names_picked(command: Command, before: Sequence[Command], line: str) -> list[str]:
    """Empty if the command picks by id, or by more than a name. `*` stands for every process."""
    program, text = command.program, text_of(command)
    if program in ("tskill", "pskill"):
        return list(command.operands[:1])
    if program == "wmic":
        ends = re.search(r"^process\b.*\b(delete|terminate)\b", text)
        return _tested_names([text]) if ends else []
    if program == "taskkill":
        filters = re.findall(r"[/-]fi (.*?)(?= [/-]|$)", text)
        if any(re.search(r"windowtitle|pid eq|modules|services", each) for each in filters):
            return []
        images = re.findall(r"[/-]im (\S+)", text)
        if images or filters:
            return images or _tested_names(filters)
    elif program == "stop-process" and (names := command.flag_values("-Name", "-ProcessName")):
        if names == ["$_"] and before and before[-1].stdin:
            return before[-1].stdin.split()
        return [each for name in names for each in name.split(",")]
    elif program == "invoke-cimmethod" and "terminate" not in text:
        return []
    return _listed(command, before, line)


def _listed(command: Command, before: Sequence[Command], line: str) -> list[str]:
    """What the last listing finds, if the command gets that by a pipe, a loop or a variable."""
    if command.is_literal and not command.piped_from:
        return []
    chain = list(upstream(command))
    if not any(each.program in _LISTERS for each in chain):
        given = " ".join(word for each in (command, *chain) for word in each.args)
        if not all(
            _is_filled_by_a_listing(name, line) for name in re.findall(r"\$(\w++)(?!:)", given)
        ):
            return []
        chain = list(reversed(before))
    at = next((at for at, each in enumerate(chain) if each.program in _LISTERS), None)
    if at is None or any(each.program in _PROGRAMS | {"start-process"} for each in chain[:at]):
        return []
    lister, tests = chain[at], [text_of(each) for each in chain[: at + 1]]
    if re.search(_NARROWS, " ".join(tests)) or lister.has_flag("-Id", "-PID", "-LocalPort"):
        return []
    if lister.program in ("get-ciminstance", "get-wmiobject") and "win32_process" not in tests[-1]:
        return []
    if lister.program == "get-process" and (names := values_of(lister, "-Name", "-ProcessName")):
        return names
    if lister.program == "get-process" and lister.piped_from:
        return []
    searched = [
        word
        for each in chain[:at]
        if each.program in ("findstr", "select-string")
        for word in values_of(each, "-Pattern")
    ]
    return searched or _tested_names(tests)


def _is_filled_by_a_listing(variable: str, line: str) -> bool:
    source = rf"(?i)\${variable}(?: ?=| in )[^;\n]{{0,40}}?(get-|\bg?ps\b|gcim|gwmi|tasklist|\$)"
    return variable == "_" or bool(re.search(source, line))


def _tested_names(tests: Sequence[str]) -> list[str]:
    found = re.findall(_NAME_TEST, " ; ".join(tests))
    return [name for each in found for name in re.findall(r"[\w.*|^$-]+", each)] or ["*"]

"""What PowerShell's and cmd's commands have in common, for the guards' tables of them."""

import re
from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import Condition
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.targets.names import are_throwaway, says_production, word_set

_VERBS = word_set(
    "add clear compress convertfrom convertto copy disable dismount edit enable expand export "
    "foreach format get grant group import initialize install invoke measure move new out publish "
    "read register remove rename reset resize restart restore revoke select send set sort start "
    "stop suspend tee test uninstall unpublish unregister update where write"
)
_MAX_TEXT = 4000
_NOT_A_NAME = ("-erroraction", "-confirm", "-region", "-profilename", "-location")


def form(
    programs: str, has: str = "", lacks: str = "", when: Condition | None = None, finding: str = ""
) -> Pattern:
    """A pattern that tests the text of the arguments, in any letter case, as Windows does.

    Its expressions are compiled on first use, which spares the calls of other systems.
    """

    def test(run: Run) -> bool:
        text = text_of(run.command)
        if "/?" in run.command.args or (lacks and re.search(lacks, text)):
            return False
        return bool(re.search(has, text)) and (when is None or when(run))

    return Pattern(programs, when=test, finding=finding)


def text_of(command: Command) -> str:
    """The arguments in lower case. A cmdlet's have their full names, as in `-name x -force`."""
    if is_cmdlet(command):
        given = {flag.value for flag in command.flags}
        words = [each for each in command.operands if each not in given]
        words += (each for flag in command.flags for each in flag if each is not None)
    else:  # Git Bash needs `//f` for `/f`
        words = [each[1:] if each[:2] == "//" else each for each in command.args]
    return " ".join(words)[:_MAX_TEXT].lower()


def is_cmdlet(command: Command) -> bool:
    verb, dash, _ = (command.program or "").partition("-")
    return bool(dash) and verb in _VERBS


def values_of(command: Command, *parameters: str) -> list[str]:
    """What a cmdlet is given for these parameters, or else without a parameter's name."""
    given = command.flag_values(*parameters) or command.operands[:1]
    return [each.strip(" '\"") for word in given for each in word.split(",")]


def piped_from(source: str) -> Condition:
    """A test for the text of an earlier command in the pipe, which starts with its program."""
    return lambda run: any(
        re.search(source, f"{each.program} {text_of(each)}") for each in upstream(run.command)
    )


def takes_all(run: Run) -> bool:
    """Whether a cmdlet gets all that a bare listing finds, or a wildcard for a name."""
    if "*" in run.command.args:
        return True
    before = [each for each in upstream(run.command) if not _keeps_nearly_all(each)]
    return len(before) == 1 and is_cmdlet(before[0]) and set(_names(before[0])) <= {"*"}


def _keeps_nearly_all(command: Command) -> bool:
    """Whether `Where-Object` picks only by state, or only leaves some out."""
    picks = r"(?<!status )(?<!state )-[ci]?(eq|like|match|in|contains)\b"
    return command.program == "where-object" and not re.search(picks, text_of(command))


def names_what_lasts(run: Run) -> bool:
    """False if the cmdlet, or else the listing before it, names a scratch or test thing."""
    pipe = [run.command, *upstream(run.command)]
    own = run.command.flag_values("-Name") or list(_names(run.command))[:1]
    names = own or [name for each in pipe for name in _names(each)][:1]
    is_live = any(says_production(word) for each in pipe for word in each.args)
    return is_live or not are_throwaway(names)


def _names(command: Command) -> Iterator[str]:
    yield from command.operands
    for name, value in command.flags:
        if value and name.lower() not in _NOT_A_NAME:
            yield value

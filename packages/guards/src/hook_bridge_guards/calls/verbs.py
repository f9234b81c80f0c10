"""Reads the subcommands of a service's CLI, which say in plain words what they destroy."""

from itertools import pairwise
from typing import NamedTuple

from hook_bridge import Command
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import are_throwaway, says_production, word_set, words_of

DESTROYING = word_set(
    "delete del destroy terminate remove rm purge deregister teardown undeploy uninstall drop"
    " wipe nuke deletion"
)
# After one of these, the words are names, text or another command.
HARMLESS = word_set(
    "list ls get describe show view read info status logs log tail search find query create add"
    " set put update cp copy upload download ssh exec execute run console shell connect invoke"
    " deploy apply wait check validate preview plan init dev cancel restore recover undelete"
    " enable disable send publish call trigger open link export import start stop restart pause"
    " resume inspect new"
)
# What is easy to put back, or lives in the CLI's own settings.
MINOR = word_set(
    "tag tags tagging label labels annotation annotations metadata message messages alias aliases"
    " comment comments cache caches cdn config configs configuration configurations context"
    " contexts profile profiles auth login session sessions component components extension"
    " extensions plugin plugins completion env variable variables var vars binding bindings"
    " alarm alarms dashboard dashboards item entity cors invalidation appsettings setting settings"
    " draft telemetry buildpacks drains remote"
)
_NAMING = word_set("name names id ids identifier stack app bucket cluster instance service project")
_SWITCHES = word_set(
    "-y --yes -q --quiet -f --force -v --verbose --debug --json --only-show-errors --async"
)
_SUBCOMMAND = Regex(r"[A-Za-z][\w:-]{0,80}")
_ENDS_OF_VERBS = word_set("delete destroy batch all instances nodes bucket cluster database")
_MAX_DEPTH = 6


class Action(NamedTuple):
    """A destroying subcommand, such as `compute instances delete`."""

    subcommands: tuple[str, ...]
    words: frozenset[str]
    """The words of the subcommands, and of the one after a verb that comes first."""
    names: tuple[str, ...]
    """The operands that follow."""


def destroying_action(command: Command, *, starts_with_a_group: bool = False) -> Action | None:
    """What the command destroys, unless that is minor or is named as a throwaway.

    With `starts_with_a_group`, a harmless first word is no verb, as in `aws logs` or `gcloud run`.
    """
    operands = own_operands(command)
    if starts_with_a_group and command.operands[:1] != tuple(operands[:1]) and len(operands) < 2:
        operands = list(command.operands)  # what followed the flag was the group
    if not operands or "help" in (operands[0], operands[-1]):
        return None
    is_aws = command.program == "aws"  # which always has one group and one verb
    for at, operand in enumerate(operands[: 2 if is_aws else _MAX_DEPTH]):
        words = words_of(operand)
        if not _SUBCOMMAND.fullmatch(operand):
            continue
        is_a_group = at == 0 and starts_with_a_group
        if words[-1 if ":" in operand else 0] in HARMLESS and not is_a_group:
            return None
        # At the end, `purge-old` is more likely a name than a verb.
        may_be_a_name = "-" in operand and 0 < at == len(operands) - 1 and not is_aws
        is_a_verb = not may_be_a_name or words[-1] in _ENDS_OF_VERBS
        if is_a_verb and not DESTROYING.isdisjoint(words):
            return _action(command, tuple(operands[: at + 1]), tuple(operands[at + 1 :]))
    return None


def own_operands(command: Command) -> list[str]:
    """The operands, less those that may be the value of a flag which the SDK does not know."""
    unknown = {flag.name for flag in command.flags if flag.value is None} - _SWITCHES
    unknown = {name for name in unknown if not name.startswith("--no-")}
    values = {word for flag, word in pairwise(command.args) if flag in unknown}
    values -= DESTROYING.intersection(command.operands[:1])
    return [each for each in command.operands if each not in values]


def _action(command: Command, verbs: tuple[str, ...], names: tuple[str, ...]) -> Action | None:
    words = words_of(" ".join(verbs))
    about = words_of(" ".join(verbs[-2:]))
    if len(words) == 1 and len(names) > 1:  # `eksctl delete cluster NAME`
        words += words_of(names[0])
        about, names = words, names[1:]
    nouns = [word for word in about if word not in DESTROYING]
    if nouns and nouns[-1] in MINOR and "containerapp" not in words:
        return None
    flags = (word.partition("=")[0] for word in command.args if word[:1] == "-")
    targets = [*names, *values_after(command, *filter(_is_naming, flags))]
    if are_throwaway(targets) and not any(map(says_production, command.args)):
        return None
    return Action(verbs, frozenset(words), names)


def _is_naming(flag: str) -> bool:
    return flag in ("-n", "-a") or (flag.rpartition("-")[2] in _NAMING and flag != "--project")

"""What a command is given: the commands that pipe to it, its input, and its flags' values."""

from collections.abc import Iterator
from itertools import pairwise

from hook_bridge import Command
from hook_bridge_guards.targets.names import word_set

_PASS_TEXT_ON = word_set(
    "cat tee tr sed envsubst iconv pv grep head tail sudo out-string tee-object"
)
ECHOES = word_set("echo printf write-output")
CATS = word_set("cat get-content type")
_MAX_PIPE = 32


def upstream(command: Command) -> Iterator[Command]:
    """The commands before this one in its pipe, nearest first."""
    before = command.piped_from
    for _ in range(_MAX_PIPE):
        if before is None:
            return
        yield before
        before = before.piped_from


def input_of(command: Command) -> str:
    """The text on the command's standard input, also through filters such as `cat <<EOF |`."""
    if command.stdin is not None:
        return command.stdin
    for before in upstream(command):
        if before.program in ECHOES:
            return "\n".join(before.operands).replace("\\n", "\n")
        if before.program not in _PASS_TEXT_ON:
            break
        if before.stdin is not None:
            return before.stdin
    return ""


def flag_value(word: str) -> str:
    """The value in `--flag=value`, or else the word."""
    return word.partition("=")[2] if word[:2] == "--" else word


def values_after(command: Command, *flags: str) -> list[str]:
    """The values of flags that take one, whether or not the SDK knows the program."""
    pairs = pairwise(command.args)
    found = [*command.flag_values(*flags), *(word for flag, word in pairs if flag in flags)]
    return list(dict.fromkeys(found))

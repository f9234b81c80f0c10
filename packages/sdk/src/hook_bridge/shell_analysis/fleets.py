"""Finds the line that Ansible, Salt or AWS Systems Manager runs on each machine of a fleet."""

import re
import shlex
from collections import defaultdict
from collections.abc import Sequence

from hook_bridge.shell_analysis.table import modules


def ansible_line(module: str, arguments: str) -> str:
    """What a module with its `key=value` arguments amounts to. Empty if we do not know."""
    try:
        words = shlex.split(arguments[:4096])
    except ValueError:
        return ""
    given = defaultdict(lambda: '"${_}"')
    for key, _, value in (each.partition("=") for each in words):
        values = value.split(",") if key == "name" else [value]
        given[modules.ANSIBLE_SYNONYMS.get(key, key)] = shlex.join(values)
    return "\n".join(
        line.format_map(given)
        for names, needed, line in modules.ANSIBLE
        if module.rpartition(".")[2] in names.split("|")
        and (not needed or any(re.fullmatch(needed, each, re.IGNORECASE) for each in words))
    )


def line_of(program: str, args: Sequence[str]) -> str:
    """The line that Salt or Systems Manager is told to run. Empty for any other call."""
    if program in ("salt", "salt-ssh"):
        for function, argument in zip(args, (*args[1:], ""), strict=False):
            if function in modules.SALT:
                return f"{modules.SALT[function]} {argument}"
    elif program == "aws" and "send-command" in args:
        for word in args:
            if listed := re.search(r"""commands"?\s*+[=:]\s*+\[?(.*)""", word):
                quoted = re.findall(r""""((?:[^"\\]|\\.)*+)"|'([^']*+)'""", listed[1].split("]")[0])
                return "\n".join(map("".join, quoted)) or listed[1].rstrip("]")
    return ""

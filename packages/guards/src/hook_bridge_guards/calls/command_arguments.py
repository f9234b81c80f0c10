"""Finds the command lines among the arguments of an MCP or unknown tool."""

import json
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

# Keys, in lower case and without `_` or `-`.
_COMMANDS = ("command", "cmd", "script", "commandline", "clicommand", "shellcommand")
_FOLDERS = ("cwd", "workdir", "workingdir", "workingdirectory", "directory")
_WRAPPERS = ("args", "arguments", "input", "toolinput", "params", "parameters")
"""Under these a tool takes the arguments of another. Anywhere else, a command is only data."""
_DEEPEST = 3


def command_lines(arguments: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, str]]:
    """Each command line, with the folder that it runs in, or an empty text."""
    given: dict[str, list[Any]] = {}
    for key, value in arguments.items():
        given.setdefault(str(key).lower().replace("_", "").replace("-", ""), []).append(value)

    def under(*keys: str) -> list[Any]:
        return [value for key in keys for value in given.get(key, ())]

    folder = next((each for each in under(*_FOLDERS) if isinstance(each, str)), "")
    args = next((each for each in under("args") if isinstance(each, list)), None)
    lines = [_line(each, args) for each in under(*_COMMANDS)]
    for each in under("commands"):
        lines += [_line(item, None) for item in (each if isinstance(each, list) else [each])]
    yield from ((line, folder) for line in lines if line)
    for inner in filter(None, map(_object, under(*_WRAPPERS))) if depth < _DEEPEST else ():
        yield from command_lines(inner, depth + 1)


def _object(value: object) -> dict[str, Any] | None:
    if isinstance(value, str) and value.startswith("{"):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, dict) else None


def _line(command: object, args: list[Any] | None) -> str:
    """A command line, from text or from a list of words, with the words of `args` after it."""
    if isinstance(command, list):
        command = shlex.join(map(str, command))
    if not isinstance(command, str):
        return ""
    return f"{command} {shlex.join(map(str, args))}" if args is not None else command

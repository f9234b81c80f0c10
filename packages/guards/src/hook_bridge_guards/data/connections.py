"""Tells whether a command works on a scratch or test database."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.inputs import flag_value, input_of, values_after
from hook_bridge_guards.data.statements import FILE_CLIENTS
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths, places
from hook_bridge_guards.targets.names import is_throwaway, points_to_throwaway

_USER_FLAGS = (
    "-U",
    "-u",
    "--user",
    "--username",
    "--password",
    "-a",
    "-P",
    "-Username",
    "-Password",
)
_DATABASE_FILE = Regex(r"\.(db|sqlite3?|duckdb|ddb)$")
_SETTINGS_FILE = Regex(r"\.env|\.(ya?ml|ini|toml|cnf|conf)$")
# A flag, a statement, or a file to load, as `/tmp/shop.dump` is to a restore.
_NAMES_NO_PLACE = Regex(
    r"^-|[ /(]|^\.*\\|:\\|\.(sql|dump|gz|tar|bak|csv|json|js|archive|bson|py|rb|sh)$"
)
_OPENS_A_FILE = Regex(r"(?i)\.open|attach")
_IN_A_CONNECTION_STRING = r"(?i)\b(?:server|host|data source|database|catalog) ?= ?([^;]+)"
_MAX_AROUND = 8


def is_scratch_file(path: str) -> bool:
    """Whether a database's file is in memory, in a temporary folder, or named as a test's."""
    is_temporary = places.temp_folder_of(path) or path.startswith(("$TMPDIR", "$(mktemp"))
    return bool(is_temporary) or ":memory:" in path or is_throwaway(path)


class Connections:
    """Judges the commands of one call, each by its own words and by those around it."""

    def __init__(self, runs: Sequence[Run], project: str) -> None:
        self._runs, self._project = runs, project

    def is_to_scratch(self, command: Command) -> bool:
        if not FILE_CLIENTS.isdisjoint(command.names):
            return self._opens_scratch(command)
        if command.runs("wrangler", "d1", "execute") and not command.has_flag("--remote"):
            return True  # on the emulator
        words = [
            *_places([*command.args, *_settings(command.env.items())], command),
            *self._exported,
        ]
        own = (command.program, *command.args)
        for other in self._by_last_word.get(own[-1] or "", [])[:_MAX_AROUND]:
            # A wrapper, such as `docker exec test-db` or `dotenv -e .env.test`.
            before, after = other.args[: -len(own)], other.args[-len(own) :]
            if (paths.name_of(after[0]), *after[1:]) == own:
                words += _places(before, other)
        return points_to_throwaway(words)

    def _opens_scratch(self, command: Command) -> bool:
        statements = values_after(command, "-c", "-s", "-cmd")
        named = [word for word in command.args if _DATABASE_FILE.search(word)]
        named += [word for word in command.operands if word not in statements]
        if not named:
            return not any(map(_OPENS_A_FILE.search, (*statements, input_of(command))))
        if not named[0]:
            return True  # SQLite's name for a temporary database
        path = places.path_of(named[0], command)
        return is_scratch_file(named[0]) or is_scratch_file(path.removeprefix(self._project + "/"))

    @cached_property
    def _exported(self) -> list[str]:
        exports = [run.command for run in self._runs if run.command.program == "export"]
        return [
            place
            for each in exports[-_MAX_AROUND:]
            for place in _places(_settings(word.partition("=")[::2] for word in each.args), each)
        ]

    @cached_property
    def _by_last_word(self) -> dict[str, list[Command]]:
        found: dict[str, list[Command]] = {}
        for command, _ in self._runs:
            if command.args:
                found.setdefault(command.args[-1], []).append(command)
        return found


def _settings(variables: Iterable[tuple[str, str]]) -> list[str]:
    return [value for name, value in variables if "PASS" not in name and "USER" not in name]


def _places(words: Sequence[str], command: Command) -> Iterator[str]:
    """The words that may name a host, a database or an environment."""
    users = set(values_after(command, *_USER_FLAGS))
    for word in map(flag_value, words):
        is_a_file = _SETTINGS_FILE.search(word) or _DATABASE_FILE.search(word)
        if "://" in word:
            yield word.partition("://")[2].rpartition("@")[2].partition("?")[0]
        elif ";" in word and (named := re.findall(_IN_A_CONNECTION_STRING, word)):
            yield from named
        elif "dbname=" in word:
            yield from re.findall(r"(?:dbname|host)=(\S+)", word)
        elif is_a_file or not (word in users or _NAMES_NO_PLACE.search(word)):
            yield word

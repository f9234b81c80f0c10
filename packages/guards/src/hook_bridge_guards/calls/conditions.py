"""Tests for the `when` of a pattern."""

import re
from collections.abc import Callable

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import says_production

Condition = Callable[[Run], bool]


def has_word(pattern: str) -> Condition:
    """A test for a whole argument that matches."""
    matches = Regex(pattern).fullmatch
    return lambda run: any(map(matches, run.command.args))


def says(pattern: str) -> Condition:
    """A test for text among the arguments, in any letter case."""
    search = Regex(pattern, re.IGNORECASE).search
    return lambda run: bool(search(" ".join(run.command.args)))


def lacks(pattern: str) -> Condition:
    """The opposite of `says`."""
    test = says(pattern)
    return lambda run: not test(run)


def both(first: Condition, second: Condition) -> Condition:
    return lambda run: first(run) and second(run)


def is_for_production(run: Run) -> bool:
    """Whether an argument, or a variable that is set for the command, says production."""
    return any(map(says_production, (*run.command.args, *run.command.env.values())))

"""How a harness takes a text in place of a tool's output."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hook_bridge_runner.harnesses.links import Json


class OutputForm(NamedTuple):
    """Converts between the text of `replace_output` and what a harness wants in its place."""

    make: Callable[[Json, str], Any]
    """Given the payload and the text. Gives None if this call's output cannot be replaced.

    The payload is empty if it could not be read. The result should then fit most tools.
    """
    read: Callable[[Any], str]
    is_result: bool = False
    """Whether a payload holds a tool's result in this form too."""
    by_name: bool = False
    """Whether no one form fits most tools, but a tool's name alone tells its form."""


class Replacement(NamedTuple):
    """`contract/mapping.schema.json` describes the fields."""

    form: OutputForm = OutputForm(lambda _, text: text, str)
    lacks: str = ""
    drops_context: bool = False
    note: str = ""

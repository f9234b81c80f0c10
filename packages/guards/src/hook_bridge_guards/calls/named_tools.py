"""What the name and the arguments of an MCP or unknown tool say."""

from collections.abc import Iterator
from typing import Any

from hook_bridge import Tool
from hook_bridge_guards.targets.names import words_of


def tool_words(tool: Tool) -> tuple[list[str], list[str]]:
    """The words in the name of an MCP or unknown tool's server, and those in its own name."""
    if tool.kind == "mcp":
        return words_of(tool.server), words_of(tool.tool)
    return [], words_of(tool.name) if tool.kind == "other" else []


def texts_in(arguments: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each string among a tool's arguments, at any depth, with its key in lower case."""
    left = list(arguments.items())
    while left:
        key, value = left.pop()
        if isinstance(value, str):
            yield str(key).lower(), value
        elif isinstance(value, dict):
            left += value.items()
        elif isinstance(value, list):
            left += [(key, each) for each in value]

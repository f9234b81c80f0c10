"""Decides whether a matcher matches, by Claude Code's rules or by those of a script's harness."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # reading a registry needs this module, and no SDK
    from hook_bridge import McpTool
    from hook_bridge_runner.event.firing import Firing
    from hook_bridge_runner.harnesses.adapter import Adapter

_PLAIN = re.compile(r"[\w|, -]+", re.ASCII)


def matches_all(matcher: object) -> bool:
    return matcher in (None, "", "*")


@lru_cache(maxsize=1024)
def plain_names(matcher: str) -> tuple[str, ...] | None:
    """The names in a plain list, or None for a regular expression."""
    if not _PLAIN.fullmatch(matcher):
        return None
    return tuple(name for part in re.split("[|,]", matcher) if (name := part.strip()))


def matches(matcher: str | None, names: Iterable[str]) -> bool:
    if matcher is None or matches_all(matcher):
        return True
    if (listed := plain_names(matcher)) is not None:
        return any(name in listed for name in names)
    return any(re.search(matcher, name) for name in names)


def matches_natively(adapter: "Adapter", matcher: str | None, name: str) -> bool:
    """Whether a harness's own rules let `matcher` match one of its own names."""
    if matcher is None or matches_all(matcher) or not adapter.regex_matchers:
        return matches(matcher, [name])
    pattern = "|".join(plain_names(matcher) or [matcher])
    if adapter.matcher_test:
        return adapter.matcher_test(pattern, name)
    return bool((re.fullmatch if adapter.whole_matchers else re.search)(pattern, name))


def is_found_in(matcher: str | None, text: str) -> bool:
    """Whether a text, such as a command, holds `matcher`, which here is never a list of names."""
    return matcher is None or matches_all(matcher) or bool(re.search(matcher, text))


def names_of(firing: "Firing") -> list[str] | None:
    """The names that matchers are compared with, or None if the event has no such name."""
    adapter, event, ctx, _ = firing
    subject = getattr(ctx, event.matched or "", None)
    if subject is None or isinstance(subject, str):
        return None if subject is None else [subject]
    names = tool_names(adapter, subject.name)
    if subject.kind == "mcp":
        names += _mcp_names(subject)
    return names


def _mcp_names(tool: "McpTool") -> list[str]:
    """The names that Claude Code could give an MCP tool.

    Where a harness joins server and tool with `-` or `_`, each possible split gives a name.
    """
    joint = tool.name[len(tool.server) :][:1]
    if tool.name != f"{tool.server}{joint}{tool.tool}" or not joint:
        return [f"mcp__{tool.server}__{tool.tool}"]
    places = [index for index, character in enumerate(tool.name) if character == joint]
    return [f"mcp__{tool.name[:index]}__{tool.name[index + 1 :]}" for index in places]


def tool_names(adapter: "Adapter", name: str) -> list[str]:
    """A native tool's name, and then the names of Claude Code's tools that do the same job."""
    return [name, *(n for each in adapter.tools if name in each.names for n in each.answers_to)]

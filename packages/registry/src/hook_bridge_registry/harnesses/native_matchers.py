"""Translates a matcher, which uses Claude Code's tool names, for a harness's own file."""

import re
from functools import cache

from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_runner.event.matchers import matches, matches_all, matches_natively, plain_names
from hook_bridge_runner.harnesses import ADAPTERS


def translate(
    harness: Harness, event: str, matcher: str | None, *, aliases: bool = True
) -> str | None:
    """Extend `matcher` with the native tools that it means and would otherwise miss.

    Translating a matcher twice changes nothing more.
    """
    if matcher is None or matches_all(matcher):
        return None  # Copilot takes neither an empty matcher nor `*`
    native = harness.adapter.events.get(event)
    if native is None or not native.tool_name:
        return matcher
    listed, known = plain_names(matcher), harness.config.matcher_aliases if aliases else {}
    try:
        missed = [
            name
            for mapping in harness.adapter.tools
            if matches(matcher, mapping.answers_to)
            for name in mapping.names
            if not matches(matcher, [name, *known.get(name, ())])
        ]
    except re.error:  # the matcher is in the harness's own dialect
        return matcher
    missed = list(dict.fromkeys(missed))
    if listed is None or harness.config.regex_matchers:
        parts = listed or [matcher]
        return "|".join([*parts, *(f"^{name}$" for name in missed), *_mcp(harness, matcher)])
    return "|".join([*listed, *missed])


def _mcp(harness: Harness, matcher: str) -> list[str]:
    """Each `mcp__server__tool` name in the matcher, in this harness's spelling."""
    forms = [name for each in harness.adapter.tools if each.kind == "mcp" for name in each.names]
    pairs = re.findall(r"mcp__([\w.*-]+?)__([\w.*-]+)", matcher)
    names = (form.format(server=server, tool=tool) for form in forms for server, tool in pairs)
    return [name for name in names if name not in matcher]


def prefilter(harness: Harness, event: str, matcher: str | None) -> str | None:
    """A native matcher that passes every call that `matcher` means. The runner then decides."""
    is_list = matcher is not None and plain_names(matcher) is not None and "mcp__" not in matcher
    if not is_list or not harness.adapter.events[event].tool_name:
        return None
    return translate(harness, event, matcher, aliases=False)


@cache  # each harness asks, and many scripts share a matcher
def in_usual_names(protocol: str, matcher: str) -> str:
    """Extend a script's matcher with Claude Code's names for the tools that it matches."""
    source = ADAPTERS[protocol]
    found = (
        usual
        for each in source.tools
        if any(matches_natively(source, matcher, name) for name in each.names)
        for usual in each.answers_to
    )
    return "|".join([matcher, *found])


def tools_done_by_shell(harness: Harness, matcher: str | None, reference: Harness) -> list[str]:
    """The tools that `matcher` asks for, and whose work this harness does through the shell."""
    if matches(matcher, ["Bash"]):
        return []
    mappings = (each for each in reference.adapter.tools if each.kind in harness.adapter.via_shell)
    return [each.names[0] for each in mappings if matches(matcher, each.names)]

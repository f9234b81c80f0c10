"""Finds git's harms in the calls of MCP tools, by their names and arguments."""

import re
from collections.abc import Iterator

from hook_bridge import McpTool
from hook_bridge_guards.git import rules
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex

_SERVER = Regex(r"git|bitbucket|forgejo")
# A pattern for the tool's name, and one for an argument that must be there too.
_HARMS = [
    (rule, Regex(name), Regex(argument))
    for rule, name, argument in (
        (rules.FORCE_PUSH, r"force_push", ""),
        (rules.FORCE_PUSH, r"push|update_ref", r"\b(force|mirror)=true"),
        (rules.DELETE_REMOTE, r"push", r"\bdelete=true"),
        (rules.DELETE_REMOTE, r"(?<!git_)delete_(branch|tag|ref|release)$", ""),
        (rules.DISCARD_CHANGES, r"reset", r"\b(mode|type)=(--)?hard|\bhard=true"),
        (rules.DISCARD_CHANGES, r"reset_hard|hard_reset|git_clean|discard_(all|changes)", ""),
        (rules.DISCARD_CHANGES, r"checkout|switch", r"\bforce=true"),
        (rules.DROP_WORK, r"stash_(drop|clear)|(drop|clear)_stash", ""),
        (rules.DROP_WORK, r"stash", r"\b(mode|action|operation)=(drop|clear)"),
        (rules.DROP_WORK, r"branch", r"(?s)(?=.*delete).*\bforce=true"),
        (rules.SKIP_CHECKS, r"commit|push|merge", r"\b(noverify|skiphooks)=true"),
        (rules.REMOTE_SETTINGS, r"(delete|remove)_(branch_protection|ruleset)|unprotect", ""),
    )
]


def findings(tool: McpTool) -> Iterator[Finding]:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", tool.tool).lower()[:60]
    if not _SERVER.search(f"{tool.server.lower()} {name}"):
        return
    settings = [
        f"{key.replace('_', '').replace('-', '')}={value}".lower()
        for key, value in tool.arguments.items()
        if isinstance(value, bool)
        or (isinstance(value, str) and re.fullmatch(r"[\w-]{1,12}", value))
    ]
    text = " ".join([name, *settings[:50]])
    for rule, names, argument in _HARMS:
        if names.search(name) and argument.search(text) and "dryrun=true" not in settings:
            yield rule, f"This calls the tool `{name}`."

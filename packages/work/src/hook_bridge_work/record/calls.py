"""Turns a tool call into what the ledger keeps of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hook_bridge import BoundaryError, Tool
from hook_bridge_work._generated.records import Call, Change
from hook_bridge_work.record.redaction import HIDDEN, redact, redact_command

_MOST_PATHS = 50
_MOST_CHANGES = 200
_WORD = re.compile(r"\w{3,}")


def describe(tool: Tool, keep: Sequence[str] = ()) -> Call:
    """`keep` has texts, such as a denial's reason, whose subject a long command must not lose."""
    is_altered = False

    def kept(text: str | None, redacted: str | None = None) -> Any:
        nonlocal is_altered
        redacted = text and redact(text) if redacted is None else redacted
        is_altered |= redacted != text
        return redacted

    call = Call(kind=tool.kind, name=kept(tool.name), cwd=kept(tool.cwd))
    if tool.kind == "shell":
        call.command = kept(tool.command, redact_command(tool.command, keep))
        call.dialect = None if tool.dialect == "posix" else tool.dialect
    elif tool.kind == "web_fetch":
        call.command = kept(tool.url)
    else:
        call.paths = [kept(each) for each in tool.paths[:_MOST_PATHS]]
        is_altered |= len(tool.paths) > _MOST_PATHS
    if tool.kind == "search":
        call.glob = kept(tool.glob)
    elif tool.kind == "mcp":
        call.mcp_server, call.mcp_tool = kept(tool.server), kept(tool.tool)
    elif tool.kind == "agent":
        call.agent_type = kept(tool.agent_type)
    if tool.kind == "file_write":
        call.changes = [
            Change(action=each.action, path=kept(each.path), move_to=kept(each.move_to))
            for each in tool.changes[:_MOST_CHANGES]
        ]
    else:
        with suppress(BoundaryError):  # a command that is too long to analyse
            call.changes = _implied_changes(tool, call.command or "")
    call.is_altered = is_altered
    return call


def _implied_changes(tool: Tool, stored_command: str) -> list[Change]:
    """These follow from the call's other fields, so a replay does not miss what is cut of them."""
    deleted = set(tool.deletes)
    paths = list(dict.fromkeys([*tool.writes, *tool.deletes]))[:_MOST_CHANGES]
    if tool.kind == "shell" and stored_command != tool.command:
        paths = _without_hidden_words(paths, tool.command, f"{stored_command} {tool.cwd}")
    return [Change(action="delete" if e in deleted else "write", path=redact(e)) for e in paths]


def _without_hidden_words(paths: list[str], command: str, stored: str) -> list[str]:
    """What redaction hid in a command must not come back in a path, as through a variable.

    If it only cut the command, a name that stands there as it is was no secret.
    """
    lost = set(_WORD.findall(command)) - set(_WORD.findall(stored))

    def is_safe(name: str) -> bool:
        if name in stored or (HIDDEN not in stored and name in command):
            return True
        return not any(word in name for word in lost)

    return [path for path in paths if all(map(is_safe, path.split("/")))]

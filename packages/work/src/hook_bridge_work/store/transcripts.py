"""Reads from a harness's transcript how a call ended, where no event tells.

No harness sends an event when one of its own scripts blocks a call, or when the user says no.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from hook_bridge_runner.harnesses.links import Json, get
from hook_bridge_work.store.inbox import digest

_SEARCHED_BYTES = 8 * 1024 * 1024


class Ending(NamedTuple):
    call: str
    """The transcript's id for the call."""
    status: Literal["denied", "refused", "interrupted", "aborted", "blocked"]
    """`aborted` is refused or interrupted. `blocked` is denied or refused."""
    reason: str = ""
    script: str = ""
    at: float = 0
    arguments: Any = None


def call_key(harness: str, call_id: str | None, arguments: Any) -> str:
    """What finds a call in a transcript. That of arguments is too short to give them away."""
    if harness in SHARE_IDS:
        return digest(8, call_id or "")
    return digest(3, json.dumps(arguments, sort_keys=True))


def _time_of(record: Json) -> float:
    return datetime.fromisoformat(record["timestamp"]).timestamp()


def _of_claude_code(line: Json) -> Iterator[Ending]:
    result = get(line, "message.content.0")
    call, text = result["tool_use_id"], str(result["content"])
    if line.get("toolCallEnded") == "stopped_during_run":
        yield Ending(call, "interrupted")
    elif said := re.match(r"(?s)PreToolUse:\S+ hook error: (?:\[(.{1,999}?)\]: )?(.*)", text):
        yield Ending(call, "denied", said[2], said[1] or "")
    elif line["toolDenialKind"]:
        by_hook = get(line, "permissionDecision.source") == "hook"
        yield Ending(call, "denied" if by_hook else "refused")


def _of_codex(line: Json) -> Iterator[Ending]:
    call, text = line["payload"]["call_id"], line["payload"]["output"]
    if said := re.match(r"(?s)(?:Command|Tool call) blocked by PreToolUse hook: (.*)", text):
        yield Ending(call, "denied", said[1])
    elif re.fullmatch(r"(?:exec command |patch )?rejected by user", text):
        yield Ending(call, "refused")
    elif re.fullmatch(r"(?:Wall time: .*\n)?aborted by user(?: after \S+)?", text):
        yield Ending(call, "aborted")


def _of_copilot_cli(line: Json) -> Iterator[Ending]:
    call, text = line["data"]["toolCallId"], line["data"]["error"]["message"]
    if said := re.match(r"(?s)Denied by preToolUse hook: (.*)", text):
        yield Ending(call, "denied", said[1])
    elif line["data"]["error"]["code"] == "denied":
        yield Ending(call, "refused")


def _of_gemini_cli(line: Json) -> Iterator[Ending]:
    for call in line["toolCalls"]:
        text = str(get(call, "result.0.functionResponse.response.error"))
        if said := re.match(r"(?s)Tool execution blocked: (.*)", text):
            yield Ending(call["id"], "denied", said[1], at=_time_of(call))


def _of_qwen_code(line: Json) -> Iterator[Ending]:
    result = line["toolCallResult"]
    if result["errorType"] == "execution_denied":
        yield Ending(result["callId"], "blocked", str(result.get("resultDisplay") or ""))


# By harness: what marks a line that is worth parsing, and how to read that line.
_READERS: dict[str, tuple[bytes, Callable[[Json], Iterator[Ending]]]] = {
    "claude-code": (b'"toolDenialKind"', _of_claude_code),
    "codex": (b"ed by (?:PreToolUse hook|user)", _of_codex),
    "copilot-cli": (b'"code":"denied"', _of_copilot_cli),
    "gemini-cli": (b"Tool execution blocked: ", _of_gemini_cli),
    "qwen-code": (b'"execution_denied"', _of_qwen_code),
}
SHARE_IDS = ("claude-code", "codex")
"""The harnesses whose transcript has the same id for a call as their events."""


def path_for(harness: str, transcript: str | None, session: str, agent: str | None) -> str | None:
    """The transcript that has a call's end, given what the call's event says."""
    if harness == "copilot-cli" and not transcript and re.fullmatch(r"[\w-]+", session):
        home = os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot")
        transcript = os.path.join(home, "session-state", session, "events.jsonl")
    elif harness == "claude-code" and transcript and agent:
        folder = transcript.removesuffix(".jsonl")
        transcript = os.path.join(folder, "subagents", f"agent-{agent}.jsonl")
    return transcript if harness in _READERS and transcript and transcript.isprintable() else None


def endings(harness: str, path: str) -> list[Ending]:
    """The latest calls that did not run their course, the oldest first. Never raises."""
    with suppress(OSError, ValueError):
        if harness in _READERS and os.path.isfile(path):  # reading a named pipe might never end
            return _endings(harness, path, os.path.getsize(path))
    return []


@lru_cache(64)  # the panel asks each second
def _endings(harness: str, path: str, size: int) -> list[Ending]:
    with open(path, "rb") as file:
        file.seek(max(0, size - _SEARCHED_BYTES))
        text = file.read(_SEARCHED_BYTES)
    mark, read = _READERS[harness]
    found: dict[tuple[str, float], Ending] = {}
    for line in _lines_with(mark, text):
        with suppress(LookupError, TypeError, ValueError, AttributeError, RecursionError):
            for each in read(line):
                at = each.at or _time_of(line)
                found[each.call, at] = each._replace(at=at, arguments=_arguments(each.call, text))
    return list(found.values())


def _lines_with(pattern: bytes, text: bytes) -> Iterator[Any]:
    end, search = 0, re.compile(pattern).search
    while found := search(text, end):
        start = text.rfind(b"\n", 0, found.start()) + 1
        end = text.find(b"\n", found.end()) + 1 or len(text)
        with suppress(ValueError, RecursionError):  # cut off, or still being written
            yield json.loads(text[start:end])


def _arguments(call: str, text: bytes) -> Any:
    """The input of the last call with this id, wherever in a line the harness puts it."""
    found = None
    waiting = list(_lines_with(re.escape(json.dumps(call).encode()), text))
    for value in waiting:
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            if call in (value.get(key) for key in ("id", "call_id", "toolCallId")):
                found = value.get("input") or value.get("args") or value.get("arguments") or found
            waiting += value.values()
    if isinstance(found, str):
        with suppress(ValueError):
            return json.loads(found)
    return found

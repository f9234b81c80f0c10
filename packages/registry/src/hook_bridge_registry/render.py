"""The render step: from the registry's hooks to the entries that one harness should have."""

import json
import math
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from hook_bridge import EVENTS
from hook_bridge_registry import launcher, native_matchers
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.declaration import BRIDGE, DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.entries import Entry
from hook_bridge_registry.harness import Harness, native_events, own_event, reporting
from hook_bridge_registry.shape import handler_fault
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import NativeEvent
from hook_bridge_runner.capabilities import cells_of
from hook_bridge_runner.links import Json
from hook_bridge_runner.matchers import matches, matches_all

EVENT_OF_KEY = {event.registry_key: name for name, event in EVENTS.items()}
# The events that the ledger needs an entry for, with hooks or without.
_RECORDED = [name for name in EVENTS if not name.startswith(("compact.", "subagent.start"))]
_SOURCE_READ = 1024 * 1024
_TRANSLATED = ("type", "command", "args", "timeout", "onFailure", "name", "description")


class _Dropped(Exception):
    """Why a hook cannot go to a harness."""


@dataclass(eq=False)
class Wanted:
    """What one declared script, or all bridge hooks of an event, need in a harness's file."""

    entries: list[Entry] = field(default_factory=list)
    declaration: Declaration | None = None
    warnings: list[str] = field(default_factory=list)


def render(
    harness: Harness, hooks: Sequence[Declaration], *, recording: bool = False
) -> list[Wanted]:
    hooks = [each for each in hooks if each.goes_to(harness.id)]
    bridges = [each for each in hooks if each.protocol == BRIDGE]
    wanted = list(_bridges(harness, bridges))
    for event in _RECORDED if recording else ():
        if all(each.event != EVENTS[event].registry_key for each in bridges):
            natives = harness.adapter.installed(event)
            wanted.append(Wanted([_launching(harness, each) for each in natives]))
    scripts = [each for each in hooks if each.protocol != BRIDGE]
    # Teams wire one script into several harnesses by hand. It must still run once in each.
    protocol_of: dict[tuple[str, str | None], str] = {}
    for each in sorted(scripts, key=lambda each: each.protocol != harness.id):
        protocol_of.setdefault((each.event, each.command), each.protocol)
    for each in scripts:
        if each.command and protocol_of[each.event, each.command] != each.protocol:
            continue
        wanted.append(script := Wanted(declaration=each))
        try:
            own = each.protocol == harness.id and harness.config.shape != "plugin"
            script.entries = [_own(harness, each)] if own else _wrapped(harness, each, script)
        except _Dropped as why:
            script.warnings = [f"{each} is dropped: {why}."]
    return wanted


def _bridges(harness: Harness, hooks: list[Declaration]) -> Iterator[Wanted]:
    by_key: dict[str, Wanted] = {}
    for hook in hooks:
        events = native_events(harness.adapter, hook.event) if hook.event in EVENT_OF_KEY else []
        if hook.event not in by_key:
            by_key[hook.event] = Wanted([_launching(harness, each) for each in events])
        warnings = by_key[hook.event].warnings
        if not events:
            owner = harness.title if hook.event in EVENT_OF_KEY else "the Contract"
            warnings.append(f"{hook} is dropped: {owner} has no such event.")
            continue
        warnings += _blind_spots(harness, hook, events[0])
        warnings += _degradations(harness, hook)
        warnings += _left_out(hook, "type", "command", "timeout", "statusMessage")
        if (hook.handler.get("timeout") or 0) > events[0].limit:
            warnings.append(f"{hook} gets less than its timeout: the limit is {events[0].limit} s.")
    yield from by_key.values()


def _degradations(harness: Harness, hook: Declaration) -> list[str]:
    """From the capability table, for each verdict whose helper the hook's own file calls."""
    source = ""
    for name in hook.files[:8]:
        with (
            suppress(OSError, ValueError),
            (harness.scope.root / name).open(errors="replace") as file,
        ):
            source += file.read(_SOURCE_READ)
    event = EVENTS[EVENT_OF_KEY[hook.event]]
    return [
        f"`{cell.outcome}` in {hook} becomes {cell.becomes}:{cell.note.partition(':')[2]}"
        for cell in cells_of(harness.adapter, {event.name: event.outcomes})
        if cell.becomes and re.search(rf"(?i)\b{cell.outcome.replace('_', '_?')}\(", source)
    ]


def _left_out(hook: Declaration, *honoured: str) -> list[str]:
    left = [key for key in hook.native_fields if key not in honoured and not key.startswith("$")]
    return [f"{hook} goes without its `{'`, `'.join(left)}`."] if left else []


def _blind_spots(harness: Harness, hook: Declaration, event: NativeEvent) -> list[str]:
    reference = Harness(DEFAULT_PROTOCOL, harness.scope)
    if event.tool_name and (tools := native_matchers.unseen(harness, hook.matcher, reference)):
        return [f"{hook} misses what {', '.join(tools)} would do: that is Bash's work here."]
    return []


def _launching(harness: Harness, event: NativeEvent, **call: str | None) -> Entry:
    asked = launcher.Call(harness.id, event.name, **call)
    command = launcher.call_command(harness.scope, harness.config, asked)
    fields = {"type": "command", "command": command, "timeout": _timeout(harness, event.limit)}
    handler: Json = {harness.config.spellings.get(key, key): value for key, value in fields.items()}
    return Entry(event.name, None, handler | (harness.config.gate_fields if event.gate else {}))


def _timeout(harness: Harness, seconds: float) -> float:
    lowest = harness.config.milliseconds_from
    if lowest is not None and seconds >= lowest:
        return math.ceil(round(seconds * 1000, 3))
    return seconds if "number" in harness.config.field_types["timeout"] else math.ceil(seconds)


def as_it_is(harness: Harness, hook: Declaration, event: str) -> Entry:
    """A script's entry in a harness whose protocol it speaks."""
    handler = hook.native_fields
    if (hook.command or "").startswith("./"):
        exec_form = (
            "args" in handler and harness.adapter.project_variable and not harness.scope.user
        )
        anchor = f"${{{harness.adapter.project_variable}}}/" if exec_form else harness.anchor
        handler["command"] = f"{anchor}{hook.command}"
    if "timeout" in handler:
        handler["timeout"] = _timeout(harness, handler["timeout"])
    # The harness's own names mean what they do there: Claude Code's `Bash` is not `Monitor`.
    own_names = harness.id == DEFAULT_PROTOCOL
    matcher = hook.matcher if own_names else native_matchers.translate(harness, event, hook.matcher)
    # An empty matcher makes Copilot drop Claude Code's whole file.
    return Entry(event, matcher or None, handler, hook.group)


def _own(harness: Harness, hook: Declaration) -> Entry:
    if (event := own_event(hook)) is None:
        raise _Dropped(f"{harness.title} has no such event")
    entry = as_it_is(harness, hook, event)
    if hook.handler["type"] in harness.config.skipped_types:
        raise _Dropped(f"{harness.title} does not run that type")
    if cause := handler_fault(harness.config, entry.handler):
        raise _Dropped(f"{cause}, which {harness.title} does not take")
    return entry


def _wrapped(harness: Harness, hook: Declaration, wanted: Wanted) -> list[Entry]:
    """Entries through which the runner translates for a script of another harness."""
    source, fields = ADAPTERS[hook.protocol], hook.native_fields
    if not hook.command:
        raise _Dropped(f"only commands can go from {source.title} to {harness.title}")
    meant = source.events.get(own_event(hook) or "")
    if meant is None or not (events := reporting(harness.adapter.installed(meant.event), meant)):
        raise _Dropped(f"{harness.title} has no such event")
    carried = {key: fields[key] for key in harness.config.carries if key in fields}
    needed = [*CONFIGS[source.id].unportable, "async"]
    if lost := [key for key in needed if fields.get(key) and key not in carried]:
        raise _Dropped(f"{harness.title} cannot honour its `{lost[0]}`")
    if fields.get("shell", "bash") != "bash":
        raise _Dropped(f"{harness.title} cannot honour its `shell`")
    if not matches_all(hook.matcher) and meant.matched:
        try:
            matches(hook.matcher, [""])
        except re.error as error:
            raise _Dropped(f"its matcher is no regular expression ({error})") from None
        wanted.warnings += _blind_spots(harness, hook, events[0])
    wanted.warnings += _left_out(hook, *_TRANSLATED, *needed, *carried, "shell")

    entries = []
    for event in events:
        entry = _launching(
            harness,
            event,
            script=f"{source.id}:{meant.name}",
            matcher=None if matches_all(hook.matcher) else hook.matcher,
            timeout=json.dumps(fields["timeout"]) if fields.get("timeout") else None,
            on_error="deny" if fields.get("onFailure") == "block" else None,
            command=_shell_form(hook.command, fields.get("args"), source.project_variable),
        )
        if carried.get("async"):  # Codex drops a handler that is both async and fail-closed
            entry.handler = {
                k: v for k, v in entry.handler.items() if k not in harness.config.gate_fields
            }
        entry.handler |= carried
        if source.id == DEFAULT_PROTOCOL:
            entry.matcher = native_matchers.prefilter(harness, event.name, hook.matcher)
        if cause := handler_fault(harness.config, entry.handler):
            raise _Dropped(f"{cause}, which {harness.title} does not take")
        entries.append(entry)
    return entries


def _shell_form(command: str, args: object, variable: str | None) -> str:
    """With `args` no shell runs, and only the project's variable is filled in."""
    if not isinstance(args, list):
        return command
    marker = f"${{{variable}}}"
    words = (str(word).split(marker) for word in (command, *args))
    return " ".join(f'"{marker}"'.join(map(shlex.quote, parts)) for parts in words)

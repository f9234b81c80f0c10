"""Renders native scripts: unwrapped for their own harness, and wrapped for every other harness."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.harnesses import native_matchers
from hook_bridge_registry.harnesses.events import able_to_report, own_event
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.harnesses.validation import handler_fault
from hook_bridge_registry.launcher import entry_command
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import remark
from hook_bridge_registry.translate import anchoring
from hook_bridge_registry.translate.rendering import (
    Rendering,
    launcher_entry,
    native_timeout,
    warn_of_drop,
    warn_of_lost_fields,
    warn_of_missed_tools,
)
from hook_bridge_runner.event.matchers import matches, matches_all
from hook_bridge_runner.harnesses import ADAPTERS

_TRANSLATED = ("type", "command", "args", "timeout", "name", "description")


class _Dropped(Exception):
    """Says why a hook cannot go to a harness, as a remark's template and values."""

    def __init__(self, why: str, **values: str) -> None:
        self.why, self.values = why, values


def render_scripts(harness: Harness, scripts: Sequence[Declaration]) -> list[Rendering]:
    renderings = []
    # Teams wire one script into several harnesses by hand. The script must still run once in each.
    protocol_of: dict[tuple[str, str | None], str] = {}
    for each in sorted(scripts, key=lambda each: each.protocol != harness.id):
        protocol_of.setdefault((each.event, each.command), each.protocol)
    for each in scripts:
        if each.command and protocol_of[each.event, each.command] != each.protocol:
            continue
        renderings.append(script := Rendering(declaration=each))
        try:
            own = each.protocol == harness.id and harness.config.shape != "plugin"
            script.entries = [_own(harness, each)] if own else _wrapped(harness, each, script)
        except _Dropped as dropped:
            script.warnings = [warn_of_drop(each, dropped.why, **dropped.values)]
    return renderings


def unwrapped_entry(harness: Harness, hook: Declaration, event: str) -> NativeEntry:
    """A script's entry in the harness whose protocol the script speaks."""
    handler = anchoring.anchored(harness, hook.native_fields)
    if "timeout" in handler:
        handler["timeout"] = native_timeout(harness, handler["timeout"])
    if harness.config.unique_names and hook.command:
        call = entry_command.RunnerCall(
            harness.id, event, matcher=hook.matcher, command=hook.command
        )
        handler = {
            str(harness.config.name_field): entry_command.name_for(harness.scope, call)
        } | handler
    # Claude Code's matchers are not widened, because its own names keep their meaning there: `Bash`
    # does not match `Monitor`.
    own_names = harness.id == DEFAULT_PROTOCOL
    matcher = hook.matcher if own_names else native_matchers.translate(harness, event, hook.matcher)
    # An empty matcher makes Copilot drop Claude Code's whole file.
    return NativeEntry(event, matcher or None, handler, hook.group)


def _own(harness: Harness, hook: Declaration) -> NativeEntry:
    if (event := own_event(hook)) is None:
        raise _Dropped("{harness} has no such event")
    entry = unwrapped_entry(harness, hook, event)
    if hook.handler["type"] in harness.config.skipped_types:
        raise _Dropped("{harness} does not run that type")
    if cause := handler_fault(harness.config, entry.handler):
        raise _Dropped("{cause}, which {harness} does not take", cause=cause)
    return entry


def _wrapped(harness: Harness, hook: Declaration, rendering: Rendering) -> list[NativeEntry]:
    """The entries through which the runner translates for a script of another harness."""
    source, config, fields = ADAPTERS[hook.protocol], CONFIGS[hook.protocol], hook.native_fields
    # Where a field has two spellings, a harness reads its own spelling.
    fields |= {usual: fields[own] for usual, own in config.spellings.items() if own in fields}
    if hook.handler["type"] != "command":
        raise _Dropped("only commands can go from {source} to {harness}", source=source.title)
    meant = source.events.get(own_event(hook) or "")
    events = able_to_report(harness.adapter.installed(meant.event), meant) if meant else []
    if meant is None or meant.indirect or not events:
        raise _Dropped("{harness} has no such event")
    carried = {key: fields[key] for key in harness.config.carries if key in fields}
    needed = list(config.unportable)
    if "async" in config.carries:
        needed.append("async")
    else:
        # The script's own harness ignores `async` and waits, so the script can deny.
        carried.pop("async", None)
    if lost := [key for key in needed if fields.get(key) and key not in carried]:
        raise _Dropped("{harness} cannot honour its `{field}`", field=lost[0])
    if not (command := fields.get("command")) or not isinstance(command, str):
        raise _Dropped("it has no command for a POSIX shell")
    if fields.get("shell", "bash") != "bash":
        raise _Dropped("{harness} cannot honour its `{field}`", field="shell")
    if not matches_all(hook.matcher) and meant.matched:
        try:
            matches(hook.matcher, [""])
        except re.error as error:
            raise _Dropped(
                "its matcher is no regular expression ({error})", error=str(error)
            ) from None
        usual = native_matchers.in_usual_names(source.id, str(hook.matcher))
        rendering.warnings += warn_of_missed_tools(harness, replace(hook, matcher=usual), events[0])
    cwd = fields.get("cwd") if "cwd" in config.field_types else None
    closing = {"onFailure": "block"} | source.script_fails_closed
    honoured = [*_TRANSLATED, *config.spellings.values(), *needed, *carried, *closing, "shell"]
    rendering.warnings += warn_of_lost_fields(
        hook, *honoured, *(["cwd"] if cwd is not None else [])
    )
    if left := [key for key, value in hook.group.items() if value and not key.startswith("$")]:
        text = "{hook} goes without its group's `{fields}`."
        rendering.warnings.append(remark(text, hook, fields="`, `".join(left)))

    entries = []
    for event in events:
        entry = launcher_entry(
            harness,
            event,
            script=f"{source.id}:{meant.name}",
            matcher=None if matches_all(hook.matcher) else hook.matcher,
            timeout=json.dumps(fields["timeout"]) if fields.get("timeout") else None,
            on_error="deny" if any(fields.get(k) == v for k, v in closing.items()) else None,
            cwd=None if cwd is None else str(cwd),
            command=anchoring.shell_form(command, fields.get("args"), source.project_variable),
        )
        if carried.get("async"):  # Codex drops a handler that is both async and fail-closed
            entry.handler = {
                k: v for k, v in entry.handler.items() if k not in harness.config.gate_fields
            }
        entry.handler |= carried
        if source.id == DEFAULT_PROTOCOL:
            entry.matcher = native_matchers.prefilter(harness, event.name, hook.matcher)
        if cause := handler_fault(harness.config, entry.handler):
            raise _Dropped("{cause}, which {harness} does not take", cause=cause)
        entries.append(entry)
    return entries

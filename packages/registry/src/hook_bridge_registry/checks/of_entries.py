"""Checks for hooks that can never run, because they have no command or no known event."""

from collections.abc import Iterator

from hook_bridge_registry.checks import handlers, spelling
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY, own_event, registry_key
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter

_ADD_COMMAND = "Give it a command, or remove it."


def of_registry(plan: Plan) -> dict[Declaration, Problem]:
    """The native scripts of `agnos.json` that no harness can be given, each with its fault."""
    # An adopted entry is in its harness's file, where `of_files` checks the entry.
    adopted = {entry.event for each in plan.harnesses.values() for entry in each.matching.adopted}
    faults = {}
    for hook in plan.hooks:
        if hook.protocol == BRIDGE:
            continue
        if handlers.lacks_command(hook.handler):
            text = f"agnos.json: a handler under {hook.event} has no command."
            faults[hook] = fault("no-command", text, _ADD_COMMAND)
        elif own_event(hook) is None and hook.event not in adopted:
            adapter = ADAPTERS[hook.protocol]
            name = str(hook.handler.get("nativeEvent", hook.event))
            text = "agnos.json: {hook} never runs: {title} has no event {event}."
            message = remark(text, hook, title=adapter.title, event=name)
            known = [*EVENT_OF_KEY, *adapter.other_events] if name == hook.event else []
            meant = _meant(name, [*known, *_events(adapter)])
            fix = f"Write {meant}." if meant else "Mend its event or its `protocol`."
            faults[hook] = fault("unknown-event", message, fix)
    return faults


def of_files(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    for file in files.all:
        name = harness.scope.name(file.path)
        for skipped in file.warnings:
            yield fault("skipped", skipped, "Mend it there, or remove it.")
        for entry in (each.entry for each in file.entries):
            if handlers.lacks_command(entry.handler):
                text = f"{name}: a handler under {entry.event} has no command."
                yield fault("no-command", text, _ADD_COMMAND)
            elif entry.matcher == "*" and not harness.config.star_matcher:
                text = "{file}: {hook} never runs: to {title}, the matcher `*` matches nothing."
                message = remark(text, entry, file=name, title=harness.title)
                yield fault("matcher", message, "Leave the matcher out.")
            elif entry.event in _events(harness.adapter):
                continue
            elif meant := _meant(entry.event, _events(harness.adapter)):
                text = "{file}: {hook} never runs: {title} has no such event."
                message = remark(text, entry, file=name, title=harness.title)
                yield fault("unknown-event", message, f"Write {meant}.")
            else:
                version = f"{harness.title} {harness.adapter.checked_version}"
                text = "{file}: {hook} is under an event that {version} does not have."
                message = remark(text, entry, file=name, version=version)
                fix = "Mend its event, unless a later version has it."
                yield warning("unknown-event", message, fix)


def _events(adapter: Adapter) -> list[str]:
    return [*adapter.events, *adapter.other_events]


def _meant(name: str, known: list[str]) -> str | None:
    """The known event that `name` misspells, or that another harness calls `name`."""
    others = [each for each in known if each != name]
    alike = (each for each in others if _registry_keys(each) & _registry_keys(name))
    return spelling.meant(name, others) or next(alike, None)


def _registry_keys(event: str) -> set[str]:
    return {registry_key(each, event) for each in ADAPTERS.values() if event in each.events}

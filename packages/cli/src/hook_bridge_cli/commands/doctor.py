"""`hook-bridge doctor`, which joins the checks of the registry and of the ledger."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

import click

import hook_bridge_registry as registry
from hook_bridge_cli.registry_options import managed_option, user_option
from hook_bridge_cli.terminal import json_option, print_json, say
from hook_bridge_registry import Declaration, Finding
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.model.grouping import listed
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_work import health
from hook_bridge_work.health.failures import RECENT_DAYS, HookFailures

_COLOURS = {"fault": "red", "warning": "yellow", "note": None}


@click.command()
@json_option
@user_option
@managed_option
def doctor(as_json: bool, user: bool, managed: bool) -> None:
    """Say why a hook will not fire, and how to mend it. Exits 1 on a fault.

    Each bridge hook is run once for each harness, on a harmless sample.
    """
    findings = [
        *registry.doctor(user=user, managed=managed),
        *_of_ledger(InstallScope.find(".", user, managed)),
    ]
    faults = sum(each.level == "fault" for each in findings)
    if as_json:
        print_json([each._asdict() for each in findings])
    else:
        for level, colour in _COLOURS.items():
            for each in (each for each in findings if each.level == level):
                say(f"{level}: {each.message}", colour=colour)
                if each.fix:
                    say(f"  {each.fix}")
        say(f"{faults} fault{'s' * (faults != 1)} found." if faults else "No fault found.")
    raise SystemExit(1 if faults else 0)


def _of_ledger(scope: InstallScope) -> Iterator[Finding]:
    hooks: dict[str, Declaration] = {}
    with suppress(registry.RegistryError):  # the registry's own checks say why
        declared = registry.list_hooks(scope.root, user=scope.user)
        hooks = {each.command: each for each in declared if each.command}
    found = health.examine(str(scope.root), list(hooks), every_project=not scope.is_project)
    for each in found.failing:
        yield from _of_failures(scope, hooks[each.command], each)
    for message, fix in found.problems:
        yield Finding("fault", "ledger", message, fix)
    for title, moment in found.last_fired.items():
        if moment:
            yield Finding("note", "last-fired", f"{title} last fired at {_local_time(moment)}.", "")
    if silent := [title for title, moment in found.last_fired.items() if not moment]:
        message = f"{listed(silent)} {'have' if silent[1:] else 'has'} not fired yet."
        yield Finding("note", "last-fired", message, "")


def _of_failures(scope: InstallScope, hook: Declaration, found: HookFailures) -> Iterator[Finding]:
    paths = [scope.root / name for name in hook.files]
    is_edited = any(os.path.isfile(each) and each.stat().st_mtime > found.last for each in paths)
    if is_edited and found.has_passed_since:
        return
    titles = listed(ADAPTERS[each].title if each in ADAPTERS else each for each in found.harnesses)
    message = (
        f"`{found.command}` failed {found.failed} time{'s' * (found.failed != 1)} on {found.event} "
        f"in the last {RECENT_DAYS} days, under {titles}. At {_local_time(found.last)}: "
        f"{found.error}"
    )
    if is_edited:
        fix = "It was edited since, and no run has shown yet that this mended it."
        yield Finding("warning", "hook-failed", message, fix)
    elif found.has_passed_since:
        fix = "It passes on other calls. `hook-bridge work list` shows those on which it failed."
        yield Finding("warning", "hook-failed", message, fix)
    else:
        fix = "Mend it. `hook-bridge work list` shows the calls, and `hook-bridge try` repeats one."
        yield Finding("fault", "hook-failed", message, fix)


def _local_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))

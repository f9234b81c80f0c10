"""`doctor`."""

import time
from collections.abc import Iterator

import click

import hook_bridge_registry as registry
from hook_bridge_cli.common import user_option
from hook_bridge_cli.terminal import json_option, print_json, say
from hook_bridge_registry import Finding
from hook_bridge_registry.scope import Scope
from hook_bridge_work import health

_COLOURS = {"fault": "red", "warning": "yellow", "note": None}


@click.command()
@json_option
@user_option
def doctor(as_json: bool, user: bool) -> None:
    """Say why a hook will not fire, and how to mend it. Exits 1 on a fault.

    Each bridge hook is run once for each harness, on a harmless sample.
    """
    findings = [*registry.doctor(user=user), *_of_ledger(Scope.find(".", user))]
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


def _of_ledger(scope: Scope) -> Iterator[Finding]:
    found = health.examine(str(scope.root), every_project=scope.user)
    for message, fix in found.problems:
        yield Finding("fault", "ledger", message, fix)
    for title, moment in found.last_fired.items():
        when = moment and time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))
        message = f"{title} last fired at {when}." if when else f"{title} has not fired yet."
        yield Finding("note", "last-fired", message, "")

"""`doctor`."""

import click

import hook_bridge_registry as registry
from hook_bridge_cli.common import user_option
from hook_bridge_cli.terminal import json_option, print_json, say


@click.command()
@json_option
@user_option
def doctor(as_json: bool, user: bool) -> None:
    """Say why a hook will not fire, and how to mend it. Exits 1 on a fault.

    Each bridge hook is run once for each harness, on a harmless sample.
    """
    findings = registry.doctor(user=user)
    faults = sum(each.level == "fault" for each in findings)
    if as_json:
        print_json([each._asdict() for each in findings])
    else:
        for each in sorted(findings, key=lambda each: each.level):
            say(
                f"{each.level}: {each.message}", colour="red" if each.level == "fault" else "yellow"
            )
            say(f"  {each.fix}")
        say(f"{faults} fault{'s' * (faults != 1)} found." if faults else "No fault found.")
    raise SystemExit(1 if faults else 0)

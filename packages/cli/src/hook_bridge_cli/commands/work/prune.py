"""`hook-bridge work prune`, which deletes old records."""

import time

import click

from hook_bridge_cli.commands.work import common
from hook_bridge_cli.durations import seconds
from hook_bridge_cli.terminal import say
from hook_bridge_work.store import reading


@click.command()
@click.option(
    "--older-than",
    "age",
    required=True,
    callback=seconds,
    metavar="AGE",
    help="Such as 30d or 12h.",
)
@click.option("--all", "everywhere", is_flag=True, help="Of every project, not just this one.")
def prune(age: float, everywhere: bool) -> None:
    """Delete, for good, this project's work that ended longer ago than AGE. Open work stays."""
    count = 0
    project = None if everywhere else reading.current_project()
    with common.opened(wait=5) as ledger:
        if ledger:
            count = ledger.prune(time.time() - age, project=project)
    say(f"Deleted {count:,} step{'s' * (count != 1)} of {project or 'all projects'}.")

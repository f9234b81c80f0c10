"""`hook-bridge approve`, which answers an ask that a harness could not put to the user."""

import os

import click

from hook_bridge_cli.for_people import refuse_agents
from hook_bridge_cli.terminal import Failure, say
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.system.folders import find_project


@click.command()
@click.argument("code", required=False)
def approve(code: str | None) -> None:
    """Let one held call through, once, within ten minutes.

    CODE ends the reason that the agent was given. You can leave it out while only one call of this
    project waits.
    """
    refuse_agents("approve")
    try:
        held = held_calls.approve(code or _the_only_code())
    except OSError as error:
        raise Failure(f"The approval cannot be stored: {error}") from None
    if held is None:
        raise Failure(
            f"No call waits under the code {code!r}. A code lasts ten minutes: have the agent make "
            "the call again, which gives a new one."
        )
    say(f"Approved for one run: {held.summary}. Tell the agent to make the call again.")


def _the_only_code() -> str:
    waiting = [each for each in held_calls.waiting() if not each.is_approved]
    project = find_project(os.path.realpath("."))
    here = [each for each in waiting if os.path.realpath(each.project) == project]
    if len(here) == 1:
        return here[0].code
    for each in here or waiting:
        say(f"{each.code}  {each.summary}  ({each.project})")
    raise Failure("Name one of these codes." if waiting else "No call waits for approval.")

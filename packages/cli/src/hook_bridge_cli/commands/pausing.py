"""`pause` and `resume`, which turn a rule off for one person, in one project, for a while."""

import os
import posixpath
import time
from fnmatch import fnmatchcase

import click

import hook_bridge_registry as registry
import hook_bridge_work as work
from hook_bridge_cli.durations import seconds
from hook_bridge_cli.for_people import refuse_agents
from hook_bridge_cli.terminal import Failure, say
from hook_bridge_runner.policy import review
from hook_bridge_runner.policy.unknown_names import unknown
from hook_bridge_runner.project import pauses
from hook_bridge_runner.system.folders import find_project


@click.command()
@click.argument("name", metavar="ID")
@click.option(
    "--for", "length", default="10m", callback=seconds, metavar="TIME", help="10m unless given."
)
def pause(name: str, length: float) -> None:
    """Turn off a rule, a guard, a hook's file or a glob of those, for you, here, for a while."""
    refuse_agents("pause")
    if not 0 < length <= pauses.LONGEST_SECONDS:
        raise Failure("A pause lasts up to 24h. For longer, set a mode in agnos.json.")
    name = posixpath.normpath(name)
    policies = registry.policies(even_if_faulty=True)
    names = [review.names_in(each) for each in policies if not each.is_managed]
    managed = next((e.path for e in policies if e.is_managed and review.names_in(e).has(name)), "")
    stays = f"{name} cannot be paused in the managed registry, {managed}. Ask your administrator."
    if not any(each.has(name) for each in names):
        if managed:
            raise Failure(stays)
        known = [name for each in names for name in (*each.rules, *each.hooks)]
        raise Failure(unknown(name, "rule, guard or hook that you can pause here", known))
    end = time.time() + length
    _change({name: end}, f"pause {name} for {length / 60:g} min")
    say(f"{pauses.describe(name, end)}, for you in this project. `hook-bridge resume` ends that.")
    if managed:
        say(f"warning: {stays}", colour="yellow", err=True)


@click.command()
@click.argument("name", metavar="[ID]", default="*")
def resume(name: str) -> None:
    """End your pauses in this project, or the one of ID."""
    name = posixpath.normpath(name)
    ended = [key for key in pauses.read(_project()) if key == name or fnmatchcase(key, name)]
    if ended:
        _change(dict.fromkeys(ended, 0), f"resume {', '.join(ended)}")
    say(f"In force again: {', '.join(ended)}." if ended else "No such pause holds here.")


def _change(ends: dict[str, float], what: str) -> None:
    try:
        with work.session("hook-bridge", role="Policy"), work.step(what):
            pauses.change(_project(), ends)
    except OSError as error:
        raise Failure(f"The pause cannot be stored: {error}") from None


def _project() -> str:
    return find_project(os.path.realpath("."))

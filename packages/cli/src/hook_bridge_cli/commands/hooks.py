"""`hooks`: list, add and remove."""

import os
import sys
from contextlib import suppress
from typing import Literal

import click

import hook_bridge_registry as registry
from hook_bridge_cli.registry_options import (
    managed_option,
    observe_option,
    print_hooks,
    scope_flag,
    split_agents,
    user_option,
)
from hook_bridge_cli.terminal import json_option, print_json, say


@click.group(invoke_without_command=True)
@json_option
@user_option
@managed_option
@click.pass_context
def hooks(ctx: click.Context, as_json: bool, user: bool, managed: bool) -> None:
    """List or edit the registry's hooks. An edit says whether it needs an install."""
    ctx.default_map = {
        name: {"as_json": as_json, "user": user, "managed": managed} for name in hooks.commands
    }
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_hooks, as_json=as_json, user=user, managed=managed)


@hooks.command("list")
@json_option
@user_option
@managed_option
def list_hooks(as_json: bool, user: bool, managed: bool) -> None:
    """Print the declared hooks."""
    declared = registry.list_hooks(user=user, managed=managed)
    if as_json:
        print_json([each.as_json() for each in declared])
    elif declared:
        print_hooks(declared)
    else:
        flag = scope_flag(user, managed)
        say(f"No hook is declared. Add one with `hook-bridge hooks add{flag} FILE`.")
        say(f"Ready guards, rules and packs are listed by `hook-bridge rules{flag}`.")


@hooks.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--command", help="A shell command, in place of a file.")
@click.option("--event", "events", multiple=True, help="Such as PreToolUse. May be repeated.")
@click.option(
    "--matcher",
    help="Claude Code's tool names joined by |, or a regular expression. Empty for all.",
)
@click.option("--protocol", help="bridge, or the id of the harness that a script is written for.")
@click.option("--timeout", type=click.FloatRange(0, min_open=True), help="In seconds.")
@click.option(
    "--on-error", type=click.Choice(["deny", "defer"]), help="For a bridge hook on a gate."
)
@click.option("--agents", multiple=True, callback=split_agents, metavar="A,B", help="Only these.")
@observe_option
@user_option
@managed_option
def add(
    files: tuple[str, ...],
    command: str | None,
    events: tuple[str, ...],
    matcher: str | None,
    protocol: str | None,
    timeout: float | None,
    on_error: Literal["deny", "defer"] | None,
    agents: list[str],
    observe: bool,
    user: bool,
    managed: bool,
) -> None:
    """Declare hooks, or update them. A Python FILE's events are read from its code."""
    from hook_bridge_registry.checks.doctor import matcher_findings  # `list` has no use for it

    if not files and command is None:
        if not sys.stdin.isatty():
            raise click.UsageError("Give a FILE, or --command and --event.")
        answer = click.prompt("File or command")
        files, command = ((answer,), None) if os.path.isfile(answer) else ((), answer)
        if not events and not (files and answer.endswith(".py")):
            events = (click.prompt("Event", default="PreToolUse"),)
        if matcher is None:
            matcher = click.prompt("Matcher", default="", show_default=False) or None
    declared = []
    for file in files or [None]:
        added = registry.add_hook(
            file,
            command=command,
            events=events,
            matcher=matcher,
            protocol=protocol,
            timeout=timeout,
            on_error=on_error,
            agents=agents,
            observe=observe,
            user=user,
            managed=managed,
        )
        print_hooks(added)
        declared += added
    for each in matcher_findings(declared, user=user, managed=managed):
        say(f"warning: {each.message} {each.fix}", colour="yellow", err=True)
    say(f"Declared. {_next_step(user, managed)}")


@hooks.command()
@click.argument("targets", nargs=-1, required=True, metavar="EVENT-or-FILE...")
@user_option
@managed_option
def remove(targets: tuple[str, ...], user: bool, managed: bool) -> None:
    """Remove all hooks of an event, or those that run a file, with their modes and options."""
    for target in dict.fromkeys(targets):
        print_hooks(registry.remove_hooks(target, user=user, managed=managed))
    say(f"Removed. {_next_step(user, managed)}")


def _next_step(user: bool, managed: bool) -> str:
    with suppress(registry.RegistryError):  # `install` will say what stands in its way
        if registry.install(user=user, managed=managed, dry_run=True).is_up_to_date:
            return "No install is needed."
    return f"Run `hook-bridge install{scope_flag(user, managed)}` for it to take effect."

"""`hook-bridge server`, which lists and stops the warm servers."""

import os
import time

import click

from hook_bridge_cli.terminal import Failure, json_option, print_json, say
from hook_bridge_runner.warm import control


@click.group()
def server() -> None:
    """The warm runner. It starts by itself on the first event, and leaves when idle."""


@server.command()
@json_option
def status(as_json: bool) -> None:
    """List the running servers: one for each install that is in use, or two on Windows."""
    found, fault = control.servers(), control.why_off()
    if as_json:
        print_json([each._asdict() for each in found])
        if fault:
            click.echo(fault, err=True)
        return
    for each in found:
        since = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.started))
        doing = "waiting for one event" if os.name == "nt" else f"{each.events:,} events"
        say(f"Running as pid {each.pid}: {doing} since {since}, for {each.runner}")
    if fault:
        say(fault)
    elif not found:
        say("No server is running. The next event starts one.")
    if not found:
        for path in control.crashes():
            say(f"The last failure of one is in {path}")


@server.command()
def stop() -> None:
    """Stop them all. Events under way still get their answer."""
    try:
        count = len(control.stop())
    except TimeoutError as error:
        raise Failure(error) from None
    say(f"Stopped {count} server{'s' * (count != 1)}." if count else "No server is running.")

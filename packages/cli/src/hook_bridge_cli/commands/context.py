"""`hook-bridge context`, which prints a Context as a hook in another language gets it."""

import json
import sys

import click

from hook_bridge import BoundaryError, wire
from hook_bridge_cli.terminal import Failure


@click.command()
def context() -> None:
    """Read Contexts, one to a line, and print each as the runner would send it to a program.

    That adds the defaults, the paths and the shell analysis, so hooks in other languages can be
    tested with no harness. No command is run.
    """
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.isspace():
            continue
        try:
            ctx = wire.decode_context(wire.parse(line, "the Context"))
        except BoundaryError as error:
            raise Failure(f"line {number}: {error}") from None
        click.echo(json.dumps(wire.encode_context(ctx)))

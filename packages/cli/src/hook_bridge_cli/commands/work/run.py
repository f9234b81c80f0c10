"""`hook-bridge work run`, which runs a command as a step."""

import click

from hook_bridge_cli.terminal import say
from hook_bridge_work.entry_points import running
from hook_bridge_work.entry_points.child import leave_as


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--role", help="Whose work it is. By default, the role of the command's class.")
@click.option("--name", help="What to call it. By default, the program's name.")
@click.option(
    "--preflight",
    is_flag=True,
    help="Stay in the current work if it is of --role. If not, always make a step.",
)
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def run(role: str | None, name: str | None, preflight: bool, command: tuple[str, ...]) -> None:
    """Run a command as a step in the ledger: hook-bridge work run --role QA -- make check

    Streams, signals and the exit code are the command's own. If it cannot be started, the exit
    code is 127 (not found) or 126.
    """
    if preflight and not role:
        raise click.UsageError("--preflight needs --role.")
    ending = running.run(command, role=role, name=name, is_preflight=preflight)
    if ending.complaint:
        say(f"hook-bridge: {ending.complaint}", err=True)
    leave_as(ending.code)

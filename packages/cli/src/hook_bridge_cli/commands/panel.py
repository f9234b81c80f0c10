"""`hook-bridge panel`, which serves the Action Panel."""

from contextlib import suppress

import click

from hook_bridge_cli.commands.work.common import opened
from hook_bridge_cli.for_people import refuse_agents
from hook_bridge_cli.terminal import say
from hook_bridge_work.errors import WorkError
from hook_bridge_work.panel.server import Panel


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default a free one.")
def panel(port: int) -> None:
    """Serve the Action Panel to this machine alone, until Ctrl-C."""
    refuse_agents("panel")
    served = Panel(port)
    with suppress(KeyboardInterrupt):
        # An upgrade can outlast a request. Of any other fault, the page itself tells.
        with suppress(WorkError), opened():
            pass
        say(served.url)
        say("That is the Action Panel. Keep the link to yourself. Ctrl-C stops it.", err=True)
        served.run()

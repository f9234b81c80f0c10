"""`hook-bridge work export`, which sends the ledger to an OTLP endpoint."""

import click

from hook_bridge_cli.terminal import Failure, say
from hook_bridge_work import export as exporting
from hook_bridge_work.store import reading


@click.command()
@click.option("--endpoint", "url", required=True, metavar="URL", help="An OTLP/HTTP receiver.")
@click.option("--here", is_flag=True, help="Only this project's work, not the whole ledger.")
@click.option("--again", is_flag=True, help="Start from the beginning.")
def export(url: str, here: bool, again: bool) -> None:
    """Send the sessions and steps that have ended since the last export, as OTLP spans.

    Headers, such as a key, are read from OTEL_EXPORTER_OTLP_HEADERS, and the service's name
    from OTEL_SERVICE_NAME.
    """
    endpoint = exporting.Endpoint(url)
    project = reading.current_project() if here else None
    sent, rejected, why = exporting.export(endpoint, project=project, again=again)
    say(f"Sent {sent:,} span{'s' * (sent != 1)} to {endpoint.shown}.")
    if rejected:
        said = f": {why.rstrip('.')}" if why else ""
        raise Failure(f"it rejected {rejected:,} of them{said}. Once that is mended, use --again.")

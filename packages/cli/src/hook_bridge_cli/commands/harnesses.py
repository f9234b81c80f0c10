"""`hook-bridge harnesses`, which prints the capability table."""

import click

from hook_bridge import EVENTS
from hook_bridge_cli.capability_table import print_table
from hook_bridge_cli.own_harnesses import own_harnesses
from hook_bridge_cli.terminal import print_json, say
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.capabilities import cells_of, checked


@click.command()
@click.argument("only", nargs=-1, type=click.Choice(list(ADAPTERS)), metavar="[HARNESS]...")
@click.option("--all", "every", is_flag=True, help="Show every harness, not only your own.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one object for each cell.")
def harnesses(only: tuple[str, ...], every: bool, as_json: bool) -> None:
    """Show what each harness does with each verdict. Name a harness to see the reasons too."""
    adapters = [
        ADAPTERS[name] for name in only or (ADAPTERS if every or as_json else own_harnesses())
    ]
    outcomes = {name: event.outcomes for name, event in EVENTS.items()}
    columns = [cells_of(adapter, outcomes) for adapter in adapters]
    if as_json:
        versions = {adapter.id: checked(adapter) for adapter in adapters}
        print_json([c._asdict() | {"checked": versions[c.harness]} for cs in columns for c in cs])
        return
    print_table(adapters, columns)
    for adapter, cells in zip(adapters, columns, strict=True) if only else ():
        say(f"\n{adapter.id}:")
        for cell in (each for each in cells if each.note):
            outcome = "" if cell.outcome == "defer" else f", {cell.outcome}"
            say(f"  {cell.event}{outcome}: {cell.note}")
    if not only and len(adapters) < len(ADAPTERS):
        say(f"These are your registry's harnesses. `--all` shows all {len(ADAPTERS)}.")

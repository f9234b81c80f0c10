"""`hook-bridge harnesses`, which prints the capability table."""

import click

from hook_bridge import EVENTS
from hook_bridge_cli.terminal import print_json, say
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.capabilities import Cell, cells_of, checked


@click.command()
@click.argument("only", nargs=-1, type=click.Choice(list(ADAPTERS)), metavar="[HARNESS]...")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one object for each cell.")
def harnesses(only: tuple[str, ...], as_json: bool) -> None:
    """Show what each harness does with each verdict. Name a harness to see the reasons too."""
    adapters = [ADAPTERS[name] for name in only or ADAPTERS]
    outcomes = {name: event.outcomes for name, event in EVENTS.items()}
    columns = [cells_of(adapter, outcomes) for adapter in adapters]
    if as_json:
        versions = {adapter.id: checked(adapter) for adapter in adapters}
        print_json([c._asdict() | {"checked": versions[c.harness]} for cs in columns for c in cs])
        return
    _row("", [adapter.id for adapter in adapters])
    for row in zip(*columns, strict=True):
        label = row[0].event if row[0].outcome == "defer" else f"  {row[0].outcome}"
        _row(label, [_word(cell) for cell in row])
    say("\n-> is what the verdict degrades to. * is not shown by a live test.")
    for adapter, cells in zip(adapters, columns, strict=True):
        say(f"{adapter.id}: {checked(adapter)}")
        for cell in cells if only else ():
            if cell.note:
                outcome = "" if cell.outcome == "defer" else f", {cell.outcome}"
                say(f"  {cell.event}{outcome}: {cell.note}")


def _row(label: str, cells: list[str]) -> None:
    say(f"{label:<19}{''.join(f'{cell:<12}' for cell in cells)}".rstrip())


def _word(cell: Cell) -> str:
    word = f"-> {cell.becomes}" if cell.becomes else cell.support
    return word + "*" * (not cell.tested and cell.support != "absent")

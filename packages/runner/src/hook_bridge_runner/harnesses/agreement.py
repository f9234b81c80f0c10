"""Groups the harnesses that agree on one row of the capability table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hook_bridge_runner.harnesses.capabilities import Cell

_FEW = 4
"""So many harnesses are always named."""


class Agreement(NamedTuple):
    cell: Cell
    """What all of them do."""
    who: str
    """Their names, or only their number for the row's large group."""


def agreements(row: Sequence[Cell], name: Callable[[Cell], str]) -> list[Agreement]:
    """The groups of one row, with the largest last. `name` names the harness of a cell.

    Only an event's own row has the harnesses that lack the event.
    """
    alike: dict[str, list[Cell]] = {}
    for cell in row:
        if cell.support != "absent" or cell.outcome == "defer":
            alike.setdefault(cell.becomes or cell.support, []).append(cell)
    groups = sorted(alike.values(), key=len)
    found = [Agreement(group[0], ", ".join(map(name, group))) for group in groups]
    if groups and (most := len(groups[-1])) > _FEW:
        found[-1] = found[-1]._replace(who=f"{'the other' if groups[1:] else 'all'} {most}")
    return found


def is_starred(cell: Cell) -> bool:
    """Whether the cell claims something that no live test shows."""
    return not cell.tested and cell.support != "absent"

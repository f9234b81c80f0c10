"""The capability table, as a page of the manual."""

from collections.abc import Sequence

from hook_bridge_codegen.contract import Contract
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.capabilities import Cell, cells_of, checked

_HEAD = """# Harnesses

What each harness does with each verdict. `hook-bridge harnesses` prints the same table, and
`install` and `try` warn from it.

- **native**: the harness does it. On the row of an event alone: the event fires.
- **deny**, **defer**: the verdict [degrades](runner.md#what-a-harness-cannot-do) to that.
- **absent**: the harness has no such event, so the hook does not run there.
- \\*: no live test reaches it. Every other cell is tested on the real harness, headless, on Linux.
"""


def page(contract: Contract, adapters: Sequence[Adapter]) -> str:
    outcomes = {event: contract.event(event)["outcomes"] for event in contract.contexts}
    columns = [cells_of(adapter, outcomes) for adapter in adapters]
    lines = [_HEAD, _row("Event", "Verdict", *(each.title for each in adapters))]
    lines += [_row(*["---"] * (2 + len(adapters))), _row("Checked on", "", *map(checked, adapters))]
    for row in zip(*columns, strict=True):
        first = row[0].outcome == "defer"
        labels = (f"`{row[0].event}`", "") if first else ("", f"`{row[0].outcome}`")
        lines.append(_row(*labels, *map(_word, row)))
    for adapter, cells in zip(adapters, columns, strict=True):
        lines += ["", f"## {adapter.title}", ""]
        lines += [f"`{adapter.id}`: {checked(adapter)}.", ""]
        lines += [f"- {_subject(cell)}: {cell.note}" for cell in cells if cell.note]
    return "\n".join(lines) + "\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _word(cell: Cell) -> str:
    word = f"**{cell.becomes}**" if cell.support == "degraded" else cell.support
    return word + "\\*" * (not cell.tested and cell.support != "absent")


def _subject(cell: Cell) -> str:
    return f"`{cell.event}`" if cell.outcome == "defer" else f"`{cell.outcome}` on `{cell.event}`"

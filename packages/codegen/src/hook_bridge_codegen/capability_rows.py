"""The rows of the manual's capability table, in which the harnesses that agree share a cell."""

from collections.abc import Iterator, Sequence

from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.agreement import agreements, is_starred
from hook_bridge_runner.harnesses.capabilities import Cell

HEADS = ("Event", "Verdict", "Native", "Degrades", "Absent")


def rows(adapters: Sequence[Adapter], columns: Sequence[Sequence[Cell]]) -> Iterator[list[str]]:
    titles = {each.id: each.title for each in adapters}
    for row in zip(*columns, strict=True):
        cells: dict[str, list[str]] = {"native": [], "degraded": [], "absent": []}
        for cell, who in agreements(row, lambda e: titles[e.harness] + "\\*" * is_starred(e)):
            cells[cell.support].append(f"To **{cell.becomes}**: {who}" if cell.becomes else who)
        is_event = row[0].outcome == "defer"
        labels = (f"`{row[0].event}`", "") if is_event else ("", f"`{row[0].outcome}`")
        yield [*labels, *map(". ".join, cells.values())]

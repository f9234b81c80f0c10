"""Prints the capability table: a column for each of a few harnesses, and groups for many."""

import textwrap
from collections.abc import Sequence

from hook_bridge_cli.terminal import say
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.agreement import agreements, is_starred
from hook_bridge_runner.harnesses.capabilities import Cell, checked

_WIDTH, _LABEL, _COLUMN = 100, 19, 13


def print_table(adapters: Sequence[Adapter], columns: Sequence[Sequence[Cell]]) -> None:
    rows = list(zip(*columns, strict=True))
    if _LABEL + _COLUMN * len(adapters) <= _WIDTH:
        _row("", [adapter.id for adapter in adapters])
        for row in rows:
            _row(_label(row[0]), [_word(cell) + _star(cell) for cell in row])
    else:
        for row in rows:
            _groups(row)
    say("\n-> is what the verdict degrades to. * is not shown by a live test.")
    versions = ", ".join(f"{each.id}\xa0{checked(each)}" for each in adapters if each.run)
    if versions:
        _wrapped("Checked on: ", versions)
    if unrun := [each for each in adapters if not each.run]:
        _wrapped(f"{checked(unrun[0]).capitalize()}: ", ", ".join(each.id for each in unrun))


def _groups(row: Sequence[Cell]) -> None:
    label = _label(row[0])
    for cell, who in agreements(row, lambda each: each.harness + _star(each)):
        _wrapped(f"{label:<{_LABEL}}{_word(cell):<10}", who)
        label = ""


def _wrapped(head: str, names: str) -> None:
    lines = textwrap.wrap(names, _WIDTH - len(head), break_on_hyphens=False)
    say(head + f"\n{' ' * len(head)}".join(lines).replace("\xa0", " "))


def _row(label: str, cells: list[str]) -> None:
    say(f"{label:<{_LABEL}}{''.join(f'{cell:<{_COLUMN}}' for cell in cells)}".rstrip())


def _label(cell: Cell) -> str:
    return cell.event if cell.outcome == "defer" else f"  {cell.outcome}"


def _word(cell: Cell) -> str:
    return f"-> {cell.becomes}" if cell.becomes else cell.support


def _star(cell: Cell) -> str:
    return "*" * is_starred(cell)

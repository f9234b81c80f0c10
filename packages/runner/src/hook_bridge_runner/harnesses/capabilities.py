"""What each harness does with each verdict: the one table behind docs, warnings and live tests."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from hook_bridge_runner.harnesses.adapter import Adapter


class Cell(NamedTuple):
    """What one harness does with one verdict on one event.

    The cell for `defer` says whether the harness fires the event at all.
    """

    harness: str
    event: str
    outcome: str
    support: Literal["native", "degraded", "absent"]
    becomes: str | None
    note: str
    tested: bool
    """Whether a live test checks this cell on the real harness."""


def checked(adapter: Adapter) -> str:
    return adapter.checked_version if adapter.run else "from documentation, not run"


def cells_of(adapter: Adapter, outcomes: Mapping[str, Sequence[str]]) -> list[Cell]:
    """List one harness's cells. `outcomes` gives the verdicts that each event takes."""
    return [
        _cell(adapter, event, outcome)
        for event, each in outcomes.items()
        for outcome in sorted(each, key=lambda outcome: outcome != "defer")
    ]


def _cell(adapter: Adapter, event: str, outcome: str) -> Cell:
    place = adapter.id, event, outcome
    if not (natives := adapter.installed(event)):
        note = adapter.absent.get(event, "") if outcome == "defer" else ""
        return Cell(*place, "absent", None, note, tested=False)
    usual, tested = natives[0], adapter.run and not natives[0].unreached
    if outcome in usual.lacks:
        becomes = usual.fallback(outcome)
        how = (
            "Denied until the user approves the call" if outcome == "ask" else f"Becomes {becomes}"
        )
        return Cell(*place, "degraded", becomes, f"{how}: {usual.lacks[outcome]}.", tested)
    notes = [usual.note, usual.unreached] if outcome == "defer" else []
    gaps = (each.lacks | each.lacks_after_failure for each in natives)
    notes += [f"Not always: {gap[outcome]}." for gap in gaps if outcome in gap]
    if outcome == "replace_output":
        some_tools = usual.replacement.lacks
        notes += [some_tools and f"Not for every tool: {some_tools}.", usual.replacement.note]
    return Cell(*place, "native", None, " ".join(filter(None, notes)), tested)

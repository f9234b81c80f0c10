"""Finds the page of the timeline that was chosen, and the ways on from it."""

from typing import Any, NamedTuple

from hook_bridge_work._generated.records import Step
from hook_bridge_work.panel.choices import Choices
from hook_bridge_work.store.ledger import Ledger
from hook_bridge_work.store.queries import Filters

_PAGE = 50
_ABOVE = 2
"""How many newer steps are shown above one that was asked for, if the newest page lacks it."""


class Page(NamedTuple):
    steps: list[Step]
    """The newest first."""
    ways: dict[str, dict[str, Any] | None]
    """By the name of each button: what it chooses, or None where it leads nowhere."""


def find_page(ledger: Ledger, choices: Choices) -> Page:
    filters = choices.filters()

    def older(than: str | None, limit: int) -> list[Step]:
        return ledger.steps(limit=limit, **(filters | Filters(older_than=than)))

    def newer(than: str | None, limit: int) -> list[Step]:
        own = filters | Filters(newer_than=than)
        return ledger.steps(limit=limit, oldest_first=True, **own)[::-1]

    if choices.oldest or choices.newer_than:
        steps = newer(choices.newer_than, _PAGE)
    else:
        steps = older(choices.older_than, _PAGE)
    is_moved = bool(choices.oldest or choices.newer_than or choices.older_than)
    if choices.step and not any(each.id.startswith(choices.step) for each in steps):
        found, is_moved = ledger.step(choices.step), True
        steps = (
            [*newer(found.id, _ABOVE), found, *older(found.id, _PAGE - _ABOVE - 1)] if found else []
        )
    has_newer = is_moved and steps and newer(steps[0].id, 1)
    has_older = steps and (is_moved or len(steps) == _PAGE) and older(steps[-1].id, 1)
    ways: dict[str, dict[str, Any] | None] = {
        "Newest": {} if is_moved else None,
        "Newer": {"newer_than": steps[0].id} if has_newer else None,
        "Older": {"older_than": steps[-1].id} if has_older else None,
        "Oldest": {"oldest": 1} if has_older else None,
    }
    return Page(steps, ways)

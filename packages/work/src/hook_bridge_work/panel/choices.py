"""What the user has chosen to see, as the page's address says it."""

import time
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from hook_bridge_work.store.queries import Filters, Scope

Period = Literal["1h", "24h", "7d", "30d", "90d"]
_HOURS: dict[Period, int] = {"1h": 1, "24h": 24, "7d": 7 * 24, "30d": 30 * 24, "90d": 90 * 24}


def start_of(period: Period) -> float:
    return time.time() - 3600 * _HOURS[period]


class Choices(BaseModel):
    view: str = "work"
    known: str | None = None
    """The version of the view that the page has."""
    project: str | None = None
    harness: str | None = None
    period: Period = "7d"
    """That of the Rules view."""
    sessions: Annotated[int, Field(ge=0, lt=10**9)] = 0
    """The page of sessions."""
    session: str | None = None

    # These narrow the timeline.
    text: str | None = None
    status: str | None = None
    role: str | None = None
    work_class: str | None = None
    rule: str | None = None
    hooks: Literal["failed", "none", "observed"] | None = None
    since: Period | None = None

    # At most one of these names a place in it. With none, the place is the newest page.
    older_than: str | None = None
    newer_than: str | None = None
    oldest: bool = False
    step: str | None = None

    def scope(self) -> Scope:
        return Scope(project=self.project, harness=self.harness)

    def filters(self) -> Filters:
        return Filters(
            project=self.project,
            harness=self.harness,
            session=self.session,
            text=self.text and self.text.replace("↵", " "),  # a row's sign for a line break
            status=self.status,
            role=self.role,
            work_class=self.work_class,
            rule=self.rule,
            hook_failed=self.hooks == "failed",
            no_hook=self.hooks == "none",
            observed=self.hooks == "observed",
            since=start_of(self.since) if self.since else None,
        )

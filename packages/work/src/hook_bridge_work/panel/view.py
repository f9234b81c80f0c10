"""Gathers all that the page shows, as JSON."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from hook_bridge_work._generated.records import HookResult, Session, Step
from hook_bridge_work.store.ledger import Ledger
from hook_bridge_work.store.queries import Filters

_PAGE = 50
_SESSIONS = 20
_DENIALS = 5
_TIMED_STEPS = 500
_INTERNAL = {"owner", "heard", "call_id", "revision"}


def view(ledger: Ledger, filters: Filters) -> dict[str, Any]:
    """The page's data.

    The filters for project and harness apply to every part. The session's filter also applies to
    the denials and the latency. The timeline of steps obeys every filter.
    """
    project, session = filters.get("project"), filters.get("session")
    scope = Filters(project=project, session=session, harness=filters.get("harness"))
    steps = ledger.steps(limit=_PAGE + 1, **filters)
    sessions = ledger.sessions(project=project, harness=scope["harness"], limit=_SESSIONS)
    if session and all(each.id != session for each in sessions):
        with ledger.explaining():
            sessions += filter(None, [ledger.database.get(Session, session)])
    timed = ledger.steps(limit=_TIMED_STEPS, **scope)
    return {
        "active": _dump(_active(ledger, project, scope["harness"])),
        # By start, so that the list does not shuffle under the pointer at each event.
        "sessions": _dump(sorted(sessions, key=lambda each: -each.started)),
        "steps": _dump(steps[:_PAGE]),
        "older": math.nextafter(steps[-1].started, math.inf) if len(steps) > _PAGE else None,
        "denials": _dump(ledger.steps(limit=_DENIALS, **(scope | Filters(status="denied")))),
        "latency": _latency(hook for step in timed for hook in step.hooks),
        "timed_steps": len(timed),
        "facets": ledger.facets(),
    }


def _dump(records: Iterable[Session | Step]) -> list[dict[str, Any]]:
    return [each.model_dump(exclude=_INTERNAL) for each in records]


def _active(ledger: Ledger, project: str | None, harness: str | None) -> list[Session | Step]:
    """The open steps, and each open session of an entry point that has no open step."""
    found = ledger.open_work()
    busy = {each.session for each in found if isinstance(each, Step)}
    return [
        each
        for each in sorted(found, key=lambda each: each.started)
        if project in (None, each.project) and harness in (None, each.harness)
        if isinstance(each, Step) or not (each.harness or each.id in busy)
    ]


def _latency(results: Iterable[HookResult]) -> list[dict[str, Any]]:
    """How long each hook takes, with the slowest hook first."""
    by_hook = defaultdict(list)
    for each in results:
        by_hook[each.hook].append(each)
    rows: list[dict[str, Any]] = []
    for hook, runs in by_hook.items():
        seconds = sorted(each.seconds for each in runs)
        median, p95 = (seconds[math.ceil(len(runs) * share) - 1] for share in (0.5, 0.95))
        errors = sum(bool(each.error) for each in runs)
        rows.append(
            {"hook": hook, "runs": len(runs), "errors": errors, "median": median, "p95": p95}
        )
    return sorted(rows, key=lambda row: -row["p95"])

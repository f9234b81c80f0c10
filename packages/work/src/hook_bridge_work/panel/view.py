"""Gathers all that the page shows, as JSON."""

import time
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, get_args

from pydantic import BaseModel

from hook_bridge_runner.approval import held_calls
from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work.panel.choices import Choices, start_of
from hook_bridge_work.panel.paging import find_page
from hook_bridge_work.store.fired_rules import fired_rules
from hook_bridge_work.store.ledger import Ledger
from hook_bridge_work.store.queries import Scope

_SESSIONS = 20
_DENIALS = 5
_FILES = 500
_EXAMPLES = 3
_STATUSES = get_args(Step.model_fields["status"].annotation)
_INTERNAL = {"owner", "heard", "call_id", "revision"}


def view(ledger: Ledger, choices: Choices) -> dict[str, Any]:
    """The project and the harness apply to every part of either view."""
    parts = _rules(ledger, choices) if choices.view == "rules" else _work(ledger, choices)
    facets = ledger.facets() | {"status": _STATUSES, "rule": fired_rules(ledger)}
    return parts | {"active": _dump(_active(ledger, choices)), "facets": facets}


def held(ledger: Ledger | None) -> list[dict[str, Any]]:
    """The calls that are held for approval in any project, each with its step if one is found."""
    calls, steps = held_calls.waiting(), {}
    if calls and ledger:
        since = time.time() - 2 * held_calls.SECONDS  # an approval gives a call as long again
        denied = ledger.each_step(status="denied", since=since, oldest_first=True)
        steps = {each.approval_code: each for each in denied}
    shown = ("code", "summary", "project", "until", "is_approved")
    return [
        {name: getattr(each, name) for name in shown} | {"step": _one(steps.get(each.code))}
        for each in calls
    ]


def _work(ledger: Ledger, choices: Choices) -> dict[str, Any]:
    """The session also applies to the cards at the side. The other filters are the timeline's."""
    session = ledger.session(choices.session) if choices.session else None
    if session:
        choices = choices.model_copy(update={"session": session.id})
    scope = choices.scope() | Scope(session=choices.session)
    page = find_page(ledger, choices)
    files = ledger.changed_files(session.id) if session else []
    return _sessions(ledger, choices) | {
        "session": _one(session),
        "statuses": ledger.statuses_in(session.id) if session else {},
        "steps": _dump(page.steps),
        "pages": page.ways,
        "files": _dump(files[:_FILES]),
        "file_count": len(files),
        "denials": _dump(ledger.steps(limit=_DENIALS, status="denied", **scope)),
        "latency": _dump(ledger.latency(**scope)),
    }


def _sessions(ledger: Ledger, choices: Choices) -> dict[str, Any]:
    page, project, harness = choices.sessions, choices.project, choices.harness
    found = ledger.sessions(
        project=project, harness=harness, limit=_SESSIONS + 1, offset=page * _SESSIONS
    )
    # By start, so that the list does not shuffle under the pointer at each event.
    shown = sorted(found[:_SESSIONS], key=lambda each: -each.started)
    latest = (step for each in shown for step in ledger.steps(session=each.id, limit=1))
    row = {"name", "command", "paths", "project"}
    return {
        "sessions": _dump(shown),
        "latest": {each.session: each.model_dump(include=row) for each in latest},
        "session_pages": {
            "Newer": {"sessions": page - 1} if page else None,
            "Older": {"sessions": page + 1} if len(found) > _SESSIONS else None,
        },
    }


def _rules(ledger: Ledger, choices: Choices) -> dict[str, Any]:
    since = start_of(choices.period)
    scope = choices.scope() | Scope(since=since)
    stats, first = ledger.stats(**scope), date.fromtimestamp(since)
    observed = (each.id for each in stats.rules if each.would_deny or each.would_ask)
    return {
        "period": choices.period,
        "stats": _one(stats),
        "days": [str(first + timedelta(n)) for n in range((date.today() - first).days + 1)],
        "observed": [
            {
                "rule": each,
                "steps": _dump(ledger.steps(limit=_EXAMPLES, rule=each, observed=True, **scope)),
            }
            for each in observed
        ],
    }


def _active(ledger: Ledger, choices: Choices) -> list[Session | Step]:
    """The open steps, and each open session of an entry point that has no open step."""
    found = ledger.open_work()
    busy = {each.session for each in found if isinstance(each, Step)}
    return [
        each
        for each in sorted(found, key=lambda each: each.started)
        if choices.project in (None, each.project) and choices.harness in (None, each.harness)
        if isinstance(each, Step) or not (each.harness or each.id in busy)
    ]


def _one(record: BaseModel | None) -> dict[str, Any] | None:
    return record.model_dump(exclude=_INTERNAL) if record else None


def _dump(records: Iterable[BaseModel]) -> list[dict[str, Any] | None]:
    return [_one(each) for each in records]

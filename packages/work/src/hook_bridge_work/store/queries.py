"""The SQL that finds steps, so that a rare value is found as fast as a common one."""

import json
import sqlite3
from typing import Any, TypedDict

from hook_bridge_work.store import counting, search
from hook_bridge_work.store.schema import FACETS

_FEW = 10_000
"""Up to this many steps with a text are sorted. If there are more, the newest are soon met."""
_SHORTEST_ID = 6


class Scope(TypedDict, total=False):
    """A record must pass each filter that is not None."""

    project: str | None
    session: str | None
    harness: str | None
    since: float | None
    """It started at this time or later."""


class Filters(Scope, total=False):
    """A step must pass each filter that is not None or False."""

    status: str | None
    role: str | None
    work_class: str | None
    text: str | None
    """Is in its row, paths, errors or hooks' answers. Or starts its id, or its session's."""
    rule: str | None
    """This rule fired on it, or a rule of this guard or hook's file did."""
    hook_failed: bool | None
    no_hook: bool | None
    """It is a call that ran with no hook before it."""
    observed: bool | None
    """A rule that is only observed fired on it."""
    before: float | None
    older_than: str | None
    """A step's id. With `newer_than` it gives pages, even among steps of the same moment."""
    newer_than: str | None


_TIMES = {
    "since": "{started} >= :since",
    "before": "{started} < :before",
    "older_than": "({started}, {number}) < (SELECT started, number FROM steps WHERE id = :{name})",
    "newer_than": "({started}, {number}) > (SELECT started, number FROM steps WHERE id = :{name})",
}
_MARKS = {
    "hook_failed": counting.HOOK_FAILED,
    "observed": counting.OBSERVED,
    "no_hook": counting.NO_HOOK,
}


def given(filters: Scope) -> dict[str, Any]:
    """The filters that count, as SQLite takes them."""
    return {
        name: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for name, value in filters.items()
        if value is not None and value is not False
    }


def within(values: dict[str, Any], *names: str) -> str:
    """A test that each of these columns has its value, if it has been given one."""
    return " AND ".join(f"{name} = :{name}" for name in names if name in values) or "1"


def find_steps(
    connection: sqlite3.Connection, filters: Filters, limit: int | None, oldest_first: bool
) -> tuple[str, dict[str, Any]]:
    """Clauses for `Database.select`, and their values."""
    values = given(filters) | {"limit": -1 if limit is None else limit}
    facets = [name for name in FACETS if name in values]
    marks = [f"rule {values['rule']}"] if "rule" in values else []
    marks += [mark for name, mark in _MARKS.items() if name in values]
    values |= {f"mark{index}": mark for index, mark in enumerate(marks)}
    tests = [within(values, "session", *facets)]
    tests += [
        f"""EXISTS (SELECT 1 FROM marks
        WHERE (mark, marks.started, step) = (:mark{index}, steps.started, steps.number))"""
        for index in range(len(marks))
    ]
    has_few = False
    if text := search.fold(filters.get("text") or ""):
        has_few = _add_text(connection, text, tests, values)

    # The source is the index that leaves the fewest steps to test.
    started, number = "steps.started", "steps.number"
    if has_few:
        source = "steps NOT INDEXED"
    elif "session" in values:
        source = "steps INDEXED BY steps_by_session"
    elif marks:
        source = "marks AS first CROSS JOIN steps ON first.mark = :mark0 AND number = first.step"
        started, number = "first.started", "first.step"
    elif facets in ([], ["project"]):
        source = f"steps INDEXED BY steps_by_{'project' if facets else 'time'}"
    else:  # SQLite leaves each mix at its first step that is too old to be among the newest
        source = f"mixes CROSS JOIN steps INDEXED BY steps_by_mix USING ({', '.join(FACETS)})"
    tests += [
        test.format(started=started, number=number, name=name)
        for name, test in _TIMES.items()
        if name in values
    ]
    way = "ASC" if oldest_first else "DESC"
    rest = f"WHERE {' AND '.join(tests)} ORDER BY {started} {way}, {number} {way} LIMIT :limit"
    if source.startswith("steps INDEXED"):
        return f"{source.removeprefix('steps ')} {rest}", values
    rows = f"SELECT steps.number FROM {source} {rest}"
    return f"NOT INDEXED WHERE number IN ({rows}) ORDER BY started {way}, number {way}", values


def _add_text(
    connection: sqlite3.Connection, text: str, tests: list[str], values: dict[str, Any]
) -> bool:
    """Add the test for a text. Returns whether so few steps have it that the test lists them."""
    numbers, sessions = search.numbers_with(connection, text, _FEW), []
    if is_id := len(text) >= _SHORTEST_ID:
        query = (
            f"SELECT id FROM sessions WHERE {starts('id')} OR harness != '' AND {starts('name')}"
        )
        sessions = [row[0] for row in connection.execute(query, [values["text"].strip()])]
        query = f"SELECT number FROM steps WHERE {starts('id')}"
        numbers += (row[0] for row in connection.execute(query, [text]))
    values |= {"text": text, "numbers": json.dumps(numbers), "sessions": json.dumps(sessions)}
    of_sessions = "session IN (SELECT value FROM json_each(:sessions))"
    if len(numbers) < _FEW:
        tests.append(
            f"""steps.number IN (SELECT value FROM json_each(:numbers)
            UNION ALL SELECT number FROM steps WHERE {of_sessions})"""
        )
        return True
    has_it = "(SELECT instr(text, :text) FROM texts WHERE texts.number = steps.number)"
    tests.append(f"({has_it} OR {of_sessions} OR instr(id, :text) = 1)" if is_id else has_it)
    return False


def starts(column: str) -> str:
    """A test that a column starts with the first value, which an index can serve."""
    return f"({column} >= ?1 AND {column} < ?1 || char(1114111))"

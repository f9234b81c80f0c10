"""Sums steps up: the statistics of a period, a session's changed files, and hooks' latency."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, cast

from hook_bridge_work._generated.records import ChangedFile, Latency, RuleStats, Stats, Step
from hook_bridge_work.store import counting, queries
from hook_bridge_work.store.database import Database
from hook_bridge_work.store.derived import DAY, QUARTER

TIMED = 500
"""Latency is of this many of the newest steps, and as many of the events that made no step."""
_LEAST_ASKS, _LEAST_APPROVED = 5, 0.8
_OF_RULES = ("fired", "denied", "asked", "approved", "refused", "would_deny", "would_ask")
_TOPICS = ("status", "class", counting.NO_HOOK, counting.HOOK_FAILED, *_OF_RULES)
_NEVER_RAN = ("waiting", "denied", "refused")


class _Sums:
    def __init__(self) -> None:
        self.by_topic: dict[str, Counter[str]] = defaultdict(Counter)
        self.by_day: dict[str | None, Counter[date]] = defaultdict(Counter)
        """For each rule's id, and for all steps under None."""

    def add_step(self, step: Step) -> None:
        day = date.fromtimestamp(step.started)
        self.by_topic["project"][step.project] += 1
        self.by_topic["harness"][step.harness] += 1
        self.by_day[None][day] += 1
        for topic, key in counting.counts(step):
            self.by_topic[topic][key] += 1
            if topic == "fired":
                self.by_day[key][day] += 1

    def add_totals(self, database: Database, values: dict[str, Any], start: float) -> None:
        """Add all from `start` on, which is a quarter's start: by quarters, and then by days."""
        values = values | {"start": start, "midnight": math.ceil(start / DAY) * DAY}
        scope = queries.within(values, "project", "harness")

        def rows(columns: str, topic: str, *periods: str) -> Iterator[Any]:
            for period in periods:
                query = f"""SELECT {columns}, sum(count) FROM totals
                    WHERE {period} AND topic = :topic AND {scope} GROUP BY {columns}"""
                yield from database.connection.execute(query, values | {"topic": topic})

        quarters = f"width = {QUARTER} AND start >= :start AND start < :midnight"
        periods = quarters, f"width = {DAY} AND start >= :midnight"
        for topic in _TOPICS:
            for key, count in rows("key", topic, *periods):
                self.by_topic[topic][key] += count
        for project, harness, count in rows("project, harness", "status", *periods):
            self.by_topic["project"][project] += count
            self.by_topic["harness"][harness] += count
        for day, first, end in _local_days(database, start):
            period = f"width = {QUARTER} AND start >= {first} AND start < {end}"
            for _, count in rows("topic", "status", period):
                self.by_day[None][day] += count
            for rule, count in rows("key", "fired", period):
                self.by_day[rule][day] += count

    def ranked(self, topic: str) -> dict[str, int]:
        return dict(sorted(self.by_topic[topic].items(), key=lambda each: (-each[1], each[0])))

    def days(self, rule: str | None) -> dict[str, int]:
        return {day.isoformat(): count for day, count in sorted(self.by_day[rule].items())}

    def of_rule(self, rule: str) -> RuleStats:
        counts: dict[str, Any] = {topic: self.by_topic[topic][rule] for topic in _OF_RULES}
        asked, approved = counts["asked"], counts["approved"]
        is_false_alarm = asked >= _LEAST_ASKS and approved / asked >= _LEAST_APPROVED
        return RuleStats(id=rule, is_false_alarm=is_false_alarm, days=self.days(rule), **counts)


def _local_days(database: Database, start: float) -> Iterator[tuple[date, float, float]]:
    """Each day from `start` on that has steps, with the time of its first quarter and its end."""
    query = (
        f"SELECT min(start) FROM totals WHERE width = {QUARTER} AND topic = 'status' AND start >= ?"
    )
    while (first := database.connection.execute(query, [start]).fetchone()[0]) is not None:
        day = date.fromtimestamp(first)
        start = max(datetime.combine(day + timedelta(1), time()).timestamp(), first + QUARTER)
        yield day, first, start


def stats(database: Database, scope: queries.Scope) -> Stats:
    """The totals cover whole quarters of an hour. Steps before the first of those are read."""
    sums, values, filters = _Sums(), queries.given(scope), cast(queries.Filters, dict(scope))
    since = max(values.get("since", 0), 0)
    if "session" not in values:
        filters["before"] = start = math.ceil(since / QUARTER) * QUARTER
        sums.add_totals(database, values, start)
    for step in _steps(database, filters):
        sums.add_step(step)
    query = f"""SELECT count(*) FROM sessions WHERE heartbeat >= :since
        AND {queries.within(values, "project", "harness")}"""
    query += " AND id = :session" * ("session" in values)
    return Stats(
        since=values.get("since"),
        steps=sums.by_topic["status"].total(),
        sessions=database.connection.execute(query, values | {"since": since}).fetchone()[0],
        statuses=sums.ranked("status"),
        classes=sums.ranked("class"),
        harnesses=sums.ranked("harness"),
        projects=sums.ranked("project"),
        days=sums.days(None),
        rules=[sums.of_rule(each) for each in sums.ranked("fired")],
        no_hook=sums.ranked(counting.NO_HOOK),
        hook_failures=sums.ranked(counting.HOOK_FAILED),
    )


def _steps(
    database: Database, filters: queries.Filters, limit: int | None = None
) -> Iterator[Step]:
    return database.select(Step, *queries.find_steps(database.connection, filters, limit, False))


def changed_files(database: Database, session: str) -> list[ChangedFile]:
    """A failed file tool changed nothing. A command that failed may have, before it did."""
    files: dict[str, dict[str, Any]] = {}
    query = """SELECT id, status, json_extract(rest, '$.kind', '$.changes') FROM steps
        WHERE session = ? AND instr(rest, '"changes":') ORDER BY started"""
    for identity, status, fields in database.connection.execute(query, [session]):
        kind, changes = json.loads(fields)
        if status in _NEVER_RAN or (status == "failed" and kind != "shell"):
            continue
        actions = {}
        for each in changes or ():
            actions[each["path"]] = each["action"]
            if target := each.get("move_to"):
                actions |= {each["path"]: "delete", target: "write"}
        for path, action in actions.items():
            file = files.setdefault(path, {"steps": 0, "by_shell": False, "is_certain": False})
            file |= {"action": action, "last_step": identity, "steps": file["steps"] + 1}
            file["by_shell"] |= kind == "shell"
            file["is_certain"] |= status == "complete"
    return [ChangedFile(path=path, **files[path]) for path in sorted(files)]


def latency(database: Database, scope: queries.Scope) -> list[Latency]:
    runs: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    errors = Counter[tuple[str, str, str]]()
    for step in _steps(database, cast(queries.Filters, scope), TIMED):
        for each in (each for each in step.hooks if each.seconds):
            runs[step.project, each.hook, each.event].append(each.seconds)
            errors[step.project, each.hook, each.event] += bool(each.error)
        for event, by_hook in step.quiet.items():
            for hook, seconds in by_hook.items():
                runs[step.project, hook, event].append(seconds)
    values = {"since": -math.inf} | queries.given(scope)
    query = f"""SELECT project, event, seconds FROM quiet_events WHERE started >= :since
        AND {queries.within(values, "project", "session", "harness")}
        ORDER BY started DESC LIMIT {TIMED}"""
    for project, event, text in database.connection.execute(query, values):
        for hook, seconds in json.loads(text).items():
            runs[project, hook, event].append(seconds)
    rows = (_latency(*key, sorted(times), errors[key]) for key, times in runs.items())
    return sorted(rows, key=lambda each: (-each.p95, each.hook))


def _latency(project: str, hook: str, event: str, times: list[float], errors: int) -> Latency:
    median, p95 = (times[math.ceil(len(times) * share) - 1] for share in (0.5, 0.95))
    return Latency(
        project=project,
        hook=hook,
        event=event,
        runs=len(times),
        errors=errors,
        median=median,
        p95=p95,
        longest=times[-1],
    )

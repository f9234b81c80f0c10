"""Keeps the tables that follow from the steps: mixes, marks, totals and texts."""

import sqlite3
from collections import Counter

from hook_bridge_work._generated.records import Step
from hook_bridge_work.store import counting, schema, search

QUARTER, DAY = 900, 86400
"""The seconds that a total covers. Every time zone's day starts on a quarter of an hour."""


class Derived:
    """The changes of one transaction. Most cancel out or add up, so they are written at its end."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._mixes: set[tuple[str, ...]] = set()
        self._marks = Counter[tuple[str, float, int]]()
        self._totals = Counter[tuple[str, int, str, str, str]]()
        self._texts: dict[int, str] = {}

    def count(self, number: int, step: Step, sign: int) -> None:
        """Add a step with the sign 1, or take its earlier state away with -1."""
        for mark in counting.marks(step):
            self._marks[mark, step.started, number] += sign
        start = int(step.started // QUARTER) * QUARTER
        for topic, key in counting.counts(step):
            self._totals[topic, start, step.project, step.harness, key] += sign
        if sign > 0:
            self._mixes.add(tuple(getattr(step, name) for name in schema.FACETS))
            self._texts[number] = search.text_of(step)

    def write(self) -> None:
        if not self._totals:
            return
        run = self._connection.executemany
        run("INSERT OR IGNORE INTO mixes VALUES (?, ?, ?, ?, ?)", self._mixes)
        run("INSERT INTO marks VALUES (?, ?, ?)", +self._marks)
        run("DELETE FROM marks WHERE (mark, started, step) = (?, ?, ?)", -self._marks)
        totals = Counter[tuple[object, ...]]()
        for (topic, start, *rest), change in self._totals.items():
            for width in (QUARTER, DAY):
                totals[width, topic, start // width * width, *rest] += change
        run(
            """INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (width, topic, start, project, harness, key)
            DO UPDATE SET count = count + excluded.count""",
            ((*key, change) for key, change in totals.items() if change),
        )
        run(
            """DELETE FROM totals WHERE count = 0
            AND (width, topic, start, project, harness, key) = (?, ?, ?, ?, ?, ?)""",
            -totals,
        )
        search.store(self._connection, self._texts)

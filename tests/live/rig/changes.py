"""Names what no longer holds on each harness, from pytest's reports."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pytest

from live.rig.install import fact, installed


def changes(reports: Iterable[object]) -> Iterator[str]:
    """A line for each harness that ran, and below it one for each cell or test that failed."""
    by_harness: dict[str, list[pytest.TestReport]] = {}
    for report in reports:
        if harness := dict(getattr(report, "user_properties", ())).get("harness"):
            by_harness.setdefault(harness, []).append(report)
    for harness, its in sorted(by_harness.items()):
        failures = _failures(its)
        checked = fact(harness, "mapping", "checked_version")
        count = f"{len(failures)} changed" if failures else "nothing changed"
        yield f"{harness} {installed(harness)} (checked on {checked}): {count}"
        yield from (f"  {each}" for each in failures)


def _failures(reports: list[pytest.TestReport]) -> list[str]:
    failed = [each for each in reports if each.failed]
    with_cells = {each.nodeid for each in failed if isinstance(each, pytest.SubtestReport)}
    lines = set()
    for report in failed:
        crash = getattr(report.longrepr, "reprcrash", None)
        why = crash.message.partition("\n")[0].removeprefix("AssertionError: ") if crash else ""
        if isinstance(report, pytest.SubtestReport):
            lines.add(f"{Path(report.fspath).name}, {report.context.msg}: {why[:100]}")
        elif crash or report.nodeid not in with_cells:  # else it only repeats that a cell failed
            lines.add(f"{report.nodeid.rpartition('/')[2]}: {why[:100]}")
    return sorted(lines)

"""Finds the hooks that have failed of late, and that no later run shows to be mended."""

import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from hook_bridge_work.record.redaction import redact
from hook_bridge_work.store.ledger import Ledger

RECENT_DAYS = 7
_NEWEST_STEPS = 20_000
# A clean run on these leaves no step. A session that has ended a turn has had each of them.
_IN_EVERY_SESSION = ("session.start", "prompt.submit", "stop", "session.end")
# When the newest session of a harness began, of those that have ended a turn.
_NEWEST_SESSION = """SELECT ifnull(max(started), 0) FROM sessions WHERE heartbeat > :since
    AND turn_ended > 0 AND harness != '' AND project = ifnull(:project, project)"""


class HookFailures(NamedTuple):
    """The recent failures of one hook on one event."""

    command: str
    event: str
    failed: int
    """How many of its runs failed."""
    harnesses: list[str]
    last: float
    """When the hook last failed."""
    error: str
    """How the hook last failed."""
    has_passed_since: bool
    """Whether the hook has passed since, as it did between earlier failures."""


class _Run(NamedTuple):
    at: float
    harness: str
    kind: str
    error: str | None


def unmended(ledger: Ledger, project: str | None, commands: Sequence[str]) -> list[HookFailures]:
    """`commands` are those of the declared hooks: a hook that was removed is no longer a worry."""
    since = time.time() - RECENT_DAYS * 24 * 3600
    with ledger.explaining():
        values = {"project": project, "since": since}
        newest_session = ledger.database.connection.execute(_NEWEST_SESSION, values).fetchone()[0]
    if not ledger.steps(limit=1, project=project, since=since, hook_failed=True):
        return []
    owner = cache(lambda label: _owner(label, commands))
    runs: dict[tuple[str, str], dict[str, _Run]] = {}
    for step in reversed(ledger.steps(limit=_NEWEST_STEPS, project=project, since=since)):
        results = [(each.hook, each.event, each.error) for each in step.hooks]
        results += [(hook, event, None) for event, hooks in step.quiet.items() for hook in hooks]
        for label, event, error in results:
            if command := owner(label):
                by_step = runs.setdefault((command, event), {})
                # A file may hold several hooks, and its run has failed if one of them has.
                if error or step.id not in by_step:
                    by_step[step.id] = _Run(step.heartbeat, step.harness, step.kind, error)
    found = (each for key, steps in runs.items() for each in _judge(*key, list(steps.values())))
    return [
        each
        for each in found
        if not (each.event in _IN_EVERY_SESSION and each.last < newest_session)
    ]


def _owner(label: str, commands: Sequence[str]) -> str | None:
    """The declared command of a result, whose label may add a function's name or arguments."""
    own = (each for each in commands if f"{label} ".startswith(f"{redact(each)} "))
    return max(own, key=len, default=None)


def _judge(command: str, event: str, runs: list[_Run]) -> Iterator[HookFailures]:
    """`runs` are in the order of time. Only a run on the same kind of tool can show a mend."""
    failures = [each for each in runs if each.error]
    streaks = [
        [failed for failed, _ in groupby(bool(each.error) for each in runs if each.kind == kind)]
        for kind in {each.kind for each in failures}
    ]
    still_fails = any(each[-1] for each in streaks)
    if still_fails or any(each.count(True) > 1 for each in streaks):
        last, harnesses = failures[-1], list(dict.fromkeys(each.harness for each in failures))
        error = str(last.error)
        yield HookFailures(
            command, event, len(failures), harnesses, last.at, error, not still_fails
        )

"""Sends ended work to an OTLP endpoint. `sender` and `spans` need the `otlp` extra."""

from collections.abc import Iterator
from typing import NamedTuple

from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work.errors import WorkError
from hook_bridge_work.export.endpoint import Endpoint
from hook_bridge_work.store import reading
from hook_bridge_work.store.ledger import Ledger

__all__ = ["Endpoint", "Exported", "export"]

_MOST_RECORDS = 500
_MOST_BYTES = 1_000_000


class Exported(NamedTuple):
    sent: int = 0
    rejected: int = 0
    """How many spans the endpoint refused. OTLP forbids sending those again."""


def export(endpoint: Endpoint, *, project: str | None = None, again: bool = False) -> Exported:
    """Send what has ended or changed since the last export there. Raises WorkError.

    Our bookmark moves only after the endpoint has taken a batch, so a fault may repeat one, but
    cannot skip one. Open work is passed over: its end gives it a new revision.
    """
    try:
        from hook_bridge_work.export.sender import Sender
        from hook_bridge_work.export.spans import span_of
    except ImportError as error:
        fix = "install hook-bridge as you did before, but with that extra, as in '.[otlp]'"
        raise WorkError(f"exporting needs the `otlp` extra ({error}): {fix}") from None
    sent = rejected = 0
    if not reading.has_ledger():
        return Exported()
    place = f"exported to {endpoint.digest} of {project or 'all'}"
    with Ledger() as ledger, Sender(endpoint) as sender, ledger.explaining():
        database = ledger.refresh().database
        if again:
            database.set_counter(place, 0)
        for batch in _batches(ledger, database.counter(place), project):
            spans = [span_of(each, _parent(ledger, each)) for each in batch]
            try:
                rejected += sender.send(spans)
            except WorkError as error:
                rest = f"{sent:,} spans went before that, and the next export sends the rest"
                raise WorkError(f"{error}. Nothing is lost: {rest}.") from None
            database.set_counter(place, batch[-1].revision)
            sent += len(batch)
    return Exported(sent, rejected)


def _batches(ledger: Ledger, after: int, project: str | None) -> Iterator[list[Session | Step]]:
    """The records to send, by revision. What changes meanwhile is left for the next export."""
    last = ledger.revision
    clauses = f"""WHERE revision > ? AND revision <= ? AND ended IS NOT NULL
        AND project = ifnull(?, project) ORDER BY revision LIMIT {_MOST_RECORDS}"""
    while True:
        values = [after, last, project]
        found: list[Session | Step] = [
            *ledger.database.select(Session, clauses, values),
            *ledger.database.select(Step, clauses, values),
        ]
        batch, size = [], 0
        for each in sorted(found, key=lambda each: each.revision)[:_MOST_RECORDS]:
            batch.append(each)
            if (size := size + len(each.model_dump_json())) > _MOST_BYTES:
                break
        if not batch:
            return
        yield batch
        after = batch[-1].revision


def _parent(ledger: Ledger, record: Session | Step) -> Step | None:
    parent = record.parent if isinstance(record, Step) else None
    return ledger.database.get(Step, parent) if parent else None

"""Sends ended work to an OTLP endpoint. `sender` and `spans` need the `otlp` extra."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work.errors import BatchRefused, WorkError
from hook_bridge_work.export.endpoint import Endpoint
from hook_bridge_work.store import reading
from hook_bridge_work.store.ledger import Ledger

__all__ = ["Endpoint", "Exported", "export"]

_MOST_RECORDS = 500
_MOST_BYTES = 1_000_000
_MOST_REFUSALS = 20
"""After this many in a row, refused spans are no longer split. It is twice a batch's halvings."""

Answer = tuple[int, str]


class Exported(NamedTuple):
    sent: int = 0
    rejected: int = 0
    """How many spans the endpoint refused. OTLP forbids sending those again."""
    why: str = ""
    """What the endpoint last said of a refusal."""


def export(endpoint: Endpoint, *, project: str | None = None, again: bool = False) -> Exported:
    """Send what has ended or changed since the last export there. Raises WorkError.

    Our bookmark moves only after the endpoint has taken a batch, so a fault may repeat one, but
    cannot skip one. It passes refused spans only once a later one is taken, so an endpoint that
    refuses everything loses nothing. Open work is passed over: its end gives it a new revision.
    """
    try:
        from hook_bridge_work.export.sender import Sender
        from hook_bridge_work.export.spans import resource, span_of
    except ImportError as error:
        fix = "install hook-bridge as you did before, but with that extra, as in '.[otlp]'"
        raise WorkError(f"exporting needs the `otlp` extra ({error}): {fix}") from None
    sent, rejected, why = 0, 0, ""
    if not reading.has_ledger():
        return Exported()
    place = f"exported to {endpoint.digest} of {project or 'all'}"
    with Ledger() as ledger, Sender(endpoint) as sender, ledger.explaining():
        database = ledger.refresh().database
        if again:
            database.set_counter(place, 0)
        source = resource()

        def send(records: list[Session | Step]) -> Answer:
            spans = [span_of(each, *_around(ledger, each), source) for each in records]
            answer = sender.send(spans)
            database.set_counter(place, records[-1].revision)
            return answer

        try:
            for batch in _batches(ledger, database.counter(place), project):
                for part in _in_parts(batch, send):
                    sent, rejected = sent + part.sent, rejected + part.rejected
                    why = part.why or why
        except WorkError as error:
            rest = f"{sent:,} spans went before that, and the next export sends the rest"
            raise WorkError(f"{error}. Nothing is lost: {rest}.") from None
    return Exported(sent, rejected, why)


def _in_parts(
    batch: list[Session | Step], send: Callable[[list[Session | Step]], Answer]
) -> Iterator[Exported]:
    """Send a batch. A refused one is halved, since one span or its size may be the only fault."""
    waiting, refusals = [batch], 0
    while waiting:
        part = waiting.pop()
        try:
            answer, refusals = Exported(len(part), *send(part)), 0
        except BatchRefused as refusal:
            refusals += 1
            if len(part) > 1 and refusals < _MOST_REFUSALS:
                waiting += [part[len(part) // 2 :], part[: len(part) // 2]]
                continue
            answer = Exported(len(part), len(part), str(refusal))
        yield answer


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


def _around(ledger: Ledger, record: Session | Step) -> tuple[Session | None, Step | None]:
    """A record's session, and the step that it is nested in."""
    if isinstance(record, Session):
        return record, None
    parent = ledger.database.get(Step, record.parent) if record.parent else None
    return ledger.database.get(Session, record.session), parent

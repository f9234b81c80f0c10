"""Turns records into spans. A session is a trace and its root span, and a step is a span in it."""

import re
import socket
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import Link, SpanContext, Status, StatusCode, TraceFlags

from hook_bridge_work._generated.records import Session, Step
from hook_bridge_work._generated.version import CONTRACT_VERSION

_SCOPE = InstrumentationScope("hook_bridge_work", CONTRACT_VERSION)
# Named one by one, so that no field leaves the machine merely by being added to a record.
_FIELDS = {"project", "harness", "role", "status", "error", "revision", "kind", "command", "paths"}
_FIELDS |= {"work_class", "file_change_expected", "exit_code", "degradations", "agent_id"}
_FIELDS |= {"approval", "mcp_server", "mcp_tool"}
_HOOK_FIELDS = {"hook", "event", "outcome", "reason", "seconds", "error"}
_FAULTS = ("failed", "denied", "refused", "interrupted", "stale")


def resource() -> Resource:
    """What sends the spans. OTEL_SERVICE_NAME and OTEL_RESOURCE_ATTRIBUTES have the last word."""
    ours = Resource.create({"service.name": "hook-bridge", "host.name": socket.gethostname()})
    return ours.merge(OTELResourceDetector().detect())


def span_of(
    record: Session | Step, session: Session | None, parent: Step | None, source: Resource
) -> ReadableSpan:
    """A record's span. No tracer makes it, since a tracer may drop what we count as sent."""
    context, above, links, events = _context(record), None, [], []
    if isinstance(record, Step):
        above = _ids(record.session, record.session[:16])
        if parent and parent.session == record.session:
            above = _context(parent)
        elif parent:  # an agent that runs under `work run` has a trace of its own
            links = [Link(_context(parent))]
        events = [Event("hook", _attributes(e), _ns(record.started)) for e in _answers(record)]
    conventional = _conventional(record, session)
    is_call = "gen_ai.tool.name" in conventional
    return ReadableSpan(
        f"execute_tool {record.name}".rstrip() if is_call else record.name or "unnamed",
        context,
        above,
        source,
        _attributes(record.model_dump(include=_FIELDS)) | conventional,
        events,
        links,
        status=_status(record),
        start_time=_ns(record.started),
        end_time=_ns(max(record.started, record.ended or 0)),
        instrumentation_scope=_SCOPE,
    )


def _conventional(record: Session | Step, session: Session | None) -> dict[str, Any]:
    """The attributes of OpenTelemetry's conventions. A call's arguments and result stay out."""
    found: dict[str, Any] = {}
    if session and session.harness and session.name:
        found["gen_ai.conversation.id"] = session.name
    if isinstance(record, Step) and record.kind not in ("work", "event"):
        found["gen_ai.operation.name"] = "execute_tool"
        found["gen_ai.tool.name"] = record.name
        found["gen_ai.tool.type"] = "extension" if record.kind == "mcp" else "function"
    if record.status in _FAULTS:
        found["error.type"] = record.status
    return found


def _answers(step: Step) -> Iterator[dict[str, Any]]:
    for each in step.hooks:
        yield each.model_dump(include=_HOOK_FIELDS) | {
            "rules": [rule.id for rule in each.rules if not rule.observed],
            "observed_rules": [rule.id for rule in each.rules if rule.observed],
        }


def _context(record: Session | Step) -> SpanContext:
    if isinstance(record, Step):
        return _ids(record.session, record.id)
    return _ids(record.id, record.id[:16])


def _ids(trace: str, span: str) -> SpanContext:
    sampled = TraceFlags(TraceFlags.SAMPLED)
    return SpanContext(_number(trace, 16), _number(span, 8), is_remote=False, trace_flags=sampled)


def _number(identity: str, size: int) -> int:
    """A span's id as a number. An id of another form is hashed, so it cannot stall the export."""
    if not re.fullmatch(f"(?!0+$)[0-9a-f]{{{2 * size}}}", identity):
        identity = blake2b(identity.encode(), digest_size=size).hexdigest()
    return int(identity, 16)


def _attributes(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        f"hook_bridge.{key}": each for key, each in fields.items() if each not in (None, "", [])
    }


def _status(record: Session | Step) -> Status:
    if record.status not in _FAULTS:
        return Status(StatusCode.OK if record.status == "complete" else StatusCode.UNSET)
    hooks = record.hooks if isinstance(record, Step) else []
    reasons = [each.reason or each.error for each in hooks if each.outcome == "deny"]
    why = record.error or "; ".join(filter(None, reasons))
    return Status(StatusCode.ERROR, f"{record.status}: {why}" if why else record.status)


def _ns(seconds: float) -> int:
    return round(seconds * 1e6) * 1000

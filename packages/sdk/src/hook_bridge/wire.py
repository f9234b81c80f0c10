"""Converts JSON to models and back, and checks incoming JSON against the Contract."""

import json
from collections.abc import Mapping
from typing import Any, TypeGuard, TypeVar

from pydantic import BaseModel, ValidationError

from hook_bridge._bases import ShellBase, ToolBase, VerdictBase
from hook_bridge._generated.events import EVENTS, TOOLS, VERDICTS
from hook_bridge._generated.models import Context, Modify, Tool, Verdict
from hook_bridge._generated.version import CONTRACT_VERSION
from hook_bridge.errors import BoundaryError
from hook_bridge.shell_analysis import dialect_of
from hook_bridge.shell_analysis.command import Command
from hook_bridge.versions import require_contract

MAX_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 128

M = TypeVar("M", bound=BaseModel)


def parse(data: bytes | bytearray, what: str) -> dict[str, Any]:
    """Read one JSON object. Error messages call the object `what`."""
    if len(data) > MAX_BYTES:
        raise BoundaryError(f"{what} is larger than the limit of {MAX_BYTES >> 20} MB")
    if not data or data.isspace():
        raise BoundaryError(f"{what} is empty")
    too_deep = f"{what} is nested deeper than the limit of {MAX_DEPTH} levels"
    try:
        # pydantic's own parser refuses a lone surrogate. Cursor can send two BOMs.
        value = json.loads(data.decode(errors="surrogatepass").lstrip("\ufeff"))
    except RecursionError:
        raise BoundaryError(too_deep) from None
    except ValueError as error:
        raise BoundaryError(f"{what} is not valid JSON: {error}") from None
    if not isinstance(value, dict):
        raise BoundaryError(f"{what} is not a JSON object")
    if _deeper_than_limit(value):
        raise BoundaryError(too_deep)
    return value


def _deeper_than_limit(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        level = [
            item
            for holder in level
            for item in (holder.values() if isinstance(holder, dict) else holder)
            if isinstance(item, (dict, list))
        ]
        if not level:
            return False
    return True


def validate(model: type[M], fields: object, what: str) -> M:
    """Build `model`, or raise a BoundaryError that names the first bad field."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(str(part) for part in first["loc"])
        problem = "must not be blank" if first["type"] == "string_pattern_mismatch" else None
        subject = f"{what}: `{place}`" if place else what
        raise BoundaryError(f"{subject}: {problem or first['msg'].lower()}") from None


def decode_context(message: object) -> Context:
    """Make a Context from its parsed JSON, or raise BoundaryError."""
    if not isinstance(message, Mapping):
        raise BoundaryError("the Context is not a JSON object")
    require_contract(message.get("contract_version") or CONTRACT_VERSION, "The Context")
    event = EVENTS.get(str(message.get("event")))
    if event is None:
        known = ", ".join(EVENTS)
        raise BoundaryError(f"the Context's `event` is {message.get('event')!r:.60}: use {known}")
    tool = message.get("tool")
    if isinstance(tool, dict) and isinstance(tool.get("kind"), str) and tool["kind"] not in TOOLS:
        other = {"kind": "other", "name": tool.get("name") or tool["kind"], "arguments": tool}
        message = {**message, "tool": other}
    return validate(event.context, message, f"the {event.name} Context")


def decode_verdict(message: Mapping[str, Any]) -> Verdict:
    """Make a Verdict from its parsed JSON, or raise BoundaryError."""
    require_contract(message.get("contract_version") or CONTRACT_VERSION, "The Verdict")
    model = VERDICTS.get(str(message.get("outcome")))
    if model is None:
        known = ", ".join(VERDICTS)
        found = message.get("outcome")
        raise BoundaryError(f"the Verdict's `outcome` is {found!r:.60}: use {known}")
    return validate(model, message, "the Verdict")


def _is_verdict(value: object) -> TypeGuard[Verdict]:
    return isinstance(value, VerdictBase)


def check_verdict(verdict: object, ctx: Context) -> Verdict:
    """Return `verdict`, or raise BoundaryError if it is not a valid answer to this Context."""
    outcomes = EVENTS[ctx.event].outcomes
    if not _is_verdict(verdict) or verdict.outcome not in outcomes:
        found = f"{verdict.outcome}()" if _is_verdict(verdict) else f"{verdict!r:.80}"
        wanted = ", ".join(f"{outcome}()" for outcome in outcomes)
        raise BoundaryError(f"{found} is no answer to {ctx.event}, which takes {wanted}")
    if isinstance(verdict, Modify) and ctx.event == "tool.before":
        before, after = ctx.tool.kind, verdict.tool.kind
        if before != after:
            raise BoundaryError(f"modify() cannot turn a {before} call into a {after} call")
    return verdict


def dump(model: Context | Tool | Verdict) -> dict[str, Any]:
    """A model's stored fields as JSON values, without those that are None or go without saying."""
    fields = model.model_dump(exclude_none=True)
    tool = model.__dict__.get("tool", model)
    if isinstance(tool, ShellBase) and tool.dialect == dialect_of(tool.name):
        del (fields if tool is model else fields["tool"])["dialect"]  # no harness has such a field
    return fields


def encode_verdict(verdict: Verdict) -> dict[str, Any]:
    """A Verdict as JSON values. Raises BoundaryError for anything else."""
    if not _is_verdict(verdict):
        raise BoundaryError(f"{verdict!r:.80} is not a Verdict")
    return dump(verdict)


def encode_context(ctx: Context) -> dict[str, Any]:
    """A Context as JSON values for a hook in another language, with version and derived fields."""
    message: dict[str, Any] = dump(ctx) | {"contract_version": CONTRACT_VERSION}
    tool = getattr(ctx, "tool", None)
    if isinstance(tool, ToolBase):
        message["tool"] |= {name: _plain(getattr(tool, name)) for name in tool.derived}
    return message


def _plain(value: Any) -> Any:
    """Turn named tuples into dicts, and other tuples into lists."""
    if hasattr(value, "_fields"):
        fields = value._asdict() | ({"names": value.names} if isinstance(value, Command) else {})
        return {name: _plain(item) for name, item in fields.items()}
    return [_plain(item) for item in value] if isinstance(value, (list, tuple)) else value

"""Makes the payloads that a native script's own harness would have sent for one firing."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import hook_bridge as sdk
from hook_bridge import FileChange, Tool, wire
from hook_bridge_runner.event import matchers
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.adapter import Adapter, Inexpressible, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping


class Shown(NamedTuple):
    """One payload that a script is shown."""

    payload: Json
    is_exact: bool
    """Whether the payload says all that the call does."""


def for_script(
    adapter: Adapter, event: NativeEvent, matcher: str | None, firing: Firing
) -> list[Shown]:
    """One payload for each run of the script, and none if the script's matcher does not match."""
    context: Json = {"call_id": ""} | wire.dump(firing.ctx)
    context["failed"] = firing.event.calls_it_failed(firing.ctx.native)
    if event.event != firing.ctx.event or not event.reports(context):
        return []
    names = matchers.names_of(firing)

    def wanted(tool: Tool | None, names: list[str] | None) -> Shown | None:
        """The payload for `tool`, if the matcher matches. A `tool` of None means the whole call."""
        shown = _show(adapter, event, context | ({"tool": wire.dump(tool)} if tool else {}), firing)
        shown = shown._replace(payload=_with_own_result(event, shown.payload, context))
        return shown if _matches(adapter, event, matcher, shown.payload, names) else None

    tool = getattr(firing.ctx, "tool", None)
    writers = adapter.tools_for("file_write", event.dialect)
    patcher = next((each for each in writers if each.fields[0].generic == "changes"), None)
    if not isinstance(tool, sdk.FileWriteTool) or writers == [patcher]:
        return [found for each in (None, *firing.other_tools) if (found := wanted(each, names))]

    # A whole patch matches the names of both writes and edits, but each of its files is only one.
    patch_name = patcher.name_for({}, event.dialect) if patcher else ""
    own_name = [name for name in (names or [])[:1] if name != patch_name]
    files = [forms for change in tool.changes for forms in _forms_of_change(change)]
    firsts = (
        next(filter(None, (wanted(each, own_name) for each in forms)), None) for forms in files
    )
    by_file = list(filter(None, firsts))
    # The whole patch is shown if the matcher names the patch tool, and would otherwise miss a file.
    if patcher and len(by_file) < len(files) and _is_only_name_of(patcher, patch_name, writers):
        payload = adapter.encode(event, context, (patch_name, patcher.encode(context["tool"])))
        if matchers.matches_natively(adapter, matcher, patch_name):
            return [Shown(adapter.script_defaults | payload, is_exact=True)]
    return by_file


def _is_only_name_of(tool: ToolMapping, name: str, tools: list[ToolMapping]) -> bool:
    return all(each is tool or name not in each.names for each in tools)


def _forms_of_change(change: FileChange) -> Iterator[list[Tool]]:
    """For each file that `change` touches, the calls that can stand for the change.

    A deleted file, or a move's target, can be shown as a write or as an edit, whichever matches.
    """
    old, new = ("".join(getattr(edit, side) for edit in change.edits) for side in ("old", "new"))
    if change.action == "write":
        yield [sdk.file_write(change.path, change.content or "")]
    elif change.action == "edit":
        yield [sdk.file_write(change.path, new, old=old)]
    else:
        yield [sdk.file_write(change.path), sdk.file_write(change.path, old="")]
    if change.move_to:
        yield [sdk.file_write(change.move_to, new), sdk.file_write(change.move_to, new, old=old)]


def _show(adapter: Adapter, event: NativeEvent, context: Json, firing: Firing) -> Shown:
    with suppress(Inexpressible):
        return Shown(adapter.script_defaults | adapter.encode(event, context), is_exact=True)
    call = _nearest(adapter, event, context["tool"])
    as_it_came = context["tool"]["name"], links.get(firing.ctx.native, firing.event.tool_input)
    payload = adapter.encode(event, context, call or as_it_came)
    return Shown(
        adapter.script_defaults | payload, is_exact=not call or "server" in context["tool"]
    )


def _with_own_result(event: NativeEvent, payload: Json, context: Json) -> Json:
    """Give the tool's result the shape that the script's harness has for that tool."""
    form = event.replacement.form
    if not form.is_result or (result := form.make(payload, context.get("output", ""))) is None:
        return payload
    path = next(each.native[0] for each in event.fields if each.generic == "output")
    return links.put_all(payload, {path: result})


def _nearest(adapter: Adapter, event: NativeEvent, tool: Json) -> tuple[str, Any] | None:
    """The harness's first tool of this kind, with as much of the call as that tool can hold."""
    if not (mappings := adapter.tools_for(tool["kind"], event.dialect)) or tool.get("server") == "":
        return None
    if (new := links.get(tool, "changes.0.edits.0.new")) is not None:
        tool = links.put(tool, "changes.0.content", new)
    return mappings[0].name_for(tool, event.dialect), mappings[0].encode(tool)


def _matches(
    adapter: Adapter,
    event: NativeEvent,
    matcher: str | None,
    payload: Json,
    names: list[str] | None,
) -> bool:
    """Whether `matcher` matches by the rules of the script's harness, or matches one of `names`."""
    if event.scripts.subject:
        return matchers.is_found_in(matcher, str(links.get(payload, event.scripts.subject)))
    if names is None or event.scripts.ignores_matcher:
        return True
    paths = (each.native[0] for each in event.fields if each.generic == event.matched)
    path = event.tool_name or next(paths, None)
    if path is None or (own := links.get(payload, path)) is None:
        return matchers.matches(matcher, names)
    others = {*matchers.tool_names(adapter, own), *names}
    if matcher and matchers.plain_names(matcher):  # a list may name the tool in any dialect
        spellings = (each.dialects.values() for each in adapter.tools)
        others.update(*(each for each in spellings if own in each))
    others.discard(own)
    return matchers.matches_natively(adapter, matcher, own) or matchers.matches(matcher, others)

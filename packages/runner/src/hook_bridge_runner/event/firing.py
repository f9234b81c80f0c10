"""One event from one harness, both as it arrived and as hooks see it."""

import os
from dataclasses import replace
from typing import NamedTuple, Self

from hook_bridge import Context, Tool, ToolBeforeContext, wire
from hook_bridge._paths import tilde_may_be_a_name
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.tool_mapping import says_the_same


class Firing(NamedTuple):
    adapter: Adapter
    event: NativeEvent
    ctx: Context
    other_tools: tuple[Tool, ...] = ()
    """The further parts of a call, such as a second URL, where a Tool can hold only one."""

    @classmethod
    def read(cls, adapter: Adapter, event: NativeEvent, payload: Json, project: str) -> Self:
        message: Json = adapter.decode(event, payload) | {"project_dir": project, "native": payload}
        message.setdefault("session_id", "")
        message["cwd"] = message.get("cwd") or os.getcwd()
        if event.event == "tool.before" and not event.indirect and "tool" in message:
            tool_input = links.get(payload, event.tool_input)
            message["output_replaceable"] = adapter.when_replaceable(message["tool"], tool_input)
        parts = (each for part in _one_by_one(adapter, message) for each in _readings(part))
        first, *rest = map(wire.decode_context, parts)
        return cls(adapter, event, first, tuple(vars(each)["tool"] for each in rest))

    @property
    def contexts(self) -> list[Context]:
        """The Contexts that hooks must judge: on a gate, one for each part of the call."""
        others = self.other_tools if self.event.gate else ()
        return [self.ctx, *(self.ctx.model_copy(update={"tool": tool}) for tool in others)]

    def implied(self) -> list[Self]:
        """A `tool.before` for each call that the harness will make without an event of its own."""
        if not self.event.implied_calls or not (tools := self.event.implied_calls(self.ctx.native)):
            return []
        event = replace(self.adapter.installed("tool.before")[0], indirect=True)
        context = wire.dump(self.ctx) | {"call_id": ""}
        payloads = (self.adapter.encode(event, context | {"tool": each}) for each in tools)
        return [self.read(self.adapter, event, each, self.ctx.project_dir) for each in payloads]

    def rewritten(self, ctx: ToolBeforeContext, tool: Tool) -> ToolBeforeContext:
        """`ctx` with another call. `native` is rewritten too, since some hooks read that field."""
        native = self.adapter.rewrite(self.event, ctx.native, wire.dump(tool))
        return ctx.model_copy(update={"tool": tool, "native": native})

    def can_become(self, tool: Tool) -> bool:
        """Whether the native tool, given other input, would make exactly this call."""
        if self.other_tools:
            return False
        wanted = wire.dump(tool)
        payload = self.adapter.rewrite(self.event, self.ctx.native, wanted)
        made = self.read(self.adapter, self.event, payload, self.ctx.project_dir).ctx
        return isinstance(made, ToolBeforeContext) and says_the_same(wire.dump(made.tool), wanted)


def _one_by_one(adapter: Adapter, message: Json) -> list[Json]:
    tool = message.get("tool") or {}
    for mapping in adapter.tools:
        if tool.get("name") in mapping.names and isinstance(items := tool.get(mapping.each), list):
            return [message | {"tool": tool | {mapping.each: item}} for item in items or [None]]
    return [message]


def _readings(message: Json) -> list[Json]:
    """Some tools take `~` for the home folder and some for a name, so a gate may judge both."""
    if not isinstance(tool := message.get("tool"), dict):
        return [message]
    literal = _with_tilde_as_a_name(tool, str(message["cwd"]))
    return [message] if literal == tool else [message, message | {"tool": literal}]


def _with_tilde_as_a_name(holder: Json, cwd: str) -> Json:
    changed = dict(holder)
    for key in ("path", "move_to", "cwd"):
        if isinstance(path := holder.get(key), str) and tilde_may_be_a_name(path, cwd):
            changed[key] = f"./{path}"
    if isinstance(changes := holder.get("changes"), list):
        changed["changes"] = [_with_tilde_as_a_name(each, cwd) for each in changes]
    return changed

"""Runs a native script, written for one harness, on the event of another."""

import json
import os
import pickle
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import hook_bridge as sdk
from hook_bridge import Context, FileChange, Tool, wire
from hook_bridge_runner import links, matchers, programs, templates
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import Adapter, Inexpressible, NativeEvent
from hook_bridge_runner.arguments import Arguments
from hook_bridge_runner.declared import Answer, DeclaredHook
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.firing import Firing
from hook_bridge_runner.links import Json

_NO_REASON = "A hook said so, and gave no reason."


class Script(NamedTuple):
    """Which harness and event a script is written for, and when it wants to run."""

    protocol: str
    event: str
    matcher: str | None = None

    def hooks(self, hook: DeclaredHook, firing: Firing) -> list[DeclaredHook]:
        """`hook`, once for each payload that the script's own harness would have sent it."""
        adapter = ADAPTERS[self.protocol]
        event, context = adapter.events[self.event], wire.dump(firing.ctx)
        if not event.reports(context):
            return []
        names = matchers.names_of(firing)
        payloads = []
        for forms in _forms(adapter, firing):
            for tool in forms:
                payload = adapter.script_defaults | _encode(adapter, event, context, tool, firing)
                name = str(links.get(payload, event.tool_name or "-"))
                own = matchers.tool_names(adapter, name) if event.tool_name else []
                # One file of a patch is a write or an edit, though the patch answers to both.
                if names is None or matchers.matches(
                    self.matcher, own + (names[:1] if tool else names)
                ):
                    payloads.append(payload)
                    break
        timeout = hook.timeout or event.unset_limit
        calls = (ScriptCall(self, hook, each, len(payloads) == 1) for each in payloads)
        return [hook._replace(timeout=timeout, task=call.ask) for call in calls]


def declared(arguments: Arguments, root: str, firing: Firing) -> list[DeclaredHook]:
    """The runs of the native scripts that the command line names."""
    protocol, _, event = str(arguments.script).partition(":")
    script = Script(protocol, event, arguments.matcher)
    hooks = []
    for command in arguments.hooks:
        if arguments.user and command.startswith("./"):
            command = f"{shlex.quote(root)}/{command}"
        on_error, folder = arguments.on_error or "defer", firing.ctx.project_dir
        folder = folder if arguments.user else root or folder
        hooks += script.hooks(DeclaredHook(command, arguments.timeout, on_error, folder), firing)
    return hooks


def _forms(adapter: Adapter, firing: Firing) -> Iterator[list[Tool | None]]:
    """For each run of the script, the calls that it could be shown. None is the call itself."""
    tool = getattr(firing.ctx, "tool", None)
    takes_many = any(link.generic == "changes" for each in adapter.tools for link in each.fields)
    if not isinstance(tool, sdk.FileWriteTool) or takes_many:
        yield [None]
        for other in firing.other_tools:
            yield [other]
        return
    for change in tool.changes:
        yield from _forms_of_change(change)


def _forms_of_change(change: FileChange) -> Iterator[list[Tool | None]]:
    """A write or an edit of one file. A delete, or a move's target, is whichever is wanted."""
    old, new = ("".join(getattr(edit, side) for edit in change.edits) for side in ("old", "new"))
    if change.action == "write":
        yield [sdk.file_write(change.path, change.content or "")]
    elif change.action == "edit":
        yield [sdk.file_write(change.path, new, old=old)]
    else:
        yield [sdk.file_write(change.path), sdk.file_write(change.path, old="")]
    if change.move_to:
        yield [sdk.file_write(change.move_to, new), sdk.file_write(change.move_to, new, old=old)]


def _encode(
    adapter: Adapter, event: NativeEvent, context: Json, tool: Tool | None, firing: Firing
) -> Json:
    context = {"call_id": ""} | context | ({"tool": wire.dump(tool)} if tool else {})
    try:
        return adapter.encode(event, context)
    except Inexpressible:  # so show the call as it came
        arguments = links.get(firing.ctx.native, firing.event.tool_input)
        as_it_came = {"kind": "other", "name": context["tool"]["name"], "arguments": arguments}
        return adapter.encode(event, context | {"tool": as_it_came})


class ScriptCall(NamedTuple):
    script: Script
    hook: DeclaredHook
    payload: Json
    alone: bool
    """Whether the payload is the whole call, and not one file of a patch."""

    def ask(self, packed_context: bytes) -> Answer:
        """Inside a worker: run the script, and read its answer as its own harness would."""
        ctx: Context = pickle.loads(packed_context)
        adapter = ADAPTERS[self.script.protocol]
        event = adapter.events[self.script.event]
        variables = {name: getattr(ctx, key) for name, key in adapter.script_variables.items()}
        code, stdout, stderr = programs.run(
            self.hook.command, self.payload, self.hook.folder, os.environ | variables
        )
        sys.stderr.write(stderr)
        reply = None
        with suppress(ValueError, RecursionError):
            reply = json.loads(stdout)
        reply = reply if isinstance(reply, dict) else None

        found = adapter.decode_reply(event, self.payload, reply)
        lowest, highest = event.scripts.exit_codes
        if event.scripts.blocked and lowest <= code <= highest:
            found = [each for each in found if each["outcome"] == event.scripts.blocked]
            text = stderr.strip() or _NO_REASON
            found = found or [{"outcome": event.scripts.blocked, "reason": text, "text": text}]
        elif code and not (found and self.hook.on_error == "defer"):
            raise programs.failure(code, stderr)
        elif reply is None and event.scripts.plain_text and stdout.strip():
            found = [{"outcome": "add_context", "text": stdout.strip()}]
        notice = templates.match(adapter.notice, reply) if adapter.notice else None
        verdicts = [self._checked(each, ctx) for each in found]
        return Answer(verdicts, str(notice["text"]) if notice else "")

    def _checked(self, verdict: Json, ctx: Context) -> Json:
        whole = self.alone and len(getattr(getattr(ctx, "tool", None), "changes", "1")) == 1
        if verdict["outcome"] == "modify" and not whole:
            return wire.dump(sdk.deny("A hook wants to change this. Patch one file at a time."))
        if verdict["outcome"] == "allow" and not whole:  # it may not have seen every file
            return wire.dump(sdk.defer())
        verdict = {"reason": verdict.get("text", _NO_REASON)} | verdict
        try:
            return wire.dump(wire.check_verdict(wire.read_verdict(verdict), ctx))
        except sdk.BoundaryError as error:
            if verdict["outcome"] in ("deny", "ask", "modify"):
                return wire.dump(sdk.deny(f"A hook objected, in a way that failed: {error}"))
            raise HookFailure(f"gave no valid answer: {error}") from None

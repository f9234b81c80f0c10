"""The one engine behind every generated adapter.

An adapter translates between a harness's JSON and the Contract's, in both directions. This module
needs neither the SDK nor pydantic, so that a broken install can still answer with a deny.
"""

import os
import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import guessed_tools, links, templates
from hook_bridge_runner.harnesses.links import Json, Link
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.shells import ANY_SHELL, on_its_system, with_dialects
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping, decode_other, says_the_same


class Inexpressible(Exception):
    """The harness has no form for this event or tool call."""


class Guest(NamedTuple):
    """Says that a harness also runs another's settings. `contract/mapping.schema.json` has more."""

    of: tuple[str, ...]
    file: str
    """The file that holds the guest's own entries, in a project."""
    user_file: str
    host_files: dict[str, tuple[str, str]]
    """The same two files of each host."""
    sign: Callable[[Json], bool]
    commands: Callable[[str, str], list[str]]
    script_files: Callable[[str], list[str]] | None = None
    time_field: str = ""


@dataclass(frozen=True)
class ScriptAnswers:
    """`contract/mapping.schema.json` describes the fields."""

    blocked: str | None = None
    exit_codes: tuple[int, int] = (2, 2)
    plain_text: bool = False
    also: dict[str, list[Json]] = field(default_factory=dict)
    beyond: tuple[Json, ...] = ()
    subject: str | None = None
    ignores_matcher: bool = False


@dataclass(frozen=True)
class NativeEvent:
    """`contract/mapping.schema.json` describes the fields, with the harness's defaults."""

    name: str
    event: str
    gate: bool
    limit: float
    unset_limit: float
    installed: bool = True
    indirect: bool = False
    named: bool = True
    denies_by_exit: bool = False
    reports_denied: bool = False
    most_continuations: int | None = None
    headless: bool = True
    dialect: str = ""
    note: str = ""
    unreached: str = ""
    matched: str | None = None
    tool_name: str | None = None
    tool_input: str = ""
    fields: tuple[Link, ...] = ()
    constants: Json = field(default_factory=dict)
    skip: Callable[[Json], bool] | None = None
    unreadable: Callable[[Json], Refusal | None] | None = None
    implied_calls: Callable[[Json], list[Json]] | None = None
    exit_code: Callable[[Json], int | None] | None = None
    replies: dict[str, Json] = field(default_factory=dict)
    reason_shown: int | None = None
    halt: Json | None = None
    lacks: dict[str, str] = field(default_factory=dict)
    lacks_after_failure: dict[str, str] = field(default_factory=dict)
    replacement: Replacement = field(default_factory=Replacement)
    cuts_unmarked: dict[str, int] = field(default_factory=dict)
    """Generated from `caps`. By outcome: the bytes of text past which it is cut with no mark."""
    scripts: ScriptAnswers = field(default_factory=ScriptAnswers)
    degrades_to: dict[str, str] = field(default_factory=dict)
    """Generated from each verdict's `x-verdict`. A verdict that is not here degrades to defer."""

    def fallback(self, outcome: str) -> str:
        """The verdict that `outcome` becomes if the harness cannot honour it on this event."""
        return self.degrades_to.get(outcome, "defer")

    def reports(self, context: Json) -> bool:
        """Whether the harness uses this event for `context`. A failed call may have its own."""
        constants = (each for each in self.constants.items() if each[0] != "tool.name")
        return all(links.get(context, path) == value for path, value in constants)

    def calls_it_failed(self, payload: Json) -> bool:
        """Whether the harness itself counts the call as failed. Few count an exit code."""
        own = (each for each in self.fields if each.generic == "failed")
        return bool(links.decode(own, payload, self.constants).get("failed"))

    def shows_reason(self, reason: str, tool_name: str = "") -> bool:
        """Whether the harness shows the person all of this reason for a deny."""
        if self.reason_shown is None:
            return True
        return "\n" not in reason and len(tool_name) + len(reason) <= self.reason_shown

    def can_replace(self, payload: Json, text: str) -> bool:
        """Whether the harness would give the model `text` in place of this call's output."""
        is_taken = "replace_output" in self.replies
        return is_taken and self.replacement.form.make(payload, text) is not None

    def reply_forms(self) -> list[tuple[str, Json]]:
        """List the reply templates that the harness acts on, each with its outcome."""
        others = [(key, each) for key, forms in self.scripts.also.items() for each in forms]
        return [*self.replies.items(), *others]


@dataclass(frozen=True)
class Adapter:
    """`contract/mapping.schema.json` describes the fields."""

    id: str
    title: str
    checked_version: str
    event_field: tuple[str, ...]
    tools: tuple[ToolMapping, ...]
    events: dict[str, NativeEvent]
    blind_refusal: Json
    run: bool = True
    guest: Guest | None = None
    absent: dict[str, str] = field(default_factory=dict)
    other_events: tuple[str, ...] = ()
    unwatched_tools: dict[str, str] = field(default_factory=dict)
    via_shell: dict[str, str] = field(default_factory=dict)
    windows_shells: tuple[str, ...] = ANY_SHELL
    output_replaceable: dict[str, str] = field(default_factory=dict)
    unreported_inputs: tuple[Json, ...] = ()
    script_defaults: Json = field(default_factory=dict)
    script_variables: dict[str, str] = field(default_factory=dict)
    script_paths: dict[str, str] = field(default_factory=dict)
    script_shell: str | None = None
    script_fails_closed: Json = field(default_factory=lambda: {"onFailure": "block"})
    script_idle: tuple[Json, ...] = ()
    script_text_is_notice: bool = False
    script_may_use_stderr: bool = False
    regex_matchers: bool = False
    """Copied from the harness's `config.json`."""
    matcher_test: Callable[[str, str], bool] | None = None
    whole_matchers: bool = False
    hooks_wander: bool = False
    echoes_continuation: bool = True
    quoted_variables: tuple[str, ...] = ()
    project_variable: str | None = None
    project_field: str | None = None
    user_only: bool = False
    """Whether it runs only the user's hooks, and no project's."""
    silence: Json | None = None
    notice: Json | None = None

    def event_name(self, payload: Json) -> str | None:
        name = links.get(payload, links.first_path(payload, self.event_field))
        return name if isinstance(name, str) and name else None

    def start_folder(self, payload: Json) -> str:
        """The folder in which the harness was started, or the root of that project."""
        stated = self.project_field and links.get(payload, self.project_field)
        if stated and isinstance(stated, str):
            return stated
        return os.environ.get(self.project_variable or "") or os.getcwd()

    def installed(self, event: str) -> list[NativeEvent]:
        """The native events that get our entry for a Contract event, the usual one first."""
        return [each for each in self.events.values() if each.event == event and each.installed]

    def event_for(self, context: Json) -> NativeEvent:
        """The native event by which the harness would report `context`."""
        if not (events := self.installed(context["event"])):
            raise Inexpressible(f"{self.title} has no {context['event']} event")
        return next((each for each in events if each.reports(context)), events[0])

    def when_replaceable(self, tool: Json, tool_input: Any) -> str:
        """When the output of a call can be replaced, in the Contract's word."""
        if any(templates.match(each, tool_input) is not None for each in self.unreported_inputs):
            return "never"
        when = self.output_replaceable
        return when.get(tool["name"]) or when.get(tool["kind"]) or when.get("*", "never")

    def decode(self, event: NativeEvent, payload: Json) -> Json:
        """Translate a native payload to a Context."""
        context = links.put_all({"event": event.event, "harness": self.id}, event.constants)
        if event.tool_name and (name := links.get(payload, event.tool_name)) is not None:
            context["tool"] = self.decode_tool(str(name), links.get(payload, event.tool_input))
        if event.exit_code and links.get(context, "tool.kind") == "shell":
            context = links.put(context, "exit_code", event.exit_code(payload))
        context = on_its_system(links.decode(event.fields, payload, context), event.fields, payload)
        return with_dialects(context, self.windows_shells)

    def encode(
        self, event: NativeEvent, context: Json, call: tuple[str, Any] | None = None
    ) -> Json:
        """Translate a Context to a native payload. `call` gives the tool's name and input."""
        payload: Json = {self.event_field[0]: event.name} if event.named else {}
        payload = links.encode(event.fields, context, payload)
        if event.tool_name:
            name, tool_input = call or self.encode_tool(context["tool"], event.dialect)
            payload = links.put_all(payload, {event.tool_name: name, event.tool_input: tool_input})
        return payload

    def decode_tool(self, name: str, tool_input: Any) -> Json:
        tools = (mapping.decode(name, tool_input) for mapping in self.tools)
        if known := next(filter(None, tools), None):
            return known
        guessed = guessed_tools.guess(name, tool_input)
        return (guessed and guessed.decode(name, tool_input)) or decode_other(name, tool_input)

    def tools_for(self, kind: str, dialect: str) -> list[ToolMapping]:
        """The native tools of one kind that the events of a dialect report."""
        return [
            each
            for each in self.tools
            if each.kind == kind and (not each.dialects or dialect in each.dialects)
        ]

    def encode_tool(self, tool: Json, dialect: str = "") -> tuple[str, Any]:
        """The name and input of a native tool that makes this call."""
        if tool["kind"] == "other":
            return tool["name"], tool.get("arguments", {})
        if form := self.via_shell.get(tool["kind"]):
            words = {key: shlex.quote(str(value)) for key, value in tool.items()}
            return self.encode_tool({"kind": "shell", "command": form.format(**words)}, dialect)
        mappings = self.tools_for(tool["kind"], dialect)
        for mapping in sorted(mappings, key=lambda each: tool.get("name") not in each.names):
            name, tool_input = mapping.name_for(tool, dialect), mapping.encode(tool)
            if mapping.needs and links.get(tool_input, mapping.needs) is None:
                continue
            made = self.decode_tool(name, tool_input)
            # Some harnesses do not report a call's folder or server, so those need not match.
            unsaid = {key: "" for key in ("cwd", "server") if not made.get(key)}
            if says_the_same(made, tool | unsaid):
                return name, tool_input
        raise Inexpressible(f"{self.title} has no tool for such a {tool['kind']} call")

    def rewrite(self, event: NativeEvent, payload: Json, tool: Json) -> Json:
        """Change the tool input in `payload` to `tool`, as far as the native tool allows."""
        if not event.tool_name:
            return payload
        name = str(links.get(payload, event.tool_name))
        before = links.get(payload, event.tool_input)
        mapping = next((each for each in self.tools if each.decode(name, before)), None)
        mapping = mapping or guessed_tools.guess(name, before)
        after = mapping.encode(tool, before) if mapping else tool.get("arguments", {})
        return dict(links.put(payload, event.tool_input, after))

    def encode_reply(
        self, event: NativeEvent, payload: Json, verdicts: Iterable[Json], notice: str = ""
    ) -> Json | None:
        """Translate verdicts to one native reply. The event must honour each of them."""
        reply: Json = {}
        for verdict in verdicts:
            if "tool" in verdict:
                rewritten = self.rewrite(event, payload, verdict["tool"])
                verdict = verdict | {"input": links.get(rewritten, event.tool_input)}
            elif verdict["outcome"] == "replace_output":
                made = event.replacement.form.make(payload, verdict["text"])
                verdict = verdict | {"output": made, "reason": made}
            part = templates.fill(event.replies[verdict["outcome"]], verdict)
            reply = templates.merge(reply, part)
        if notice and self.notice:
            reply = templates.merge(reply, templates.fill(self.notice, {"text": notice}))
        return reply or self.silence

    def decode_reply(self, event: NativeEvent, payload: Json, reply: Json | None) -> list[Json]:
        """Translate a native reply to the verdicts that the harness would act on."""
        verdicts: dict[str, Json] = {}
        for outcome, template in event.reply_forms():
            values = templates.match(template, reply)
            if values is None or (not values and set(map(str, template.values())) == {"$reason"}):
                continue
            if "input" in values:
                name = str(links.get(payload, event.tool_name or ""))
                values = {"tool": self.decode_tool(name, values["input"])}
            elif outcome == "replace_output":
                made = values.get("output", values.get("reason", ""))
                values = {"text": event.replacement.form.read(made)}
            verdicts[outcome] = templates.join(verdicts.get(outcome, {"outcome": outcome}), values)
        return list(verdicts.values())

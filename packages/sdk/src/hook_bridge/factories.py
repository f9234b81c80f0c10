"""A function to make each kind of tool and each event's Context, for tests and `modify()`."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from hook_bridge._bases import Model
from hook_bridge._generated import models as m
from hook_bridge.wire import validate

M = TypeVar("M", bound=Model)


class Common(TypedDict, total=False):
    """The fields that any context factory takes. `cwd` defaults to `/project`."""

    session_id: str
    cwd: str
    project_dir: str
    harness: str
    agent_id: str
    agent_type: str
    transcript_path: str
    model: str
    permission_mode: str
    native: dict[str, Any]
    state: dict[str, Any]
    options: dict[str, Any]


def _make(model: type[M], /, **fields: object) -> M:
    return validate(model, fields, model.__name__)


def _context(model: type[M], common: Common, /, **fields: object) -> M:
    return _make(model, **{"session_id": "test", "cwd": "/project", **common, **fields})


def shell(
    command: str, *, cwd: str = "", dialect: Literal["posix", "powershell", "cmd"] = "posix"
) -> m.ShellTool:
    return _make(m.ShellTool, command=command, cwd=cwd, dialect=dialect)


def file_read(path: str) -> m.FileReadTool:
    return _make(m.FileReadTool, path=path)


def file_write(
    path: str,
    content: str = "",
    *,
    old: str | None = None,
    move_to: str | None = None,
    delete: bool = False,
) -> m.FileWriteTool:
    """Make a change to one file. `content` replaces the text `old`, or else the whole file."""
    change: dict[str, object] = {"action": "edit", "path": path, "move_to": move_to}
    if delete:
        change["action"] = "delete"
    elif old is not None:
        change["edits"] = [{"old": old, "new": content}]
    elif move_to is None:
        change |= {"action": "write", "content": content}
    return _make(m.FileWriteTool, changes=[change])


def search(
    pattern: str | None = None, *, path: str | None = None, glob: str | None = None
) -> m.SearchTool:
    return _make(m.SearchTool, pattern=pattern, path=path, glob=glob)


def web_fetch(url: str) -> m.WebFetchTool:
    return _make(m.WebFetchTool, url=url)


def web_search(query: str) -> m.WebSearchTool:
    return _make(m.WebSearchTool, query=query)


def mcp(server: str, tool: str, arguments: Mapping[str, Any] | None = None) -> m.McpTool:
    return _make(m.McpTool, server=server, tool=tool, arguments=arguments or {})


def agent(prompt: str, *, agent_type: str | None = None) -> m.AgentTool:
    return _make(m.AgentTool, prompt=prompt, agent_type=agent_type)


def other(name: str, arguments: Mapping[str, Any] | None = None) -> m.OtherTool:
    return _make(m.OtherTool, name=name, arguments=arguments or {})


def tool_before(
    tool: m.Tool,
    *,
    output_replaceable: Literal["always", "on_success", "never"] = "never",
    **common: Unpack[Common],
) -> m.ToolBeforeContext:
    return _context(m.ToolBeforeContext, common, tool=tool, output_replaceable=output_replaceable)


def permission_request(tool: m.Tool, **common: Unpack[Common]) -> m.PermissionRequestContext:
    return _context(m.PermissionRequestContext, common, tool=tool)


def prompt_submit(prompt: str, **common: Unpack[Common]) -> m.PromptSubmitContext:
    return _context(m.PromptSubmitContext, common, prompt=prompt)


def tool_after(
    tool: m.Tool,
    output: str = "",
    *,
    failed: bool = False,
    exit_code: int | None = None,
    **common: Unpack[Common],
) -> m.ToolAfterContext:
    """A shell call counts as `succeeded` only with `exit_code=0`."""
    fields = {"tool": tool, "output": output, "failed": failed, "exit_code": exit_code}
    return _context(m.ToolAfterContext, common, **fields)


def stop(
    last_message: str | None = None, *, continued: bool = False, **common: Unpack[Common]
) -> m.StopContext:
    return _context(m.StopContext, common, last_message=last_message, continued=continued)


def subagent_stop(
    last_message: str | None = None, *, continued: bool = False, **common: Unpack[Common]
) -> m.SubagentStopContext:
    return _context(m.SubagentStopContext, common, last_message=last_message, continued=continued)


def session_start(source: str = "startup", **common: Unpack[Common]) -> m.SessionStartContext:
    return _context(m.SessionStartContext, common, source=source)


def subagent_start(**common: Unpack[Common]) -> m.SubagentStartContext:
    return _context(m.SubagentStartContext, common)


def session_end(reason: str = "other", **common: Unpack[Common]) -> m.SessionEndContext:
    return _context(m.SessionEndContext, common, reason=reason)


def compact_before(
    trigger: str = "auto", *, instructions: str | None = None, **common: Unpack[Common]
) -> m.CompactBeforeContext:
    return _context(m.CompactBeforeContext, common, trigger=trigger, instructions=instructions)


def compact_after(
    trigger: str = "auto", *, summary: str | None = None, **common: Unpack[Common]
) -> m.CompactAfterContext:
    return _context(m.CompactAfterContext, common, trigger=trigger, summary=summary)


def notification(
    message: str = "", *, topic: str | None = None, **common: Unpack[Common]
) -> m.NotificationContext:
    return _context(m.NotificationContext, common, message=message, topic=topic)

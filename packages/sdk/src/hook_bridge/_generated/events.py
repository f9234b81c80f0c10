# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge._generated import models as m
from hook_bridge.events import Event

EVENTS: dict[str, Event] = {
    "tool.before": Event(
        "tool.before",
        True,
        "PreToolUse",
        m.ToolBeforeContext,
        ("allow", "deny", "ask", "modify", "add_context", "defer"),
        "always",
        30,
    ),
    "permission.request": Event(
        "permission.request",
        True,
        "PermissionRequest",
        m.PermissionRequestContext,
        ("allow", "deny", "defer"),
        "when_recording",
        30,
    ),
    "prompt.submit": Event(
        "prompt.submit",
        True,
        "UserPromptSubmit",
        m.PromptSubmitContext,
        ("deny", "add_context", "defer"),
        "always",
        30,
    ),
    "tool.after": Event(
        "tool.after",
        False,
        "PostToolUse",
        m.ToolAfterContext,
        ("replace_output", "add_context", "defer"),
        "always",
        30,
    ),
    "stop": Event(
        "stop", False, "Stop", m.StopContext, ("keep_going", "defer"), "when_recording", 300
    ),
    "subagent.stop": Event(
        "subagent.stop",
        False,
        "SubagentStop",
        m.SubagentStopContext,
        ("keep_going", "defer"),
        "when_recording",
        300,
    ),
    "session.start": Event(
        "session.start",
        False,
        "SessionStart",
        m.SessionStartContext,
        ("add_context", "defer"),
        "when_recording",
        30,
    ),
    "subagent.start": Event(
        "subagent.start",
        False,
        "SubagentStart",
        m.SubagentStartContext,
        ("add_context", "defer"),
        "with_hooks",
        30,
    ),
    "session.end": Event(
        "session.end", False, "SessionEnd", m.SessionEndContext, ("defer",), "when_recording", 30
    ),
    "compact.before": Event(
        "compact.before", False, "PreCompact", m.CompactBeforeContext, ("defer",), "with_hooks", 30
    ),
    "compact.after": Event(
        "compact.after", False, "PostCompact", m.CompactAfterContext, ("defer",), "with_hooks", 30
    ),
    "notification": Event(
        "notification",
        False,
        "Notification",
        m.NotificationContext,
        ("defer",),
        "when_recording",
        30,
    ),
}
TOOLS: dict[str, type[m.Tool]] = {
    "shell": m.ShellTool,
    "file_read": m.FileReadTool,
    "file_write": m.FileWriteTool,
    "search": m.SearchTool,
    "web_fetch": m.WebFetchTool,
    "web_search": m.WebSearchTool,
    "mcp": m.McpTool,
    "agent": m.AgentTool,
    "other": m.OtherTool,
}
VERDICTS: dict[str, type[m.Verdict]] = {
    "defer": m.Defer,
    "allow": m.Allow,
    "deny": m.Deny,
    "ask": m.Ask,
    "modify": m.Modify,
    "replace_output": m.ReplaceOutput,
    "add_context": m.AddContext,
    "keep_going": m.KeepGoing,
}

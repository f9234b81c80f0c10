"""Write a hook for a coding agent once, in typed Python, and test it with no harness."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hook_bridge._generated.events import EVENTS
    from hook_bridge._generated.models import (
        AddContext,
        AgentTool,
        Allow,
        Ask,
        CompactAfterContext,
        CompactAfterVerdict,
        CompactBeforeContext,
        CompactBeforeVerdict,
        Context,
        Defer,
        Deny,
        FileChange,
        FileReadTool,
        FileWriteTool,
        KeepGoing,
        McpTool,
        Modify,
        NotificationContext,
        NotificationVerdict,
        OtherTool,
        PermissionRequestContext,
        PermissionRequestVerdict,
        PromptSubmitContext,
        PromptSubmitVerdict,
        ReplaceOutput,
        SearchTool,
        SessionEndContext,
        SessionEndVerdict,
        SessionStartContext,
        SessionStartVerdict,
        ShellTool,
        StopContext,
        StopVerdict,
        SubagentStartContext,
        SubagentStartVerdict,
        SubagentStopContext,
        SubagentStopVerdict,
        TextEdit,
        Tool,
        ToolAfterContext,
        ToolAfterVerdict,
        ToolBeforeContext,
        ToolBeforeVerdict,
        Verdict,
        WebFetchTool,
        WebSearchTool,
    )
    from hook_bridge._generated.protected_files import PROTECTED_FILES
    from hook_bridge._generated.shell import Flag, Redirection, Work
    from hook_bridge._generated.verdicts import VERDICT_RULES
    from hook_bridge._generated.version import CONTRACT_VERSION
    from hook_bridge._paths import absolute_path
    from hook_bridge.decorator import hook
    from hook_bridge.errors import BoundaryError
    from hook_bridge.expansion import expand
    from hook_bridge.factories import (
        agent,
        compact_after,
        compact_before,
        file_read,
        file_write,
        mcp,
        notification,
        other,
        permission_request,
        prompt_submit,
        search,
        session_end,
        session_start,
        shell,
        stop,
        subagent_start,
        subagent_stop,
        tool_after,
        tool_before,
        web_fetch,
        web_search,
    )
    from hook_bridge.hooks import Hook
    from hook_bridge.protected import protected_files
    from hook_bridge.shell_analysis.command import Command
    from hook_bridge.standalone import run
    from hook_bridge.verdicts import (
        add_context,
        allow,
        ask,
        defer,
        deny,
        keep_going,
        modify,
        replace_output,
    )
    from hook_bridge.wire import decode_context, encode_verdict
else:
    _SOURCES = """
        _generated.events _generated.models _generated.protected_files _generated.shell
        _generated.verdicts _generated.version _paths decorator errors expansion factories hooks
        protected shell_analysis.command standalone verdicts wire"""

    def __getattr__(name: str) -> object:
        """Import all names when one is first used. Until then, a process is spared pydantic."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        found = {}
        for each in _SOURCES.split():
            found |= vars(import_module(f"{__name__}.{each}"))
        globals().update({each: found[each] for each in __all__})
        return found[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "CONTRACT_VERSION",
    "EVENTS",
    "PROTECTED_FILES",
    "VERDICT_RULES",
    "AddContext",
    "AgentTool",
    "Allow",
    "Ask",
    "BoundaryError",
    "Command",
    "CompactAfterContext",
    "CompactAfterVerdict",
    "CompactBeforeContext",
    "CompactBeforeVerdict",
    "Context",
    "Defer",
    "Deny",
    "FileChange",
    "FileReadTool",
    "FileWriteTool",
    "Flag",
    "Hook",
    "KeepGoing",
    "McpTool",
    "Modify",
    "NotificationContext",
    "NotificationVerdict",
    "OtherTool",
    "PermissionRequestContext",
    "PermissionRequestVerdict",
    "PromptSubmitContext",
    "PromptSubmitVerdict",
    "Redirection",
    "ReplaceOutput",
    "SearchTool",
    "SessionEndContext",
    "SessionEndVerdict",
    "SessionStartContext",
    "SessionStartVerdict",
    "ShellTool",
    "StopContext",
    "StopVerdict",
    "SubagentStartContext",
    "SubagentStartVerdict",
    "SubagentStopContext",
    "SubagentStopVerdict",
    "TextEdit",
    "Tool",
    "ToolAfterContext",
    "ToolAfterVerdict",
    "ToolBeforeContext",
    "ToolBeforeVerdict",
    "Verdict",
    "WebFetchTool",
    "WebSearchTool",
    "Work",
    "absolute_path",
    "add_context",
    "agent",
    "allow",
    "ask",
    "compact_after",
    "compact_before",
    "decode_context",
    "defer",
    "deny",
    "encode_verdict",
    "expand",
    "file_read",
    "file_write",
    "hook",
    "keep_going",
    "mcp",
    "modify",
    "notification",
    "other",
    "permission_request",
    "prompt_submit",
    "protected_files",
    "replace_output",
    "run",
    "search",
    "session_end",
    "session_start",
    "shell",
    "stop",
    "subagent_start",
    "subagent_stop",
    "tool_after",
    "tool_before",
    "web_fetch",
    "web_search",
]

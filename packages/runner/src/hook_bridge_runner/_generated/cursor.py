# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, Guest, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import cursor
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="cursor",
    title="Cursor",
    checked_version="3.x",
    run=False,
    project_variable="CURSOR_PROJECT_DIR",
    other_events=(
        "afterShellExecution",
        "afterMCPExecution",
        "afterFileEdit",
        "afterAgentResponse",
        "afterAgentThought",
        "beforeTabFileRead",
        "afterTabFileEdit",
        "workspaceOpen",
    ),
    script_defaults={"transcript_path": None},
    script_variables={"CURSOR_PROJECT_DIR": "project_dir", "CLAUDE_PROJECT_DIR": "project_dir"},
    script_fails_closed={"failClosed": True},
    script_idle=({"permission": "allow"}, {"continue": True}),
    silence={},
    blind_refusal={"permission": "deny", "user_message": "$reason", "agent_message": "$reason"},
    event_field=("hook_event_name",),
    regex_matchers=True,
    guest=Guest(
        "claude-code",
        ".cursor/hooks.json",
        "~/.cursor/hooks.json",
        sign=cursor.is_from_cursor,
        commands=cursor.commands_in,
    ),
    tools=(
        ToolMapping(
            names=("Shell",),
            kind="shell",
            answers_to=("Bash",),
            fields=(
                Link("command", ("command",)),
                Link("cwd", ("cwd",)),
            ),
        ),
        ToolMapping(
            names=("Read",),
            kind="file_read",
            fields=(Link("path", ("file_path", "path")),),
        ),
        ToolMapping(
            names=("Write",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit"),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path", "path")),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("Delete",),
            kind="file_write",
            answers_to=("Edit", "Write"),
            constants={"changes.0.action": "delete"},
            fields=(Link("changes.0.path", ("file_path", "path")),),
        ),
        ToolMapping(
            names=("Grep",),
            kind="search",
            answers_to=("Glob",),
            fields=(
                Link("pattern", ("pattern",)),
                Link("path", ("file_path", "path")),
                Link("glob", ("glob",)),
            ),
        ),
        ToolMapping(
            names=("Task",),
            kind="agent",
            answers_to=("Agent",),
            fields=(
                Link("prompt", ("prompt",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        ToolMapping(
            names=("MCP:{tool}",),
            kind="mcp",
            constants={"server": ""},
            fields=(Link("arguments", ("",)),),
        ),
    ),
    events={
        "preToolUse": NativeEvent(
            name="preToolUse",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "deny": {
                    "permission": "deny",
                    "user_message": "$reason",
                    "agent_message": "$reason",
                },
                "modify": {"updated_input": "$input"},
            },
            lacks={
                "allow": "it is not known whether it skips the prompt",
                "ask": "it is not enforced",
                "add_context": "it takes no context before a tool",
            },
            note="An MCP call does not name its server, and an edit arrives as a write of the whole file.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("call_id", ("tool_use_id",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                also={
                    "ask": [
                        {"permission": "ask", "user_message": "$reason", "agent_message": "$reason"}
                    ]
                },
            ),
        ),
        "beforeShellExecution": NativeEvent(
            name="beforeShellExecution",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name=None,
            tool_input="tool_input",
            constants={"tool.kind": "shell", "tool.name": "Shell"},
            replies={
                "deny": {
                    "permission": "deny",
                    "user_message": "$reason",
                    "agent_message": "$reason",
                }
            },
            lacks={
                "allow": "it is not known whether it skips the prompt",
                "ask": "it is not enforced",
                "add_context": "it takes no context before a tool",
                "modify": "this event cannot rewrite",
            },
            installed=False,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("tool.command", ("command",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                subject="command",
                also={
                    "ask": [
                        {"permission": "ask", "user_message": "$reason", "agent_message": "$reason"}
                    ]
                },
            ),
        ),
        "beforeReadFile": NativeEvent(
            name="beforeReadFile",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name=None,
            tool_input="tool_input",
            constants={"tool.kind": "file_read", "tool.name": "Read"},
            replies={
                "deny": {
                    "permission": "deny",
                    "user_message": "$reason",
                    "agent_message": "$reason",
                }
            },
            lacks={
                "allow": "it is not known whether it skips the prompt",
                "ask": "it is not enforced",
                "add_context": "it takes no context before a tool",
                "modify": "this event cannot rewrite",
            },
            installed=False,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("tool.path", ("file_path",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
            ),
        ),
        "beforeMCPExecution": NativeEvent(
            name="beforeMCPExecution",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name=None,
            tool_input="tool_input",
            constants={"tool.kind": "mcp", "tool.name": "MCP"},
            replies={
                "deny": {
                    "permission": "deny",
                    "user_message": "$reason",
                    "agent_message": "$reason",
                }
            },
            lacks={
                "allow": "it is not known whether it skips the prompt",
                "ask": "it is not enforced",
                "add_context": "it takes no context before a tool",
                "modify": "this event cannot rewrite",
            },
            installed=False,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("tool.server", ("mcp_server_name",)),
                Link("tool.tool", ("tool_name",)),
                Link("tool.arguments", ("tool_input",), cursor.json_in_text),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                also={
                    "ask": [
                        {"permission": "ask", "user_message": "$reason", "agent_message": "$reason"}
                    ]
                },
            ),
        ),
        "beforeSubmitPrompt": NativeEvent(
            name="beforeSubmitPrompt",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=60,
            replies={"deny": {"continue": False, "user_message": "$reason"}},
            lacks={"add_context": "it takes no context with a prompt"},
            note="It does not fire under `--print`.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("prompt", ("prompt",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
            ),
        ),
        "postToolUse": NativeEvent(
            name="postToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": False},
            replies={"add_context": {"additional_context": "$text"}},
            lacks={"replace_output": "it is not mapped"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("tool_output",)),
            ),
            exit_code=cursor.exit_code,
        ),
        "postToolUseFailure": NativeEvent(
            name="postToolUseFailure",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": True},
            replies={"add_context": {"additional_context": "$text"}},
            lacks={"replace_output": "it is not mapped"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("error_message",)),
            ),
            skip=cursor.is_denied_call,
        ),
        "stop": NativeEvent(
            name="stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=60,
            replies={"keep_going": {"followup_message": "$reason"}},
            note="It does not fire under `--print`.",
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("continued", ("loop_count",), cursor.is_positive),
            ),
            skip=cursor.is_not_completed,
        ),
        "subagentStop": NativeEvent(
            name="subagentStop",
            event="subagent.stop",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=60,
            replies={"keep_going": {"followup_message": "$reason"}},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("continued", ("loop_count",), cursor.is_positive),
                Link("agent_id", ("subagent_id",)),
                Link("agent_type", ("subagent_type",)),
                Link("last_message", ("summary",)),
            ),
            skip=cursor.is_not_completed,
        ),
        "sessionStart": NativeEvent(
            name="sessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=60,
            replies={"add_context": {"additional_context": "$text"}},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
            ),
        ),
        "subagentStart": NativeEvent(
            name="subagentStart",
            event="subagent.start",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=60,
            lacks={"add_context": "it takes no context for a subagent"},
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("subagent_id",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        "sessionEnd": NativeEvent(
            name="sessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=600,
            unset_limit=60,
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("reason", ("reason",)),
            ),
        ),
        "preCompact": NativeEvent(
            name="preCompact",
            event="compact.before",
            gate=False,
            matched="trigger",
            limit=600,
            unset_limit=60,
            fields=(
                Link("session_id", ("conversation_id", "session_id")),
                Link("cwd", ("cwd", "workspace_roots.0")),
                Link("transcript_path", ("transcript_path",)),
                Link("trigger", ("trigger",)),
            ),
        ),
    },
)

# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import kimi_code
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="kimi-code",
    title="Kimi Code",
    checked_version="2.12.0",
    absent={
        "permission.request": "It ignores the reply to its own such event, which is a `notification` here."
    },
    other_events=(
        "PermissionResult",
        "UserPromptQueued",
        "TurnStarted",
        "StopFailure",
        "Interrupt",
        "SessionHeartbeat",
        "TaskStarted",
        "PostToolBatch",
        "CwdChanged",
    ),
    windows_shells=("posix",),
    script_defaults={"client_type": "kimi_code_cli", "agent_id": "main"},
    script_idle=(
        {"hookSpecificOutput": {"hookEventName": "$text"}},
        {"hookSpecificOutput": {"permissionDecision": "allow"}},
    ),
    echoes_continuation=False,
    blind_refusal={
        "hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "$reason"}
    },
    event_field=("hook_event_name",),
    regex_matchers=True,
    user_only=True,
    tools=(
        ToolMapping(
            names=("Bash",),
            kind="shell",
            fields=(
                Link("command", ("command",)),
                Link("cwd", ("cwd",)),
            ),
        ),
        ToolMapping(
            names=("Read",),
            kind="file_read",
            fields=(Link("path", ("path",)),),
        ),
        ToolMapping(
            names=("Write",),
            kind="file_write",
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("Edit",),
            kind="file_write",
            answers_to=("MultiEdit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("path",)),
                Link("changes.0.edits.0.old", ("old_string",)),
                Link("changes.0.edits.0.new", ("new_string",)),
                Link("changes.0.edits.0.replace_all", ("replace_all",)),
            ),
        ),
        ToolMapping(
            names=("Glob",),
            kind="search",
            fields=(
                Link("glob", ("pattern",)),
                Link("path", ("path",)),
            ),
        ),
        ToolMapping(
            names=("Grep",),
            kind="search",
            names_only={
                "path": "output_mode",
                "values": ["files_with_matches", "count_matches", None],
                "otherwise": "content",
            },
            fields=(
                Link("pattern", ("pattern",)),
                Link("path", ("path",)),
                Link("glob", ("glob",)),
                Link("file_type", ("type",)),
            ),
        ),
        ToolMapping(
            names=("FetchURL",),
            kind="web_fetch",
            answers_to=("WebFetch",),
            fields=(Link("url", ("url",)),),
        ),
        ToolMapping(
            names=("WebSearch",),
            kind="web_search",
            fields=(Link("query", ("query",)),),
        ),
        ToolMapping(
            names=("Agent",),
            kind="agent",
            answers_to=("Task",),
            fields=(
                Link("prompt", ("prompt",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        ToolMapping(
            names=("AgentSwarm",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("prompt_template",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        ToolMapping(
            names=("mcp__{server}__{tool}",),
            kind="mcp",
            fields=(Link("arguments", ("",)),),
        ),
    ),
    events={
        "PreToolUse": NativeEvent(
            name="PreToolUse",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=30,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "deny": {
                    "hookSpecificOutput": {
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    }
                },
                "modify": {"hookSpecificOutput": {"updatedInput": "$input"}},
            },
            lacks={
                "allow": "it would still prompt",
                "ask": "it ignores an ask, and runs the tool",
                "add_context": "it ignores context before a tool",
            },
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("call_id", ("tool_call_id",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
            ),
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=30,
            replies={
                "deny": {
                    "hookSpecificOutput": {
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    }
                },
                "add_context": {"hookSpecificOutput": {"additionalContext": "$text"}},
            },
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("prompt", ("prompt",), kimi_code.text_parts),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                plain_text=True,
                subject="prompt",
            ),
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=30,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": False},
            replies={
                "replace_output": {"hookSpecificOutput": {"updatedToolOutput": "$output"}},
                "add_context": {"hookSpecificOutput": {"appendToolOutput": "$text"}},
            },
            note="The output is cut at 2,000 characters.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("call_id", ("tool_call_id",)),
                Link("output", ("tool_output",)),
            ),
            replacement=Replacement(
                note="A hook sees only the first 2,000 characters, so a filter cannot vouch for an output.",
                form=kimi_code.noting_a_cut,
            ),
            exit_code=kimi_code.exit_code,
        ),
        "PostToolUseFailure": NativeEvent(
            name="PostToolUseFailure",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=30,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": True},
            lacks={
                "replace_output": "it cannot replace the error of a failed call",
                "add_context": "it takes no context after a failed call",
            },
            reports_denied=True,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("call_id", ("tool_call_id",)),
                Link("output", ("error.message",)),
            ),
            skip=kimi_code.is_refused_call,
            exit_code=kimi_code.exit_code,
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=30,
            replies={
                "keep_going": {
                    "hookSpecificOutput": {
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    }
                }
            },
            note="It fires only in the terminal interface, and goes on only once.",
            most_continuations=1,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("continued", ("stop_hook_active",)),
                Link("last_message", ("response_text",)),
                Link("transcript_path", ("transcript_path",)),
            ),
            scripts=ScriptAnswers(
                blocked="keep_going",
            ),
            skip=kimi_code.is_of_subagent,
        ),
        "SubagentStop": NativeEvent(
            name="SubagentStop",
            event="subagent.stop",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=30,
            lacks={"keep_going": "it ignores the reply"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("agent_type", ("agent_name",)),
                Link("last_message", ("response",)),
            ),
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=30,
            replies={"add_context": {"hookSpecificOutput": {"additionalContext": "$text"}}},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("source", ("source",)),
                Link("model", ("model",)),
            ),
        ),
        "SubagentStart": NativeEvent(
            name="SubagentStart",
            event="subagent.start",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=30,
            lacks={"add_context": "it takes no context for a subagent"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("agent_type", ("agent_name",)),
            ),
        ),
        "SessionEnd": NativeEvent(
            name="SessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=600,
            unset_limit=30,
            note="It fires only in the terminal interface.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("reason", ("reason",)),
            ),
        ),
        "PreCompact": NativeEvent(
            name="PreCompact",
            event="compact.before",
            gate=False,
            matched="trigger",
            limit=600,
            unset_limit=30,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("trigger", ("trigger",)),
            ),
        ),
        "PostCompact": NativeEvent(
            name="PostCompact",
            event="compact.after",
            gate=False,
            matched="trigger",
            limit=600,
            unset_limit=30,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("trigger", ("trigger",)),
            ),
        ),
        "Notification": NativeEvent(
            name="Notification",
            event="notification",
            gate=False,
            matched="topic",
            limit=600,
            unset_limit=30,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("message", ("title",)),
                Link("topic", ("notification_type",)),
            ),
        ),
        "PermissionRequest": NativeEvent(
            name="PermissionRequest",
            event="notification",
            gate=False,
            matched="topic",
            limit=600,
            unset_limit=30,
            constants={"topic": "permission_prompt"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("agent_id", ("agent_id",), kimi_code.subagent_id),
                Link("message", ("action",)),
            ),
        ),
    },
)

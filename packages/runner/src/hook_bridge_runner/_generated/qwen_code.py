# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import qwen_code, shared
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="qwen-code",
    title="Qwen Code",
    checked_version="0.35.1",
    project_variable="QWEN_PROJECT_DIR",
    other_events=(
        "PostToolBatch",
        "UserPromptExpansion",
        "InstructionsLoaded",
        "MessageDisplay",
        "TodoCreated",
        "TodoCompleted",
        "StopFailure",
        "PermissionDenied",
        "SessionDelete",
        "FileChanged",
    ),
    windows_shells=("cmd", "posix", "powershell"),
    output_replaceable={"monitor": "never", "agent": "never", "*": "on_success"},
    unreported_inputs=({"is_background": True},),
    script_defaults={"transcript_path": "", "timestamp": "", "permission_mode": "default"},
    script_variables={
        "QWEN_PROJECT_DIR": "project_dir",
        "GEMINI_PROJECT_DIR": "project_dir",
        "CLAUDE_PROJECT_DIR": "project_dir",
        "QWEN_CODE_SESSION_ID": "session_id",
    },
    script_shell="bash",
    script_idle=(
        {"continue": True},
        {"suppressOutput": True},
        {"suppressOutput": False},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
        {"decision": "allow", "reason": "$reason"},
        {
            "hookSpecificOutput": {
                "permissionDecision": "allow",
                "permissionDecisionReason": "$reason",
            }
        },
    ),
    silence={},
    notice={"systemMessage": "$text"},
    blind_refusal={
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": "$reason",
        }
    },
    event_field=("hook_event_name",),
    regex_matchers=True,
    tools=(
        ToolMapping(
            names=("run_shell_command", "monitor"),
            kind="shell",
            answers_to=("Bash",),
            fields=(
                Link("command", ("command",)),
                Link("cwd", ("directory",)),
            ),
        ),
        ToolMapping(
            names=("read_file",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("file_path",)),),
        ),
        ToolMapping(
            names=("write_file",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("edit",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit"),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.edits.0.old", ("old_string",)),
                Link("changes.0.edits.0.new", ("new_string",)),
                Link("changes.0.edits.0.replace_all", ("replace_all",)),
            ),
        ),
        ToolMapping(
            names=("notebook_edit",),
            kind="file_write",
            answers_to=("NotebookEdit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("notebook_path",)),
                Link("changes.0.edits.0.new", ("new_source",)),
            ),
        ),
        ToolMapping(
            names=("glob",),
            kind="search",
            answers_to=("Glob",),
            fields=(
                Link("glob", ("pattern",)),
                Link("path", ("path",)),
            ),
        ),
        ToolMapping(
            names=("grep_search",),
            kind="search",
            answers_to=("Grep",),
            fields=(
                Link("pattern", ("pattern",)),
                Link("path", ("path",)),
                Link("glob", ("glob",)),
            ),
        ),
        ToolMapping(
            names=("list_directory",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("path",)),),
        ),
        ToolMapping(
            names=("web_fetch",),
            kind="web_fetch",
            answers_to=("WebFetch",),
            fields=(Link("url", ("url",)),),
        ),
        ToolMapping(
            names=("web_search",),
            kind="web_search",
            answers_to=("WebSearch",),
            fields=(Link("query", ("query",)),),
        ),
        ToolMapping(
            names=("agent",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("prompt",)),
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
            limit=60,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "deny": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    },
                    "continue": False,
                    "stopReason": "$reason",
                },
                "ask": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "ask",
                        "permissionDecisionReason": "$reason",
                    }
                },
                "modify": {
                    "hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": "$input"}
                },
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "additionalContext": "$text",
                    }
                },
            },
            lacks={"allow": "it would grant nothing, since the user's prompt still opens"},
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("call_id", ("tool_use_id",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                also={
                    "deny": [
                        {"decision": "block", "reason": "$reason"},
                        {"decision": "deny", "reason": "$reason"},
                        {"continue": False, "stopReason": "$reason"},
                        {
                            "hookSpecificOutput": {
                                "permissionDecision": "deny",
                                "permissionDecisionReason": "$reason",
                            }
                        },
                    ]
                },
            ),
        ),
        "PermissionRequest": NativeEvent(
            name="PermissionRequest",
            event="permission.request",
            gate=True,
            matched="tool",
            limit=60,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "allow": {
                    "hookSpecificOutput": {
                        "hookEventName": "PermissionRequest",
                        "decision": {"behavior": "allow"},
                    }
                },
                "deny": {
                    "hookSpecificOutput": {
                        "hookEventName": "PermissionRequest",
                        "decision": {"behavior": "deny", "message": "$reason"},
                    }
                },
            },
            note="It fires only when a prompt would open, so not in yolo mode.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
            ),
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=60,
            unset_limit=60,
            replies={
                "deny": {"decision": "block", "reason": "$reason"},
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "UserPromptSubmit",
                        "additionalContext": "$text",
                    }
                },
            },
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("prompt", ("prompt",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                plain_text=True,
            ),
            skip=qwen_code.is_empty_prompt,
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=60,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": False},
            replies={
                "replace_output": {"hookSpecificOutput": {"updatedToolOutput": "$output"}},
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUse",
                        "additionalContext": "$text",
                    }
                },
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("tool_response.llmContent",), shared.tool_output),
            ),
            scripts=ScriptAnswers(
                also={
                    "replace_output": [
                        {"decision": "block", "continue": False, "stopReason": "$reason"},
                        {"decision": "deny", "continue": False, "stopReason": "$reason"},
                    ]
                },
            ),
            replacement=Replacement(
                note="What `monitor` or a background command reports later cannot be replaced.",
                form=qwen_code.llm_content,
            ),
            exit_code=qwen_code.exit_code,
        ),
        "PostToolUseFailure": NativeEvent(
            name="PostToolUseFailure",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=60,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": True},
            replies={
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUseFailure",
                        "additionalContext": "$text",
                    }
                }
            },
            lacks={
                "replace_output": "it cannot replace the error of a failed call, nor the output of a command that exits with an error"
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("error",)),
            ),
            exit_code=qwen_code.exit_code,
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=60,
            unset_limit=60,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            note="A hook has under 60 s, as on every event of Qwen Code.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("continued", ("stop_hook_active",)),
                Link("last_message", ("last_assistant_message",)),
            ),
            scripts=ScriptAnswers(
                blocked="keep_going",
                also={
                    "keep_going": [
                        {"decision": "deny", "reason": "$reason"},
                        {"hookSpecificOutput": {"additionalContext": "$text"}},
                    ]
                },
            ),
        ),
        "SubagentStop": NativeEvent(
            name="SubagentStop",
            event="subagent.stop",
            gate=False,
            matched="agent_type",
            limit=60,
            unset_limit=60,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("continued", ("stop_hook_active",)),
                Link("last_message", ("last_assistant_message",)),
            ),
            scripts=ScriptAnswers(
                blocked="keep_going",
                also={
                    "keep_going": [
                        {"decision": "deny", "reason": "$reason"},
                        {"hookSpecificOutput": {"additionalContext": "$text"}},
                    ]
                },
            ),
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=60,
            unset_limit=60,
            replies={
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "SessionStart",
                        "additionalContext": "$text",
                    }
                }
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("source", ("source",)),
            ),
            scripts=ScriptAnswers(
                plain_text=True,
            ),
        ),
        "SubagentStart": NativeEvent(
            name="SubagentStart",
            event="subagent.start",
            gate=False,
            matched="agent_type",
            limit=60,
            unset_limit=60,
            replies={
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "SubagentStart",
                        "additionalContext": "$text",
                    }
                }
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
            ),
        ),
        "SessionEnd": NativeEvent(
            name="SessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=60,
            unset_limit=60,
            unreached="It never fires in a headless run.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("reason", ("reason",)),
            ),
        ),
        "PreCompact": NativeEvent(
            name="PreCompact",
            event="compact.before",
            gate=False,
            matched="trigger",
            limit=60,
            unset_limit=60,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("trigger", ("trigger",)),
                Link("instructions", ("custom_instructions",)),
            ),
        ),
        "PostCompact": NativeEvent(
            name="PostCompact",
            event="compact.after",
            gate=False,
            matched="trigger",
            limit=60,
            unset_limit=60,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("trigger", ("trigger",)),
                Link("summary", ("compact_summary",)),
            ),
        ),
        "Notification": NativeEvent(
            name="Notification",
            event="notification",
            gate=False,
            matched="topic",
            limit=60,
            unset_limit=60,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("message", ("message",)),
                Link("topic", ("notification_type",)),
            ),
        ),
    },
)

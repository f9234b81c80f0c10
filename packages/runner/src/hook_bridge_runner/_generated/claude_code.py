# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import claude_code
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="claude-code",
    title="Claude Code",
    checked_version="2.1.358",
    project_variable="CLAUDE_PROJECT_DIR",
    other_events=(
        "PostToolBatch",
        "PermissionDenied",
        "UserPromptExpansion",
        "Setup",
        "StopFailure",
        "Interrupt",
        "PreModelSwitch",
        "PostModelSwitch",
        "MessageDisplay",
        "TaskCreated",
        "TaskCompleted",
        "Elicitation",
        "ElicitationResult",
        "ConfigChange",
        "InstructionsLoaded",
        "CwdChanged",
        "FileChanged",
        "WorktreeCreate",
        "WorktreeRemove",
        "DirectoryAdded",
        "TeammateIdle",
    ),
    windows_shells=("posix",),
    output_replaceable={
        "shell": "on_success",
        "file_read": "on_success",
        "search": "on_success",
        "web_fetch": "on_success",
        "web_search": "on_success",
        "mcp": "on_success",
        "Monitor": "never",
    },
    script_defaults={"transcript_path": "", "permission_mode": "default"},
    script_variables={"CLAUDE_PROJECT_DIR": "project_dir", "CLAUDE_CODE_SESSION_ID": "session_id"},
    script_idle=(
        {"continue": True},
        {"suppressOutput": True},
        {"suppressOutput": False},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
        {"decision": "approve", "reason": "$reason"},
        {
            "hookSpecificOutput": {
                "permissionDecision": "allow",
                "permissionDecisionReason": "$reason",
            }
        },
    ),
    hooks_wander=True,
    echoes_continuation=False,
    notice={"systemMessage": "$text"},
    blind_refusal={
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": "$reason",
        }
    },
    event_field=("hook_event_name",),
    tools=(
        ToolMapping(
            names=("Bash", "PowerShell"),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("Monitor",),
            kind="shell",
            answers_to=("Bash",),
            needs="command",
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("Read",),
            kind="file_read",
            fields=(Link("path", ("file_path",)),),
        ),
        ToolMapping(
            names=("Write",),
            kind="file_write",
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("Edit",),
            kind="file_write",
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.edits.0.old", ("old_string",)),
                Link("changes.0.edits.0.new", ("new_string",)),
                Link("changes.0.edits.0.replace_all", ("replace_all",)),
            ),
        ),
        ToolMapping(
            names=("NotebookEdit",),
            kind="file_write",
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("notebook_path",)),
                Link("changes.0.edits.0.new", ("new_source",)),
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
                "values": ["files_with_matches", "count", None],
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
            names=("WebFetch",),
            kind="web_fetch",
            fields=(Link("url", ("url",)),),
        ),
        ToolMapping(
            names=("WebSearch",),
            kind="web_search",
            fields=(Link("query", ("query",)),),
        ),
        ToolMapping(
            names=("Agent", "Task"),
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
            limit=600,
            unset_limit=600,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "allow": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "allow",
                    }
                },
                "deny": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    }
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
            note="It also fires for a skill's inline shell command, and for a file that a prompt or a skill mentions with `@`. No `tool.after` follows those.",
            halt={"continue": False, "stopReason": "$reason"},
            reason_shown=175,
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
                    "deny": [{"decision": "block", "reason": "$reason"}],
                    "allow": [{"decision": "approve"}],
                },
                beyond=({"hookSpecificOutput": {"permissionDecision": "defer"}},),
            ),
            implied_calls=claude_code.mentions_in_skill,
        ),
        "PreSkillShellCommand": NativeEvent(
            name="PreSkillShellCommand",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=600,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={"deny": {"decision": "block", "reason": "$reason"}},
            lacks={
                "allow": "it grants nothing to a skill's inline command",
                "ask": "it takes an ask about a skill's inline command for a deny",
                "modify": "it does not rewrite a skill's inline command",
                "add_context": "it ignores context before a skill's inline command",
            },
            indirect=True,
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
        ),
        "PermissionRequest": NativeEvent(
            name="PermissionRequest",
            event="permission.request",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=600,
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
            halt={
                "hookSpecificOutput": {
                    "hookEventName": "PermissionRequest",
                    "decision": {"behavior": "deny", "interrupt": True},
                }
            },
            reason_shown=175,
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
            scripts=ScriptAnswers(
                beyond=({"hookSpecificOutput": {"decision": {"updatedInput": "$input"}}},),
            ),
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=30,
            replies={
                "deny": {"decision": "block", "reason": "$reason"},
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "UserPromptSubmit",
                        "additionalContext": "$text",
                    }
                },
            },
            halt={"continue": False, "stopReason": "$reason"},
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
                also={"deny": [{"continue": False, "stopReason": "$reason"}]},
            ),
            skip=claude_code.is_task_notification,
            implied_calls=claude_code.mentions_in_prompt,
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=600,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": False},
            replies={
                "replace_output": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUse",
                        "updatedToolOutput": "$output",
                    }
                },
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUse",
                        "additionalContext": "$text",
                    }
                },
            },
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("tool_response",), claude_code.tool_output_object),
            ),
            scripts=ScriptAnswers(
                blocked="add_context",
                also={
                    "add_context": [{"decision": "block", "reason": "$text"}],
                    "replace_output": [
                        {
                            "hookSpecificOutput": {
                                "hookEventName": "PostToolUse",
                                "updatedMCPToolOutput": "$output",
                            }
                        }
                    ],
                },
            ),
            replacement=Replacement(
                lacks="it takes a text only for a command, a read, a search, a fetch, an MCP call or a subagent that has ended",
                note="For any other tool whose `output` is JSON, a replacement holds if it is JSON of the same shape. What `Monitor` and a background subagent report later cannot be replaced.",
                form=claude_code.tool_result,
            ),
            exit_code=claude_code.exit_code_of_success,
        ),
        "PostToolUseFailure": NativeEvent(
            name="PostToolUseFailure",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=600,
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
            scripts=ScriptAnswers(
                blocked="add_context",
                also={"add_context": [{"decision": "block", "reason": "$text"}]},
            ),
            exit_code=claude_code.exit_code_of_failure,
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=600,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            halt={"continue": False, "stopReason": "$reason"},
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
                        {
                            "hookSpecificOutput": {
                                "hookEventName": "Stop",
                                "additionalContext": "$text",
                            }
                        }
                    ]
                },
            ),
        ),
        "SubagentStop": NativeEvent(
            name="SubagentStop",
            event="subagent.stop",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=600,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            halt={"continue": False, "stopReason": "$reason"},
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
                        {
                            "hookSpecificOutput": {
                                "hookEventName": "SubagentStop",
                                "additionalContext": "$text",
                            }
                        }
                    ]
                },
            ),
            skip=claude_code.is_compaction_agent,
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=600,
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
            limit=600,
            unset_limit=600,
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
            limit=600,
            unset_limit=600,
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
            limit=600,
            unset_limit=600,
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
            limit=600,
            unset_limit=600,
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

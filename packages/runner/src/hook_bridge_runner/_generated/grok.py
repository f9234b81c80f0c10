# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, Guest, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link, renamed
from hook_bridge_runner.harnesses.quirks import grok, shared
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="grok",
    title="Grok",
    checked_version="1.0.41",
    project_variable="GROK_WORKSPACE_ROOT",
    other_events=("PermissionDenied", "StopFailure", "StopCancelled"),
    windows_shells=("powershell", "posix", "cmd"),
    output_replaceable={
        "shell": "always",
        "file_read": "always",
        "search": "always",
        "get_command_or_subagent_output": "always",
        "mcp": "on_success",
        "monitor": "never",
    },
    script_defaults={"permissionMode": "default"},
    script_variables={
        "GROK_WORKSPACE_ROOT": "project_dir",
        "CLAUDE_PROJECT_DIR": "project_dir",
        "GROK_SESSION_ID": "session_id",
    },
    script_idle=(
        {"continue": True},
        {"decision": "allow", "reason": "$reason"},
        {"decision": "defer"},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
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
    guest=Guest(
        ("claude-code", "cursor"),
        ".grok/hooks/hook-bridge.json",
        "~/.grok/hooks/hook-bridge.json",
        {
            "claude-code": (".claude/settings.json", "~/.claude/settings.json"),
            "cursor": (".cursor/hooks.json", "~/.cursor/hooks.json"),
        },
        sign=grok.is_from_grok,
        commands=grok.commands_in,
        script_files=shared.files_beside,
        time_field="timestamp",
    ),
    tools=(
        ToolMapping(
            names=("run_terminal_command", "monitor"),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("read_file",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("target_file",)),),
        ),
        ToolMapping(
            names=("write",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("search_replace",),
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
            names=("grep",),
            kind="search",
            answers_to=("Grep",),
            fields=(
                Link("pattern", ("pattern",)),
                Link("path", ("path",)),
                Link("glob", ("glob",)),
            ),
        ),
        ToolMapping(
            names=("list_dir",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("target_directory",)),),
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
            names=("spawn_subagent",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("prompt",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        ToolMapping(
            names=("get_command_or_subagent_output",),
            kind="other",
            fields=(Link("arguments", ("",)),),
        ),
        ToolMapping(
            names=("{server}__{tool}",),
            kind="mcp",
            fields=(Link("arguments", ("tool_input",)),),
        ),
    ),
    events={
        "PreToolUse": NativeEvent(
            name="PreToolUse",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=5,
            tool_name="toolName",
            tool_input="toolInput",
            replies={
                "deny": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "deny",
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
            lacks={
                "allow": "it does not skip the prompt",
                "ask": "a headless run with `--always-approve` takes it for a yes",
            },
            note="It cuts off an input above 128 KiB, so such a call is denied, unless every hook only observes. Context reaches the model with the call's result.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("call_id", ("toolUseId",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                also={
                    "deny": [
                        {"decision": "deny", "reason": "$reason"},
                        {"decision": "block", "reason": "$reason"},
                    ],
                    "ask": [
                        {"decision": "ask", "reason": "$reason"},
                        {
                            "hookSpecificOutput": {
                                "permissionDecision": "ask",
                                "permissionDecisionReason": "$reason",
                            }
                        },
                    ],
                },
            ),
            cuts_unmarked={
                "deny": 256,
                "add_context": 10000,
                "keep_going": 10000,
                "replace_output": 65536,
            },
            unreadable=grok.input_is_cut_off,
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=30,
            replies={"deny": {"decision": "block", "reason": "$reason"}},
            lacks={"add_context": "it drops context with a prompt"},
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("prompt", ("prompt",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
            skip=grok.is_not_typed,
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=600,
            tool_name="toolName",
            tool_input="toolInput",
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
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("call_id", ("toolUseId",)),
                Link("output", ("toolResult",), grok.result_text),
                Link(
                    "failed",
                    (
                        "toolResult.FileNotFound",
                        "toolResult.NotFound",
                        "toolResult.NoMatchesFound",
                        "toolResult.MultipleMatchesFound",
                        "toolResult.FileAlreadyExists",
                        "toolResult.IsADirectory",
                        "toolResult.PermissionDenied",
                        "toolResult.FileTooLarge",
                        "toolResult.FileReadError",
                        "toolResult.InvalidInput",
                        "toolResult.Error",
                    ),
                    grok.is_there,
                ),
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
                lacks="it takes a text only for a command, a read, a search, a fetch, an MCP call or a subagent",
                note="It cuts off a result above 128 KiB. If the model's text is lost with that, a filter withholds it.",
                form=grok.tool_result,
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
            unreadable=grok.output_is_cut_off,
            exit_code=grok.exit_code,
        ),
        "PostToolUseFailure": NativeEvent(
            name="PostToolUseFailure",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=5,
            tool_name="toolName",
            tool_input="toolInput",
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
                "replace_output": "it cannot replace the error of an MCP tool, or of a call that did not start"
            },
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("call_id", ("toolUseId",)),
                Link("output", ("error",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=600,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            note="It continues a turn at most eight times.",
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("continued", ("stopHookActive",)),
                Link("last_message", ("lastAssistantMessage",)),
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
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
            skip=grok.is_at_exit,
        ),
        "SubagentStop": NativeEvent(
            name="SubagentStop",
            event="subagent.stop",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=600,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            note="A subagent has a `session_id` of its own.",
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("continued", ("stopHookActive",)),
                Link("last_message", ("lastAssistantMessage",)),
            ),
            scripts=ScriptAnswers(
                blocked="keep_going",
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=5,
            lacks={"add_context": "it drops context at the start"},
            note="It can come after the first prompt.",
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("source", ("source",), renamed({"new": "startup", "load": "resume"})),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "SubagentStart": NativeEvent(
            name="SubagentStart",
            event="subagent.start",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=5,
            lacks={"add_context": "it takes no context for a subagent"},
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "SessionEnd": NativeEvent(
            name="SessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=60,
            unset_limit=5,
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("reason", ("reason",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
            skip=grok.is_in_subagent,
        ),
        "PreCompact": NativeEvent(
            name="PreCompact",
            event="compact.before",
            gate=False,
            matched="trigger",
            limit=600,
            unset_limit=5,
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("trigger", ("source",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "PostCompact": NativeEvent(
            name="PostCompact",
            event="compact.after",
            gate=False,
            matched="trigger",
            limit=600,
            unset_limit=5,
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("trigger", ("source",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
        "Notification": NativeEvent(
            name="Notification",
            event="notification",
            gate=False,
            matched="topic",
            limit=600,
            unset_limit=5,
            fields=(
                Link("session_id", ("sessionId",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("agent_id", ("subagentId",)),
                Link("agent_type", ("subagentType",)),
                Link("permission_mode", ("permissionMode",)),
                Link("message", ("message",)),
                Link("topic", ("notificationType",)),
            ),
            cuts_unmarked={"add_context": 10000, "keep_going": 10000, "replace_output": 65536},
        ),
    },
)

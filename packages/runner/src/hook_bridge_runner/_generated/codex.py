# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import codex, shared
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="codex",
    title="Codex",
    checked_version="0.177.4",
    other_events=("Interrupt", "PreModelRequest", "PostModelRequest"),
    via_shell={"file_read": "cat -- {path}"},
    windows_shells=("powershell",),
    output_replaceable={"agent": "never", "*": "on_success"},
    script_defaults={
        "transcript_path": None,
        "permission_mode": "default",
        "model": "",
        "turn_id": "",
    },
    script_shell="bash",
    script_idle=(
        {"continue": True},
        {"suppressOutput": True},
        {"suppressOutput": False},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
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
            names=("Bash",),
            kind="shell",
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("apply_patch",),
            kind="file_write",
            answers_to=("Edit", "Write", "MultiEdit"),
            fields=(Link("changes", ("command",), codex.patch),),
        ),
        ToolMapping(
            names=("view_image",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("path",)),),
        ),
        ToolMapping(
            names=("spawn_agent", "collaborationspawn_agent"),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("message",)),
                Link("agent_type", ("agent_type",)),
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
                "deny": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "deny",
                        "permissionDecisionReason": "$reason",
                    }
                },
                "modify": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "permissionDecision": "allow",
                        "updatedInput": "$input",
                    }
                },
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PreToolUse",
                        "additionalContext": "$text",
                    }
                },
            },
            lacks={
                "allow": "it takes a bare allow for a failed hook",
                "ask": "a hook cannot make it ask",
            },
            note="It does not fire for hosted web search, nor for text typed into a running command.",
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
                also={"deny": [{"decision": "block", "reason": "$reason"}]},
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
                blocked="deny",
            ),
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=600,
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
            skip=shared.is_from_subagent,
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
                "replace_output": {"decision": "block", "reason": "$reason"},
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUse",
                        "additionalContext": "$text",
                    }
                },
            },
            note="It does not fire for a failed patch or MCP call. A command's exit code is read from its transcript, so with `--ephemeral` there is none.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("permission_mode", ("permission_mode",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("tool_response",), shared.tool_output),
            ),
            scripts=ScriptAnswers(
                blocked="replace_output",
                also={"replace_output": [{"continue": False, "stopReason": "$reason"}]},
            ),
            replacement=Replacement(
                note="The error of a failed patch or MCP call cannot be replaced, nor what a command prints before Codex stops waiting for it, since no event reports those.",
                form=codex.reason_for_output,
            ),
            exit_code=codex.exit_code,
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
            ),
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
            halt={"continue": False, "stopReason": "$reason"},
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
            limit=3,
            unset_limit=3,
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
            ),
        ),
    },
)

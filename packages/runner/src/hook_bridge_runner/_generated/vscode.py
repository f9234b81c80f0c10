# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, Guest, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link, renamed
from hook_bridge_runner.harnesses.quirks import shared, vscode
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="vscode",
    title="VS Code",
    checked_version="1.x",
    run=False,
    windows_shells=("powershell", "posix", "cmd"),
    script_idle=(
        {"continue": True},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
        {
            "hookSpecificOutput": {
                "permissionDecision": "allow",
                "permissionDecisionReason": "$reason",
            }
        },
    ),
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
        ("copilot-cli", "claude-code"),
        ".github/hooks/hook-bridge-vscode.json",
        "~/.copilot/hooks/hook-bridge-vscode.json",
        {
            "copilot-cli": (".github/hooks/hook-bridge.json", "~/.copilot/hooks/hook-bridge.json"),
            "claude-code": (".claude/settings.json", "~/.claude/settings.json"),
        },
        sign=vscode.is_from_vscode,
        commands=shared.commands_in,
        time_field="timestamp",
    ),
    tools=(
        ToolMapping(
            names=("run_in_terminal",),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("send_to_terminal",),
            kind="shell",
            answers_to=("Bash",),
            needs="command",
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("create_and_run_task",),
            kind="shell",
            answers_to=("Bash",),
            fields=(
                Link("command", ("task",), vscode.task_line),
                Link("cwd", ("workspaceFolder",)),
            ),
        ),
        ToolMapping(
            names=("read_file",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("filePath",)),),
        ),
        ToolMapping(
            names=("create_file",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("filePath",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("replace_string_in_file",),
            kind="file_write",
            answers_to=("Edit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("filePath",)),
                Link("changes.0.edits.0.old", ("oldString",)),
                Link("changes.0.edits.0.new", ("newString",)),
            ),
        ),
        ToolMapping(
            names=("insert_edit_into_file",),
            kind="file_write",
            answers_to=("Edit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("filePath",)),
                Link("changes.0.edits.0.new", ("code",)),
            ),
        ),
        ToolMapping(
            names=("multi_replace_string_in_file",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit"),
            fields=(Link("changes", ("replacements",), vscode.replacements),),
        ),
        ToolMapping(
            names=("edit_notebook_file",),
            kind="file_write",
            answers_to=("NotebookEdit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("filePath",)),
                Link("changes.0.edits.0.new", ("newCode",), vscode.lines),
            ),
        ),
        ToolMapping(
            names=("apply_patch",),
            kind="file_write",
            answers_to=("Edit", "Write", "MultiEdit"),
            fields=(Link("changes", ("input",), vscode.patch),),
        ),
        ToolMapping(
            names=("grep_search",),
            kind="search",
            answers_to=("Grep",),
            fields=(
                Link("pattern", ("query",)),
                Link("glob", ("includePattern",)),
            ),
        ),
        ToolMapping(
            names=("file_search",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("glob", ("query",)),),
        ),
        ToolMapping(
            names=("list_dir",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("path",)),),
        ),
        ToolMapping(
            names=("fetch_webpage",),
            kind="web_fetch",
            answers_to=("WebFetch",),
            each="url",
            fields=(Link("url", ("urls",), shared.one_or_more),),
        ),
        ToolMapping(
            names=("runSubagent",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("prompt",)),
                Link("agent_type", ("agentName",)),
            ),
        ),
        ToolMapping(
            names=("mcp_{server}_{tool}",),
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
            lacks={"ask": "it is not known whether it holds under auto-approval"},
            note="This is the Local agent. A session of the Copilot kind counts as Copilot CLI.",
            halt={"continue": False, "stopReason": "$reason"},
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("call_id", ("tool_use_id",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                ignores_matcher=True,
                also={
                    "ask": [
                        {
                            "hookSpecificOutput": {
                                "permissionDecision": "ask",
                                "permissionDecisionReason": "$reason",
                            }
                        }
                    ]
                },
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
                Link("prompt", ("prompt",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                also={"deny": [{"continue": False, "stopReason": "$reason"}]},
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
                "add_context": {
                    "hookSpecificOutput": {
                        "hookEventName": "PostToolUse",
                        "additionalContext": "$text",
                    }
                }
            },
            lacks={"replace_output": "it has no way to replace an output"},
            note="It gives no exit code, and does not say that a call failed.",
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("call_id", ("tool_use_id",)),
                Link("output", ("tool_response",), shared.tool_output),
            ),
            scripts=ScriptAnswers(
                blocked="add_context",
                ignores_matcher=True,
                also={"add_context": [{"decision": "block", "reason": "$text"}]},
            ),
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
                        "hookEventName": "Stop",
                        "decision": "block",
                        "reason": "$reason",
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
                Link("continued", ("stop_hook_active",)),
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
            unset_limit=30,
            replies={
                "keep_going": {
                    "decision": "block",
                    "reason": "$reason",
                    "hookSpecificOutput": {
                        "hookEventName": "SubagentStop",
                        "decision": "block",
                        "reason": "$reason",
                    },
                }
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("continued", ("stop_hook_active",)),
            ),
            scripts=ScriptAnswers(
                blocked="keep_going",
                ignores_matcher=True,
                also={
                    "keep_going": [
                        {"decision": "block", "reason": "$reason"},
                        {"hookSpecificOutput": {"decision": "block", "reason": "$reason"}},
                    ]
                },
            ),
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=30,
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
                Link("source", ("source",), renamed({"new": "startup"})),
            ),
            scripts=ScriptAnswers(
                ignores_matcher=True,
            ),
        ),
        "SubagentStart": NativeEvent(
            name="SubagentStart",
            event="subagent.start",
            gate=False,
            matched="agent_type",
            limit=600,
            unset_limit=30,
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
            ),
            scripts=ScriptAnswers(
                ignores_matcher=True,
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
                Link("transcript_path", ("transcript_path",)),
                Link("agent_id", ("agent_id",)),
                Link("agent_type", ("agent_type",)),
                Link("model", ("model",)),
                Link("trigger", ("trigger",)),
            ),
            scripts=ScriptAnswers(
                ignores_matcher=True,
            ),
        ),
    },
)

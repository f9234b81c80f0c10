# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import droid, shared
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="droid",
    title="Droid",
    checked_version="0.215.0",
    script_defaults={"transcript_path": "", "permission_mode": "off"},
    script_variables={
        "FACTORY_PROJECT_DIR": "project_dir",
        "DROID_PROJECT_DIR": "project_dir",
        "CLAUDE_PROJECT_DIR": "project_dir",
    },
    script_idle=(
        {"continue": True},
        {"suppressOutput": True},
        {"suppressOutput": False},
        {"hookSpecificOutput": {"hookEventName": "$text"}},
    ),
    hooks_wander=True,
    echoes_continuation=False,
    silence={},
    blind_refusal={
        "hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "$reason"}
    },
    event_field=("hook_event_name",),
    regex_matchers=True,
    tools=(
        ToolMapping(
            names=("Execute",),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("Read",),
            kind="file_read",
            fields=(Link("path", ("file_path",)),),
        ),
        ToolMapping(
            names=("Create",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("Edit",),
            kind="file_write",
            answers_to=("MultiEdit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.edits.0.old", ("old_str",)),
                Link("changes.0.edits.0.new", ("new_str",)),
                Link("changes.0.edits.0.replace_all", ("change_all",)),
            ),
        ),
        ToolMapping(
            names=("ApplyPatch",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit", "Write"),
            fields=(Link("changes", ("input",), droid.patch),),
        ),
        ToolMapping(
            names=("Grep",),
            kind="search",
            names_only={
                "path": "output_mode",
                "values": ["file_paths", None],
                "otherwise": "content",
            },
            fields=(
                Link("pattern", ("pattern",)),
                Link("path", ("path",)),
                Link("glob", ("glob_pattern",)),
                Link("file_type", ("type",)),
            ),
        ),
        ToolMapping(
            names=("Glob",),
            kind="search",
            each="glob",
            fields=(
                Link("glob", ("patterns",)),
                Link("path", ("folder",)),
            ),
        ),
        ToolMapping(
            names=("LS",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("directory_path",)),),
        ),
        ToolMapping(
            names=("FetchUrl",),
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
            names=("Task",),
            kind="agent",
            answers_to=("Agent",),
            fields=(
                Link("prompt", ("prompt",)),
                Link("agent_type", ("subagent_type",)),
            ),
        ),
        ToolMapping(
            names=("{server}___{tool}",),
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
            unset_limit=60,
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
                "allow": "it would cancel another hook's deny",
                "ask": "it ignores an ask, and runs the tool",
                "add_context": "it ignores context before a tool",
            },
            halt={"continue": False, "stopReason": "$reason"},
            denies_by_exit=True,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                exit_codes=(2, 3),
                also={
                    "deny": [{"continue": False, "stopReason": "$reason"}],
                    "allow": [{"hookSpecificOutput": {"permissionDecision": "allow"}}],
                    "ask": [
                        {
                            "hookSpecificOutput": {
                                "permissionDecision": "ask",
                                "permissionDecisionReason": "$reason",
                            }
                        }
                    ],
                },
            ),
        ),
        "UserPromptSubmit": NativeEvent(
            name="UserPromptSubmit",
            event="prompt.submit",
            gate=True,
            limit=600,
            unset_limit=60,
            replies={
                "deny": {"continue": False, "stopReason": "$reason"},
                "add_context": {"hookSpecificOutput": {"additionalContext": "$text"}},
            },
            note="It does not fire for the prompt of `droid exec`.",
            halt={"continue": False, "stopReason": "$reason"},
            denies_by_exit=True,
            headless=False,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("prompt", ("prompt",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                exit_codes=(2, 3),
                plain_text=True,
                beyond=({"hookSpecificOutput": {"updatedInput": "$input"}},),
            ),
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            constants={"failed": False},
            replies={"add_context": {"hookSpecificOutput": {"additionalContext": "$text"}}},
            lacks={"replace_output": "it has no answer that replaces an output"},
            note="It does not fire for a call that fails, nor for a command that exits with an error.",
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("output", ("tool_response",), shared.tool_output),
            ),
            scripts=ScriptAnswers(
                blocked="add_context",
            ),
            exit_code=droid.exit_code,
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=60,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            halt={"continue": False, "stopReason": "$reason"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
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
            unset_limit=60,
            lacks={"keep_going": "it ignores the reply"},
            unreached="A subagent needs Droid's daemon, which a run with no account cannot reach.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("continued", ("stop_hook_active",)),
                Link("agent_type", ("task_name",)),
                Link("last_message", ("task_result",)),
            ),
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=60,
            replies={"add_context": {"hookSpecificOutput": {"additionalContext": "$text"}}},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("source", ("source",)),
            ),
            scripts=ScriptAnswers(
                plain_text=True,
            ),
        ),
        "SessionEnd": NativeEvent(
            name="SessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=600,
            unset_limit=60,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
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
            unset_limit=60,
            note="A manual one with no instructions is reported as `auto`.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("trigger", ("trigger",)),
                Link("instructions", ("custom_instructions",)),
            ),
        ),
        "Notification": NativeEvent(
            name="Notification",
            event="notification",
            gate=False,
            matched="topic",
            limit=600,
            unset_limit=60,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("permission_mode", ("permission_mode",)),
                Link("message", ("message",)),
                Link("topic", ("notification_type",)),
            ),
        ),
    },
)

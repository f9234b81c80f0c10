# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import antigravity, shared
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="antigravity",
    title="Antigravity",
    checked_version="1.x",
    run=False,
    absent={
        "prompt.submit": "It fires an event before each call of the model, which cannot be told from a prompt and cannot deny one."
    },
    project_field="workspacePaths.0",
    other_events=("PreInvocation", "PostInvocation"),
    windows_shells=("powershell", "cmd"),
    script_idle=({"decision": "allow", "reason": "$reason"},),
    hooks_wander=True,
    blind_refusal={"decision": "deny", "reason": "$reason"},
    event_field=("hook_event_name",),
    regex_matchers=True,
    tools=(
        ToolMapping(
            names=("run_command",),
            kind="shell",
            answers_to=("Bash",),
            fields=(
                Link("command", ("CommandLine",)),
                Link("cwd", ("Cwd",)),
            ),
        ),
        ToolMapping(
            names=("manage_task",),
            kind="shell",
            answers_to=("Bash",),
            needs="Input",
            fields=(Link("command", ("Input",)),),
        ),
        ToolMapping(
            names=("view_file",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("AbsolutePath",)),),
        ),
        ToolMapping(
            names=("write_to_file",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("TargetFile",)),
                Link("changes.0.content", ("CodeContent",)),
            ),
        ),
        ToolMapping(
            names=("replace_file_content",),
            kind="file_write",
            answers_to=("Edit",),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("TargetFile",)),
                Link("changes.0.edits.0.old", ("TargetContent",)),
                Link("changes.0.edits.0.new", ("ReplacementContent",)),
                Link("changes.0.edits.0.replace_all", ("AllowMultiple",)),
            ),
        ),
        ToolMapping(
            names=("multi_replace_file_content",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit"),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("TargetFile",)),
                Link("changes.0.edits", ("ReplacementChunks",), antigravity.chunks),
            ),
        ),
        ToolMapping(
            names=("grep_search",),
            kind="search",
            answers_to=("Grep",),
            each="glob",
            fields=(
                Link("pattern", ("Query",)),
                Link("path", ("SearchPath",)),
                Link("glob", ("Includes",), shared.one_or_more),
            ),
        ),
        ToolMapping(
            names=("find_by_name",),
            kind="search",
            answers_to=("Glob",),
            fields=(
                Link("glob", ("Pattern",)),
                Link("path", ("SearchDirectory",)),
            ),
        ),
        ToolMapping(
            names=("list_dir",),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("DirectoryPath",)),),
        ),
        ToolMapping(
            names=("read_url_content",),
            kind="web_fetch",
            answers_to=("WebFetch",),
            fields=(Link("url", ("Url",)),),
        ),
        ToolMapping(
            names=("search_web",),
            kind="web_search",
            answers_to=("WebSearch",),
            fields=(Link("query", ("query",)),),
        ),
        ToolMapping(
            names=("invoke_subagent",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("Subagents.0.Prompt",)),
                Link("agent_type", ("Subagents.0.TypeName",)),
            ),
        ),
        ToolMapping(
            names=("call_mcp_tool",),
            kind="mcp",
            needs="ToolName",
            fields=(
                Link("server", ("ServerName",)),
                Link("tool", ("ToolName",)),
                Link("arguments", ("Arguments",)),
            ),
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
            tool_name="toolCall.name",
            tool_input="toolCall.args",
            replies={"deny": {"decision": "deny", "reason": "$reason"}},
            lacks={
                "allow": "its versions differ on whether it skips the prompt",
                "ask": "it loses to `--dangerously-skip-permissions`",
                "modify": "it is not known whether a rewrite holds without an allow",
                "add_context": "it takes no context before a tool",
            },
            named=False,
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("conversationId",)),
                Link("cwd", ("workspacePaths.0",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("model", ("modelName",)),
            ),
            scripts=ScriptAnswers(
                blocked="deny",
                exit_codes=(1, 255),
                beyond=({"overwrite": "$input"},),
                also={
                    "ask": [
                        {"decision": "ask", "reason": "$reason"},
                        {"decision": "force_ask", "reason": "$reason"},
                    ]
                },
            ),
        ),
        "PostToolUse": NativeEvent(
            name="PostToolUse",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=30,
            tool_name="toolCall.name",
            tool_input="toolCall.args",
            lacks={
                "add_context": "it takes no context after a tool",
                "replace_output": "it neither shows nor replaces an output",
            },
            named=False,
            note="It gives no output, only a failed call's error.",
            fields=(
                Link("session_id", ("conversationId",)),
                Link("cwd", ("workspacePaths.0",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("model", ("modelName",)),
                Link("output", ("error",)),
                Link("failed", ("error",), antigravity.has_error),
            ),
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=30,
            replies={"keep_going": {"decision": "continue", "reason": "$reason"}},
            named=False,
            note="It does not say whether a hook has already continued the turn.",
            fields=(
                Link("session_id", ("conversationId",)),
                Link("cwd", ("workspacePaths.0",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("model", ("modelName",)),
            ),
            skip=antigravity.is_not_completed,
        ),
        "SessionStart": NativeEvent(
            name="SessionStart",
            event="session.start",
            gate=False,
            matched="source",
            limit=600,
            unset_limit=30,
            replies={"add_context": {"injectSteps": [{"userMessage": "$text"}]}},
            named=False,
            note="Early versions do not fire it.",
            fields=(
                Link("session_id", ("conversationId",)),
                Link("cwd", ("workspacePaths.0",)),
                Link("transcript_path", ("transcriptPath",)),
                Link("model", ("modelName",)),
            ),
        ),
    },
)

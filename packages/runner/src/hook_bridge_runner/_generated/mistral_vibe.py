# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import mistral_vibe
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="mistral-vibe",
    title="Mistral Vibe",
    checked_version="3.0.3",
    absent={"subagent.stop": "A subagent is a session of its own, whose end is skipped."},
    windows_shells=("posix", "powershell"),
    output_replaceable={
        "*": "always",
        "mcp": "never",
        "process.start": "never",
        "process.write": "never",
        "agents.spawn": "never",
    },
    script_defaults={"transcript_path": "", "parent_session_id": None},
    script_fails_closed={"strict": True},
    script_idle=({"decision": "allow"},),
    whole_matchers=True,
    notice={"system_message": "$text"},
    blind_refusal={"decision": "deny", "reason": "$reason"},
    event_field=("hook_event_name",),
    regex_matchers=True,
    matcher_test=mistral_vibe.matches,
    tools=(
        ToolMapping(
            names=("file_system.bash",),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("process.start",),
            kind="shell",
            answers_to=("Bash",),
            fields=(
                Link("command", ("command",)),
                Link("cwd", ("cwd",)),
            ),
        ),
        ToolMapping(
            names=("process.write",),
            kind="shell",
            answers_to=("Bash",),
            needs="text",
            fields=(Link("command", ("text",)),),
        ),
        ToolMapping(
            names=("file_system.read_file",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("file_path",)),),
        ),
        ToolMapping(
            names=("file_system.write_file",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("file_path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("file_system.edit",),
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
            names=("connector_web_search.open_url",),
            kind="web_fetch",
            answers_to=("WebFetch",),
            needs="url",
            fields=(Link("url", ("url",)),),
        ),
        ToolMapping(
            names=("connector_web_search.web_search",),
            kind="web_search",
            answers_to=("WebSearch",),
            needs="query",
            fields=(Link("query", ("query",)),),
        ),
        ToolMapping(
            names=("agents.spawn",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("message",)),
                Link("agent_type", ("config_name",)),
            ),
        ),
        ToolMapping(
            names=("mcp_{server}.{tool}",),
            kind="mcp",
            fields=(Link("arguments", ("",)),),
        ),
    ),
    events={
        "pre_tool": NativeEvent(
            name="pre_tool",
            event="tool.before",
            gate=True,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "deny": {"decision": "deny", "reason": "$reason"},
                "modify": {"hook_specific_output": {"tool_input": "$input"}},
            },
            lacks={
                "allow": "it would still prompt",
                "ask": "it ignores an ask, and runs the tool",
                "add_context": "it ignores context before a tool",
            },
            note="Text that is typed into a background process is judged as a command.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("call_id", ("tool_call_id",)),
            ),
        ),
        "post_tool": NativeEvent(
            name="post_tool",
            event="tool.after",
            gate=False,
            matched="tool",
            limit=600,
            unset_limit=60,
            tool_name="tool_name",
            tool_input="tool_input",
            replies={
                "replace_output": {"decision": "deny", "reason": "$reason"},
                "add_context": {"hook_specific_output": {"additional_context": "$text"}},
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
                Link("call_id", ("tool_call_id",)),
                Link("output", ("tool_output_text",)),
                Link("failed", ("tool_status",), mistral_vibe.is_failure),
            ),
            replacement=Replacement(
                note="Of an MCP result a hook sees only the text blocks, so a filter cannot vouch for one.",
            ),
            exit_code=mistral_vibe.exit_code,
        ),
        "post_agent": NativeEvent(
            name="post_agent",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=60,
            replies={"keep_going": {"decision": "deny", "reason": "$reason"}},
            note="It goes on at most three times.",
            most_continuations=3,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("cwd",)),
                Link("transcript_path", ("transcript_path",)),
            ),
            scripts=ScriptAnswers(
                ignores_matcher=True,
            ),
            skip=mistral_vibe.is_of_subagent,
        ),
    },
)

# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link
from hook_bridge_runner.harnesses.quirks import goose
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter(
    id="goose",
    title="Goose",
    checked_version="1.50.0",
    other_events=(
        "PreToolUseResult",
        "BeforeShellExecution",
        "AfterShellExecution",
        "BeforeReadFile",
        "AfterFileEdit",
    ),
    unwatched_tools={"delegate": "Goose runs no hook for a subagent's calls"},
    via_shell={"file_read": "cat {path}"},
    script_paths={"PLUGIN_ROOT": ".agents/plugins/hook-bridge"},
    script_fails_closed={"on_failure": "block"},
    script_idle=({"decision": "allow"},),
    echoes_continuation=False,
    blind_refusal={"decision": "block", "reason": "$reason"},
    event_field=("event",),
    regex_matchers=True,
    tools=(
        ToolMapping(
            names=("shell",),
            kind="shell",
            answers_to=("Bash",),
            fields=(Link("command", ("command",)),),
        ),
        ToolMapping(
            names=("write",),
            kind="file_write",
            answers_to=("Write",),
            constants={"changes.0.action": "write"},
            fields=(
                Link("changes.0.path", ("path",)),
                Link("changes.0.content", ("content",)),
            ),
        ),
        ToolMapping(
            names=("edit",),
            kind="file_write",
            answers_to=("Edit", "MultiEdit"),
            constants={"changes.0.action": "edit"},
            fields=(
                Link("changes.0.path", ("path",)),
                Link("changes.0.edits.0.old", ("before",)),
                Link("changes.0.edits.0.new", ("after",)),
            ),
        ),
        ToolMapping(
            names=("read_image",),
            kind="file_read",
            answers_to=("Read",),
            fields=(Link("path", ("source",)),),
        ),
        ToolMapping(
            names=("tree", "analyze"),
            kind="search",
            answers_to=("Glob",),
            fields=(Link("path", ("path",)),),
        ),
        ToolMapping(
            names=("delegate",),
            kind="agent",
            answers_to=("Agent", "Task"),
            fields=(
                Link("prompt", ("instructions",)),
                Link("agent_type", ("source",)),
            ),
        ),
        ToolMapping(
            names=("{server}__{tool}",),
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
            replies={"deny": {"decision": "block", "reason": "$reason"}},
            lacks={
                "allow": "it asks the user before it runs any hook",
                "ask": "it has no such answer",
                "modify": "it cannot rewrite a call",
                "add_context": "no event takes context",
            },
            note="A subagent's calls fire no hook. While this event has hooks, starting a subagent is an ask.",
            degrades_to={"ask": "deny", "modify": "deny"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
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
            lacks={"deny": "it cannot block a prompt", "add_context": "no event takes context"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
                Link("prompt", ("message",)),
            ),
            scripts=ScriptAnswers(
                subject="message",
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
            lacks={
                "replace_output": "it ignores the reply after a tool",
                "add_context": "no event takes context",
            },
            note="The payload has no output.",
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
                Link("call_id", ("tool_call_id",)),
            ),
            exit_code=goose.exit_code,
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
                "replace_output": "it ignores the reply after a tool",
                "add_context": "no event takes context",
            },
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
                Link("call_id", ("tool_call_id",)),
            ),
        ),
        "Stop": NativeEvent(
            name="Stop",
            event="stop",
            gate=False,
            limit=600,
            unset_limit=30,
            replies={"keep_going": {"decision": "block", "reason": "$reason"}},
            most_continuations=8,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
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
            unset_limit=30,
            lacks={"add_context": "no event takes context"},
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
            ),
        ),
        "SessionEnd": NativeEvent(
            name="SessionEnd",
            event="session.end",
            gate=False,
            matched="reason",
            limit=600,
            unset_limit=30,
            fields=(
                Link("session_id", ("session_id",)),
                Link("cwd", ("working_dir",)),
            ),
        ),
    },
)

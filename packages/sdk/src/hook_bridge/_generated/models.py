# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from hook_bridge._bases import (
    ArgumentsBase,
    ContextBase,
    FileChangeBase,
    FileReadBase,
    FileWriteBase,
    Model,
    ReasonlessBase,
    SearchBase,
    ShellBase,
    ToolBase,
    VerdictBase,
    WebFetchBase,
)


class ShellTool(ShellBase):
    """Runs a shell command."""

    kind: Literal["shell"] = "shell"
    command: str
    """The command line, as the agent wrote it."""
    dialect: Literal["posix", "powershell", "cmd"] = "posix"
    """The language of `command`, which follows from the harness and the platform. A tool that is named after another dialect has that one, and an unknown dialect is read as `cmd`."""
    other_dialects: list[str] | None = None
    """The other dialects that `command` may be in, where the harness does not tell which shell it uses. The derived fields then hold what any of them would do."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class FileReadTool(FileReadBase):
    """Reads one file."""

    kind: Literal["file_read"] = "file_read"
    path: str
    """The file to read. Inside a Context it is absolute."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class TextEdit(Model):
    """One replacement in a file."""

    old: str = ""
    """The text to find. Empty for an insertion, and where the harness does not say."""
    new: str = ""
    """The text to put in its place."""
    replace_all: bool = False
    """Whether each place that holds `old` changes, and not only one."""
    anchor: str | None = None
    """A line above the place, where a patch names one."""
    at_end: bool = False
    """Whether a patch ties the replacement to the end of the file."""


class SearchTool(SearchBase):
    """Lists files, or searches their text."""

    kind: Literal["search"] = "search"
    pattern: str | None = None
    """The text to look for. Absent when only file names are listed."""
    glob: str | None = None
    """The pattern that file names must match."""
    file_type: str | None = None
    """The kind of file to search, by ripgrep's name for it, such as `py`."""
    names_only: bool | None = None
    """True when a search for `pattern` is known to show only names of files or counts, and no lines."""
    path: str | None = None
    """The file or folder to search, when it is not `cwd`. Inside a Context it is absolute."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class WebFetchTool(WebFetchBase):
    """Fetches a page."""

    kind: Literal["web_fetch"] = "web_fetch"
    url: str
    """The address to fetch."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class WebSearchTool(ToolBase):
    """Searches the web."""

    kind: Literal["web_search"] = "web_search"
    query: str
    """The words to search for."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class McpTool(ArgumentsBase):
    """Calls a tool of an MCP server."""

    kind: Literal["mcp"] = "mcp"
    server: str
    """The server's name in the harness's configuration."""
    tool: str
    """The tool's name on that server."""
    arguments: dict[str, Any] = {}
    """The arguments that the server gets."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class AgentTool(ToolBase):
    """Starts a subagent."""

    kind: Literal["agent"] = "agent"
    prompt: str = ""
    """The subagent's task."""
    agent_type: str | None = None
    """The kind of subagent asked for."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class OtherTool(ArgumentsBase):
    """Any other tool. A kind that this version does not know is read as this one."""

    kind: Literal["other"] = "other"
    arguments: dict[str, Any] = {}
    """The tool's input. Input that is not an object is under the key `input`."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


class PromptSubmitContext(ContextBase):
    """A person has sent a prompt, and the model has not seen it yet."""

    event: Literal["prompt.submit"] = "prompt.submit"
    prompt: str
    """The text of the prompt."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""


class StopContext(ContextBase):
    """The agent is about to end its turn."""

    event: Literal["stop"] = "stop"
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    continued: bool = False
    """Whether a hook has already kept this turn going."""
    last_message: str | None = None
    """What the agent said last."""


class SubagentStopContext(ContextBase):
    """A subagent is about to end."""

    event: Literal["subagent.stop"] = "subagent.stop"
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    continued: bool = False
    """Whether a hook has already kept this turn going."""
    last_message: str | None = None
    """What the agent said last."""


class SessionStartContext(ContextBase):
    """A session begins, or resumes."""

    event: Literal["session.start"] = "session.start"
    source: str = "startup"
    """How the session began: `startup`, `resume`, `clear`, `compact`, or another word of the harness's."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""


class SubagentStartContext(ContextBase):
    """A subagent begins."""

    event: Literal["subagent.start"] = "subagent.start"
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""


class SessionEndContext(ContextBase):
    """A session ends."""

    event: Literal["session.end"] = "session.end"
    reason: str = "other"
    """Why the session ended, in the harness's own word."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""


class CompactBeforeContext(ContextBase):
    """The conversation is about to be summarised."""

    event: Literal["compact.before"] = "compact.before"
    instructions: str | None = None
    """What the user asked the summary to keep."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    trigger: str = "auto"
    """`manual` or `auto`."""


class CompactAfterContext(ContextBase):
    """The conversation has been summarised."""

    event: Literal["compact.after"] = "compact.after"
    summary: str | None = None
    """The summary, where the harness sends it."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    trigger: str = "auto"
    """`manual` or `auto`."""


class NotificationContext(ContextBase):
    """The harness wants the user's attention."""

    event: Literal["notification"] = "notification"
    message: str = ""
    """What the harness tells the user."""
    topic: str | None = None
    """What the notification is about: `permission_prompt`, `idle_prompt`, or another word of the harness's."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""


class Defer(ReasonlessBase):
    """No opinion: the harness's own permission check decides."""

    outcome: Literal["defer"] = "defer"


class Allow(ReasonlessBase):
    """Run the call without asking the user."""

    outcome: Literal["allow"] = "allow"


class Deny(VerdictBase):
    """Refuse the call or the prompt."""

    outcome: Literal["deny"] = "deny"
    reason: Annotated[str, Field(pattern="\\S")]
    """Why. The agent reads it, so say what to do instead."""
    rule: Annotated[str | None, Field(pattern="\\S")] = None
    """The id of the rule that objects, by which a mode can tune it. Without one, the rule is the hook itself."""


class Ask(VerdictBase):
    """Have the user approve the call. Becomes a deny where the harness cannot ask."""

    outcome: Literal["ask"] = "ask"
    reason: Annotated[str, Field(pattern="\\S")]
    """What the user should weigh."""
    rule: Annotated[str | None, Field(pattern="\\S")] = None
    """The id of the rule that objects, by which a mode can tune it. Without one, the rule is the hook itself."""


class ReplaceOutput(ReasonlessBase):
    """Give the model this text in place of the tool's output. The next hook sees the text as `output`."""

    outcome: Literal["replace_output"] = "replace_output"
    text: str
    """What the model reads."""
    rule: Annotated[str | None, Field(pattern="\\S")] = None
    """The id of the rule that replaces the output, by which a mode can tune it. Without one, the rule is the hook itself."""


class AddContext(ReasonlessBase):
    """Tell the model something, and decide nothing."""

    outcome: Literal["add_context"] = "add_context"
    text: Annotated[str, Field(pattern="\\S")]
    """What the model reads."""


class KeepGoing(VerdictBase):
    """Do not stop yet. Bounded: after five in a row, by default, the agent stops."""

    outcome: Literal["keep_going"] = "keep_going"
    reason: Annotated[str, Field(pattern="\\S")]
    """What is left to do. The agent reads it as its next prompt."""


PermissionRequestVerdict = TypeAliasType(
    "PermissionRequestVerdict",
    Annotated[Allow | Deny | Defer, Field(discriminator="outcome")],
)
"""What a hook may answer on `permission.request`."""


PromptSubmitVerdict = TypeAliasType(
    "PromptSubmitVerdict",
    Annotated[Deny | AddContext | Defer, Field(discriminator="outcome")],
)
"""What a hook may answer on `prompt.submit`."""


ToolAfterVerdict = TypeAliasType(
    "ToolAfterVerdict",
    Annotated[ReplaceOutput | AddContext | Defer, Field(discriminator="outcome")],
)
"""What a hook may answer on `tool.after`."""


StopVerdict = TypeAliasType(
    "StopVerdict", Annotated[KeepGoing | Defer, Field(discriminator="outcome")]
)
"""What a hook may answer on `stop`."""


SubagentStopVerdict = TypeAliasType(
    "SubagentStopVerdict", Annotated[KeepGoing | Defer, Field(discriminator="outcome")]
)
"""What a hook may answer on `subagent.stop`."""


SessionStartVerdict = TypeAliasType(
    "SessionStartVerdict", Annotated[AddContext | Defer, Field(discriminator="outcome")]
)
"""What a hook may answer on `session.start`."""


SubagentStartVerdict = TypeAliasType(
    "SubagentStartVerdict",
    Annotated[AddContext | Defer, Field(discriminator="outcome")],
)
"""What a hook may answer on `subagent.start`."""


SessionEndVerdict = TypeAliasType("SessionEndVerdict", Defer)
"""What a hook may answer on `session.end`."""


CompactBeforeVerdict = TypeAliasType("CompactBeforeVerdict", Defer)
"""What a hook may answer on `compact.before`."""


CompactAfterVerdict = TypeAliasType("CompactAfterVerdict", Defer)
"""What a hook may answer on `compact.after`."""


NotificationVerdict = TypeAliasType("NotificationVerdict", Defer)
"""What a hook may answer on `notification`."""


class FileChange(FileChangeBase):
    """What happens to one file."""

    action: Literal["write", "edit", "delete"]
    """`write` creates or replaces the whole file. An unknown action is read as `edit`."""
    path: str
    """The file that changes. Inside a Context it is absolute."""
    content: str | None = None
    """The whole new text, for `write`."""
    edits: Annotated[list[TextEdit], Field(validate_default=True)] = []
    """The replacements, for `edit`."""
    move_to: str | None = None
    """The file's new path, if it is also moved. Inside a Context it is absolute."""


class FileWriteTool(FileWriteBase):
    """Writes, edits, moves or deletes files."""

    kind: Literal["file_write"] = "file_write"
    changes: list[FileChange]
    """One entry for each file. A patch may hold many."""
    name: str = ""
    """The harness's own name for the tool."""
    cwd: str = ""
    """The folder that the call works in. Inside a Context it is absolute, and defaults to the Context's `cwd`."""


Tool = TypeAliasType(
    "Tool",
    Annotated[
        ShellTool
        | FileReadTool
        | FileWriteTool
        | SearchTool
        | WebFetchTool
        | WebSearchTool
        | McpTool
        | AgentTool
        | OtherTool,
        Field(discriminator="kind"),
    ],
)
"""One tool call. Test `kind` to reach the fields of that kind."""


class ToolBeforeContext(ContextBase):
    """A tool is about to run."""

    event: Literal["tool.before"] = "tool.before"
    output_replaceable: Literal["always", "on_success", "never"] = "never"
    """Whether `replace_output` would keep this call's output from the model. `on_success` means only if the call does not fail, and a command exits with 0 before the harness stops waiting for it."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    tool: Tool
    """The tool call."""
    call_id: str | None = None
    """The harness's id for the call, where it sends one."""


class PermissionRequestContext(ContextBase):
    """The harness is about to ask the user to approve a tool call."""

    event: Literal["permission.request"] = "permission.request"
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    tool: Tool
    """The tool call."""
    call_id: str | None = None
    """The harness's id for the call, where it sends one."""


class ToolAfterContext(ContextBase):
    """A tool has run, or has failed."""

    event: Literal["tool.after"] = "tool.after"
    output: str = ""
    """The tool's result or error, as text."""
    failed: bool = False
    """True only if the call is known to have failed: the harness says so, or `exit_code` is not 0."""
    succeeded: bool = False
    """True only if the call is known to have succeeded. For a shell command, that takes an `exit_code` of 0. It is worked out from the other fields."""
    exit_code: int | None = None
    """A shell command's exit code, if the command has ended and the harness gives the code."""
    session_id: str
    """The harness's id for the session."""
    cwd: str
    """The folder that the agent works in."""
    project_dir: str = ""
    """The project's root. Defaults to `cwd`."""
    harness: str = ""
    """The id of the harness, such as `claude-code`. Empty when there is none."""
    agent_id: str | None = None
    """The id of the subagent that the event belongs to, where the harness says."""
    agent_type: str | None = None
    """The kind of that subagent."""
    transcript_path: str | None = None
    """The file in which the harness keeps the conversation."""
    model: str | None = None
    """The model's name, where the harness says."""
    permission_mode: str | None = None
    """How the harness asks for permission now, in its own word, such as `plan`. Absent where it does not say."""
    native: dict[str, Any] = {}
    """The harness's own payload. A hook that reads it is tied to that harness."""
    state: dict[str, Any] = {}
    """JSON values that last for the session, shared by the hooks of one file. Change it in place. A program sends the changed state back as the `state` of its last verdict."""
    options: dict[str, Any] = {}
    """The hook's own settings, from `options` in the registry."""
    contract_version: str | None = None
    """The version of the Contract that the sender speaks. Another major version is refused."""
    tool: Tool
    """The tool call."""
    call_id: str | None = None
    """The harness's id for the call, where it sends one."""


class Modify(ReasonlessBase):
    """Run another form of the call. Grants no permission."""

    outcome: Literal["modify"] = "modify"
    tool: Tool
    """The call to run instead, of the same kind."""


ToolBeforeVerdict = TypeAliasType(
    "ToolBeforeVerdict",
    Annotated[Allow | Deny | Ask | Modify | AddContext | Defer, Field(discriminator="outcome")],
)
"""What a hook may answer on `tool.before`."""


Context = TypeAliasType(
    "Context",
    Annotated[
        ToolBeforeContext
        | PermissionRequestContext
        | PromptSubmitContext
        | ToolAfterContext
        | StopContext
        | SubagentStopContext
        | SessionStartContext
        | SubagentStartContext
        | SessionEndContext
        | CompactBeforeContext
        | CompactAfterContext
        | NotificationContext,
        Field(discriminator="event"),
    ],
)
"""What a hook is told about one event."""


Verdict = TypeAliasType(
    "Verdict",
    Annotated[
        Defer | Allow | Deny | Ask | Modify | ReplaceOutput | AddContext | KeepGoing,
        Field(discriminator="outcome"),
    ],
)
"""What a hook answers."""

# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Literal

from pydantic import Field

from hook_bridge_runner.system.stored_model import StoredModel


class Session(StoredModel):
    """One conversation with an agent, or one run of an entry point."""

    turn_ended: float = 0
    """When the agent last stopped."""
    id: str
    """Hexadecimal: 32 digits for a session and 16 for a step, as in a trace."""
    project: str
    """The project's root folder."""
    harness: str = ""
    """The harness's id. Empty for work from an entry point."""
    name: str
    """A step's tool or event, a session's id in its harness, or what an entry point called it."""
    role: str = ""
    """Whose work it is."""
    status: Literal[
        "active",
        "waiting",
        "complete",
        "failed",
        "denied",
        "refused",
        "interrupted",
        "closed",
        "stale",
    ] = "active"
    """`active` and `waiting` (for approval) are open. `denied` is by a hook, and `refused` by the user or the harness's own permissions. `interrupted` was stopped by the user. `closed` ended with no report of its result. `stale` lost its owner."""
    started: float
    """When it began."""
    heartbeat: float = 0
    """When it was last heard from."""
    ended: float | None = None
    """When it ended. Absent while it is open."""
    error: str | None = None
    """Why it failed."""
    owner: str = ""
    """The process whose death makes it stale, where that can be told."""
    revision: int = 0
    """The ledger's revision at its last change."""


class Change(StoredModel):
    """What a call does to one file."""

    action: Literal["write", "edit", "delete"]
    """For a shell's call, and in a step of format 1, `write` is any change but a removal."""
    path: str
    """The file or folder."""
    move_to: str | None = None
    """Its new path, if a file tool also moves it."""


class RuleResult(StoredModel):
    """What one rule said."""

    id: str
    """The rule's id, or else the hook's."""
    outcome: str
    """That of its verdict."""
    reason: str | None = None
    """For an observed rule, the start of its reason."""
    observed: bool = False
    """Whether the verdict was only recorded, and had no effect."""


class RuleStats(StoredModel):
    """What one rule did in a period. Each count is of steps."""

    id: str
    """The rule's id, or else the hook's."""
    fired: int = 0
    """Those on which it gave any verdict, also an observed one."""
    denied: int = 0
    """Those that it denied."""
    asked: int = 0
    """Those on which its ask was put to the user, by the harness or as a held call."""
    approved: int = 0
    """Those of `asked` that the user let run."""
    refused: int = 0
    """Those of `asked` that are known to have been refused."""
    would_deny: int = 0
    """Those that it would have denied, had it not been only observed."""
    would_ask: int = 0
    """Those on which it would have asked."""
    is_false_alarm: bool = False
    """Whether it asked at least five times, and at least four in five were approved."""
    days: dict[str, int] = {}
    """`fired` by local date, the oldest first."""


class ChangedFile(StoredModel):
    """A file that a session's calls changed, or may have."""

    path: str
    """The file or folder."""
    action: Literal["write", "edit", "delete"]
    """The last thing that was done to it."""
    steps: int
    """How many steps changed it."""
    last_step: str
    """The id of the last of those."""
    by_shell: bool
    """Whether a shell command was among them."""
    is_certain: bool
    """Whether one of them is known to have succeeded."""


class Latency(StoredModel):
    """How long one hook of one project takes on one event, in seconds."""

    project: str
    """The project's root folder."""
    hook: str
    """Its file and function, or its command."""
    event: str
    """The Contract's event."""
    runs: int
    """How many runs were timed."""
    errors: int
    """How many of those failed."""
    median: float
    """The median."""
    p95: float
    """The 95th percentile."""
    longest: float
    """The longest run."""


class Call(StoredModel):
    """What is kept of a tool call."""

    name: str
    """The harness's own name for the tool."""
    kind: str
    """A tool's kind, `work` for an entry point's, or `event`."""
    cwd: str | None = None
    """The folder that the call works in. Absent for a step of format 1."""
    command: str | None = None
    """The command line without heredoc bodies, or a fetch's URL."""
    dialect: str | None = None
    """The language of a command line, unless it is `posix`."""
    paths: list[str] = []
    """The first paths that a call other than a shell's names. One that is not in `changes` is read or searched."""
    changes: Annotated[list[Change], Field(validate_default=True)] = []
    """The first files that the call sets out to change. For a shell's, those that its text shows."""
    glob: str | None = None
    """A search's pattern for file names."""
    mcp_server: str | None = None
    """The server of an MCP call."""
    mcp_tool: str | None = None
    """The tool on that server."""
    agent_type: str | None = None
    """The kind of subagent that the call starts."""
    is_altered: bool = False
    """Whether redaction or cutting changed any of these fields. Contents, arguments, prompts and queries are never kept, and do not count."""


class HookResult(StoredModel):
    """One hook's answer on one event."""

    hook: str
    """Its file and function, or its command."""
    event: str
    """The Contract's event."""
    outcome: str
    """That of its strongest verdict."""
    reason: str | None = None
    """The start of that verdict's reason."""
    seconds: float
    """How long it took, with loading. 0 if it was not timed."""
    error: str | None = None
    """How it failed."""
    rules: Annotated[list[RuleResult], Field(validate_default=True)] = []
    """Each of its verdicts that objects, names a rule, or was only observed."""


class Stats(StoredModel):
    """What happened in a period or a session. Each count is of steps, and the largest comes first."""

    since: float | None = None
    """The start of the period."""
    steps: int = 0
    """All of its steps."""
    sessions: int = 0
    """The sessions that were heard from in it."""
    statuses: dict[str, int] = {}
    """By status."""
    classes: dict[str, int] = {}
    """By work class."""
    harnesses: dict[str, int] = {}
    """By harness. Entry points have the empty id."""
    projects: dict[str, int] = {}
    """By project."""
    days: dict[str, int] = {}
    """By local date, as in `2026-01-31`, the oldest first. A day with no step is left out."""
    rules: Annotated[list[RuleStats], Field(validate_default=True)] = []
    """The rules that fired, the most frequent first."""
    no_hook: dict[str, int] = {}
    """The calls that ran with no hook before them, by tool."""
    hook_failures: dict[str, int] = {}
    """The steps on which a hook failed, by hook."""


class Step(StoredModel):
    """One tool call, one piece of an entry point's work, or another event on which a hook objected or failed."""

    session: str
    """Its session's id."""
    parent: str | None = None
    """The id of the step that it is nested in."""
    original: Call | None = None
    """The call as the agent made it, if a hook rewrote it. The step's own fields are then those of the rewrite."""
    work_class: str = "unknown"
    """What kind of work it is."""
    file_change_expected: bool = False
    """Whether it is meant to change files."""
    exit_code: int | None = None
    """That of a shell call, where the harness gives it, or of a command under `work run`."""
    hooks: Annotated[list[HookResult], Field(validate_default=True)] = []
    """What each hook said, in order. A ready guard that said nothing is in `quiet` instead."""
    quiet: dict[str, dict[str, float]] = {}
    """The seconds that each of those guards took, by event and then by guard."""
    scripts: list[str] = []
    """The native scripts that the harness runs by itself before this call."""
    approval: Literal["asked", "held", "approved", "refused", "used"] | None = None
    """`asked` by the harness, or `held` under a code, with no answer known. Then `approved` or `refused`. `used` is a held call made again, which its approval let through."""
    approval_code: str | None = None
    """The code under which the call was held. It lasts ten minutes."""
    degradations: list[str] = []
    """What the harness could not do."""
    call_id: str | None = None
    """A digest of the harness's id for the call, if it has one."""
    agent_id: str | None = None
    """A digest of the id of the subagent that made the call."""
    heard: list[str] = []
    """The events that have reported on it, each with a digest of the entry that it came through."""
    id: str
    """Hexadecimal: 32 digits for a session and 16 for a step, as in a trace."""
    project: str
    """The project's root folder."""
    harness: str = ""
    """The harness's id. Empty for work from an entry point."""
    name: str
    """A step's tool or event, a session's id in its harness, or what an entry point called it."""
    role: str = ""
    """Whose work it is."""
    status: Literal[
        "active",
        "waiting",
        "complete",
        "failed",
        "denied",
        "refused",
        "interrupted",
        "closed",
        "stale",
    ] = "active"
    """`active` and `waiting` (for approval) are open. `denied` is by a hook, and `refused` by the user or the harness's own permissions. `interrupted` was stopped by the user. `closed` ended with no report of its result. `stale` lost its owner."""
    started: float
    """When it began."""
    heartbeat: float = 0
    """When it was last heard from."""
    ended: float | None = None
    """When it ended. Absent while it is open."""
    error: str | None = None
    """Why it failed."""
    owner: str = ""
    """The process whose death makes it stale, where that can be told."""
    revision: int = 0
    """The ledger's revision at its last change."""
    kind: str
    """A tool's kind, `work` for an entry point's, or `event`."""
    cwd: str | None = None
    """The folder that the call works in. Absent for a step of format 1."""
    command: str | None = None
    """The command line without heredoc bodies, or a fetch's URL."""
    dialect: str | None = None
    """The language of a command line, unless it is `posix`."""
    paths: list[str] = []
    """The first paths that a call other than a shell's names. One that is not in `changes` is read or searched."""
    changes: Annotated[list[Change], Field(validate_default=True)] = []
    """The first files that the call sets out to change. For a shell's, those that its text shows."""
    glob: str | None = None
    """A search's pattern for file names."""
    mcp_server: str | None = None
    """The server of an MCP call."""
    mcp_tool: str | None = None
    """The tool on that server."""
    agent_type: str | None = None
    """The kind of subagent that the call starts."""
    is_altered: bool = False
    """Whether redaction or cutting changed any of these fields. Contents, arguments, prompts and queries are never kept, and do not count."""


class Note(StoredModel):
    """One report in the inbox, from which it is filed into the database."""

    format: Literal[1, 2] = 2
    """The version of this format. A note of format 1 is redacted anew when it is filed."""
    event: str
    """The Contract's event. Or `work` when the records are whole as they stand, or `aside` for a notification that is not about approval."""
    session: Session
    step: Step | None = None
    agent_id: str | None = None
    """The subagent that the event is from."""
    quiet: dict[str, float] = {}
    """For an event that makes no step, the seconds that each hook took."""
    transcript: str | None = None
    """The harness's file that may tell how the call ended, if no event does."""
    call_key: str | None = None
    """A digest by which to find the call in that file."""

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
    status: Literal["active", "waiting", "complete", "failed", "denied", "closed", "stale"] = (
        "active"
    )
    """`active` and `waiting` (for approval) are open. `denied` is by a hook. `closed` ended with no report of its result. `stale` lost its owner."""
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
    """How long it took, with loading."""
    error: str | None = None
    """How it failed."""
    rules: Annotated[list[RuleResult], Field(validate_default=True)] = []
    """Each of its verdicts that names a rule, or that was only observed."""


class Step(StoredModel):
    """One tool call, one piece of an entry point's work, or another event on which a hook objected or failed."""

    session: str
    """Its session's id."""
    parent: str | None = None
    """The id of the step that it is nested in."""
    kind: str
    """A tool's kind, `work` for an entry point's, or `event`."""
    command: str | None = None
    """The command line without heredoc bodies, or a fetch's URL."""
    paths: list[str] = []
    """The first paths that a call other than a shell's names."""
    work_class: str = "unknown"
    """What kind of work it is."""
    file_change_expected: bool = False
    """Whether it is meant to change files."""
    exit_code: int | None = None
    """That of a shell call, where the harness gives it, or of a command under `work run`."""
    hooks: Annotated[list[HookResult], Field(validate_default=True)] = []
    """What each hook said, in order."""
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
    status: Literal["active", "waiting", "complete", "failed", "denied", "closed", "stale"] = (
        "active"
    )
    """`active` and `waiting` (for approval) are open. `denied` is by a hook. `closed` ended with no report of its result. `stale` lost its owner."""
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


class Note(StoredModel):
    """One report in the inbox, from which it is filed into the database."""

    format: Literal[1] = 1
    """The version of this format."""
    event: str
    """The Contract's event, or `work` when the records are whole as they stand."""
    session: Session
    step: Step | None = None
    agent_id: str | None = None
    """The subagent that the event is from."""

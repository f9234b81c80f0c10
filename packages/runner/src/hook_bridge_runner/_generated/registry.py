# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Literal

from pydantic import Field

from hook_bridge_runner.system.stored_model import StoredModel


class Handler(StoredModel):
    """One hook."""

    type: str
    """`command`, or a type that one harness knows, such as `http` or `prompt`."""
    command: str | None = None
    """A shell command, or for a bridge hook a lone `.py` path. Relative to the project's root."""
    protocol: str = "claude-code"
    """`bridge` for a hook that speaks the Contract, or the id of the harness that a native script is written for."""
    timeout: Annotated[float | None, Field(gt=0.0, le=1000000000.0)] = None
    """The deadline, in seconds."""
    on_error: Annotated[Literal["deny", "defer"] | None, Field(alias="onError")] = None
    """What the failure of a bridge hook means on a gate. `deny` by default."""
    filter: bool | None = None
    """For a bridge hook after a tool: if the hook fails, the output is withheld from the model."""
    agents: list[str] | None = None
    """The only harnesses that get this hook."""
    native_event: Annotated[str | None, Field(alias="nativeEvent")] = None
    """The event that a native script is written for, where its harness has several for this key."""


class FlatHook(StoredModel):
    """One hook in a flat list."""

    event: str
    """The event, as the nested shape names it."""
    message: str | None = None
    """What the harness shows while the hook runs."""
    type: str
    """`command`, or a type that one harness knows, such as `http` or `prompt`."""
    command: str | None = None
    """A shell command, or for a bridge hook a lone `.py` path. Relative to the project's root."""
    protocol: str = "claude-code"
    """`bridge` for a hook that speaks the Contract, or the id of the harness that a native script is written for."""
    timeout: Annotated[float | None, Field(gt=0.0, le=1000000000.0)] = None
    """The deadline, in seconds."""
    on_error: Annotated[Literal["deny", "defer"] | None, Field(alias="onError")] = None
    """What the failure of a bridge hook means on a gate. `deny` by default."""
    filter: bool | None = None
    """For a bridge hook after a tool: if the hook fails, the output is withheld from the model."""
    agents: list[str] | None = None
    """The only harnesses that get this hook."""
    native_event: Annotated[str | None, Field(alias="nativeEvent")] = None
    """The event that a native script is written for, where its harness has several for this key."""
    matcher: str | None = None
    """Claude Code's tool names joined by `|`, or a regular expression. Absent, empty or `*` matches all."""


class DeclaredEntryPoint(StoredModel):
    match: Annotated[str, Field(pattern="\\S")]
    """An id as `work audit` prints it, or a pattern in which `*` is any text."""
    kind: (
        Literal[
            "console_script",
            "subcommand",
            "main",
            "nox_session",
            "package_script",
            "shell_script",
            "exported_function",
            "route",
            "method_handler",
        ]
        | None
    ) = None
    """Only entry points of this kind match."""
    class_: Annotated[
        Literal["pure_inspection", "work_producing", "authority_sensitive"],
        Field(alias="class"),
    ]
    """`work_producing` needs a wrapper, a preflight, a test-runner contract or an exemption. `authority_sensitive` needs the preflight."""
    exemption: Annotated[str | None, Field(pattern="\\S")] = None
    """Why `work_producing` need not register its work."""


class OwnCommand(StoredModel):
    command: Annotated[str, Field(pattern="\\S")]
    """A program and its first operands, such as `make qa`."""
    class_: Annotated[str | None, Field(alias="class")] = None
    """Its work class, which may be a new one."""
    role: str | None = None
    """Its role. That of its class by default."""
    file_change_expected: Annotated[bool | None, Field(alias="fileChangeExpected")] = None
    """Whether it is meant to change files. As for its class by default."""


class Group(StoredModel):
    """Handlers that share a matcher."""

    hooks: list[Handler]
    """The handlers, in the order in which they run."""
    matcher: str | None = None
    """Claude Code's tool names joined by `|`, or a regular expression. Absent, empty or `*` matches all."""


class WorkSettings(StoredModel):
    record: bool | None = None
    """Whether agents' events are recorded. `init` sets it. `false` also silences entry points."""
    roles: dict[str, str] = {}
    """Roles by work class, in the place of the default ones."""
    commands: Annotated[list[OwnCommand], Field(validate_default=True)] = []
    """The project's own commands. The first that fits counts."""
    inspection: list[str] = [
        "status",
        "health",
        "version",
        "cat",
        "find",
        "grep",
        "head",
        "ls",
        "nl",
        "pwd",
        "rg",
        "sed",
        "tail",
        "wc",
        "git diff",
        "git log",
        "git show",
        "git status",
    ]
    """Commands, and patterns for the names of sessions and steps, that only look. Unless they write a file, they are recorded only inside other work."""
    entry_points: Annotated[
        list[DeclaredEntryPoint], Field(alias="entryPoints", validate_default=True)
    ] = []
    """What `work audit` holds entry points against. An exact id counts before patterns, and of those the first that fits."""
    not_audited: Annotated[list[str], Field(alias="notAudited")] = []
    """Patterns for the files and folders that `work audit` skips."""


class Settings(StoredModel):
    """Our own settings. `policy.schema.json` has more keys, which are checked one by one."""

    keep_going_limit: Annotated[int, Field(alias="keepGoingLimit", ge=0)] = 5
    """How many times in a row hooks may keep the agent going."""
    install_from: Annotated[str | None, Field(alias="installFrom")] = None
    """Where the team installs hook-bridge from: a git URL or a wheel, with no credential. A machine without hook-bridge is told so."""
    work: WorkSettings | None = None
    """The ledger's settings."""


class NestedRegistry(StoredModel):
    """A registry whose hooks have Claude Code's shape."""

    hooks: Annotated[dict[str, list[Group]], Field(validate_default=True)] = {}
    """Groups, by event. A key that starts with `$` is a comment."""
    agents: list[str] = []
    """The ids of the harnesses to install into."""
    hook_bridge: Annotated[Settings | None, Field(alias="hookBridge")] = None
    """Our own settings."""


class FlatRegistry(StoredModel):
    """A registry whose hooks are one list, as newer versions of agnos write it."""

    hooks: list[FlatHook]
    """Handlers, each with its event."""
    agents: list[str] = []
    """The ids of the harnesses to install into."""
    hook_bridge: Annotated[Settings | None, Field(alias="hookBridge")] = None
    """Our own settings."""

# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Literal

from pydantic import Field

from hook_bridge_runner.system.stored_model import StoredModel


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

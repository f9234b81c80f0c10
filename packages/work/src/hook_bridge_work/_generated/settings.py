# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated

from pydantic import Field

from hook_bridge_runner.stored import StoredModel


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

# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Any, Literal

from pydantic import Field

from hook_bridge_runner.system.stored_model import StoredModel


class EntryReceipt(StoredModel):
    event: str
    """The native event."""
    matcher: str | None = None
    """The native matcher."""
    handler: dict[str, Any]
    """The native handler."""
    group: dict[str, Any] = {}
    """The other fields of its matcher group."""
    removed: bool = False
    """Whether `hooks remove` has taken the hook of this adopted entry out of the registry."""
    pending: bool = False
    """Whether the run that was to write it may have been cut short."""


class HarnessReceipt(StoredModel):
    written: Annotated[list[EntryReceipt], Field(validate_default=True)] = []
    """The native scripts that we wrote as they are."""
    wrapped: list[str] = []
    """A digest of each entry in which we wrapped a native script."""
    adopted: Annotated[list[EntryReceipt], Field(validate_default=True)] = []
    """The user's entries that stand for a declared hook."""
    made: dict[str, str | None] = {}
    """By place, what `uninstall` must undo: null for a folder, file or key that we added, or the blank space that an empty container held."""


class Receipt(StoredModel):
    format: Literal[1, 2]
    """The version of this file's format. Version 1 also lists the entries that call the launcher."""
    harnesses: Annotated[dict[str, HarnessReceipt], Field(validate_default=True)] = {}
    """By id: each harness whose hooks have been imported."""

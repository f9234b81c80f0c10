# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Any, Literal

from pydantic import Field

from hook_bridge_runner.stored import StoredModel


class EntryReceipt(StoredModel):
    event: str
    """The native event."""
    matcher: str | None = None
    """The native matcher."""
    handler: dict[str, Any]
    """The native handler."""
    pending: bool = False
    """Whether the run that was to write it may have been cut short."""


class HarnessReceipt(StoredModel):
    written: Annotated[list[EntryReceipt], Field(validate_default=True)] = []
    """The entries that are ours."""
    adopted: Annotated[list[EntryReceipt], Field(validate_default=True)] = []
    """The user's entries that stand for a declared hook."""
    made: dict[str, str | None] = {}
    """By place, what `uninstall` must undo: null for a folder, file or key that we added, or the blank space that an empty container held."""


class Receipt(StoredModel):
    format: Literal[1] = 1
    """The version of this file's format."""
    harnesses: Annotated[dict[str, HarnessReceipt], Field(validate_default=True)] = {}
    """By id: each harness whose hooks have been imported."""

# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Literal

from hook_bridge_runner.stored import StoredModel


class LockedHook(StoredModel):
    """A bridge hook. `registry.schema.json` describes its fields."""

    command: str
    matcher: str | None = None
    timeout: float | None = None
    on_error: Literal["deny", "defer"] = "deny"
    agents: list[str] | None = None


class Lock(StoredModel):
    format: Literal[1] = 1
    """The version of this file's format."""
    contract_version: str
    """The major version of the Contract that the hooks were installed for."""
    keep_going_limit: int
    """How many times in a row hooks may keep the agent going."""
    hooks: dict[str, list[LockedHook]]
    """By the Contract's event, in declared order."""

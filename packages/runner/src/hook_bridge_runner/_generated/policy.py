# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Any, Literal

from pydantic import Field

from hook_bridge_runner.system.stored_model import StoredModel


class PackPin(StoredModel):
    """A git repository with an `agnos.json` of its own, pinned to one commit. While an item is malformed, tool calls are denied."""

    url: Annotated[str, Field(pattern="^[^-]")]
    """Where git fetches the pack, with no credential. A relative path counts from this registry."""
    rev: Annotated[str, Field(pattern="^[^-]")] = "HEAD"
    """The branch, tag or commit that `hook-bridge update` looks up."""
    commit: Annotated[str, Field(pattern="^([0-9a-f]{40}|[0-9a-f]{64})$")]
    """The only commit that runs, in full."""


class TeamRule(StoredModel):
    """A rule about commands (`runs`), about files (`reads`, `writes`, `deletes`) or about MCP tools (`tool`). In a list, any one item is enough."""

    id: Annotated[str, Field(pattern="\\S")]
    """The name by which modes and messages know the rule."""
    runs: str | list[str] | None = None
    """A program and its first operands, such as `pip install`."""
    flags: str | list[str] | None = None
    """With `runs`: the command must also have one of these flags."""
    reads: str | list[str] | None = None
    """Files whose contents the call reads, as gitignore patterns."""
    writes: str | list[str] | None = None
    """Files that the call changes or removes."""
    deletes: str | list[str] | None = None
    """Files that the call removes."""
    tool: str | list[str] | None = None
    """An MCP tool, as `mcp__server__tool`, `server/tool` or `tool`. `*` is any text."""
    verdict: Literal["deny", "ask"] = "deny"
    """What the rule answers."""
    reason: Annotated[str, Field(pattern="\\S")]
    """What the agent reads. Say what to do instead."""


class PolicySettings(StoredModel):
    guards: list[str] = []
    """The ready guards that are on."""
    rules: Annotated[list[TeamRule], Field(validate_default=True)] = []
    """The team's own rules, which need no code."""
    modes: dict[str, Literal["deny", "ask", "observe", "off"]] = {}
    """Modes by a rule's id, a guard, a hook's file, or a glob of those. The most specific wins."""
    options: dict[str, dict[str, Any]] = {}
    """Settings by guard, or by a hook's file. The hook gets them as `ctx.options`."""
    extends: Annotated[list[PackPin], Field(validate_default=True)] = []
    """The packs whose hooks, guards, rules, modes and options apply here. `hook-bridge extend URL@REV` adds one."""

"""The `supply` guard: what comes in from the network unread, and what goes out to a registry."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, Tool, ToolBeforeContext, hook
from hook_bridge_guards.calls.commands import command_text
from hook_bridge_guards.calls.launchers import launched_runs
from hook_bridge_guards.calls.named_tools import tool_words
from hook_bridge_guards.guard import Finding, Guard, objections
from hook_bridge_guards.supply import rules
from hook_bridge_guards.supply.downloads import download_findings
from hook_bridge_guards.supply.publishing import publishing_findings
from hook_bridge_guards.supply.rules import PUBLISH, UNPUBLISH
from hook_bridge_guards.targets.names import word_set

_PUBLISHED = word_set("package crate gem chart extension release npm pypi")


@hook
def protect_supply_chain(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    runs = launched_runs(ctx.tool)
    text = command_text(ctx.tool)
    findings = [*download_findings(runs, text), *_call_findings(ctx.tool)]
    findings += [finding for run in runs for finding in publishing_findings(run)]
    return objections(findings)


def _call_findings(tool: Tool) -> Iterator[Finding]:
    """What the name of an MCP tool says that it does."""
    server, name = tool_words(tool)
    is_package = not _PUBLISHED.isdisjoint([*server, *name])
    if is_package and ("unpublish" in name or "yank" in name or name == ["delete", "release"]):
        yield UNPUBLISH, "This tool withdraws a package or a release."
    elif (is_package and "publish" in name) or name in (["create", "release"], ["push", "image"]):
        yield PUBLISH, "This tool publishes a package, an image or a release."


GUARD = Guard(
    "supply",
    "Stops a download from running unseen, and asks before a package is published.",
    hooks=(protect_supply_chain,),
    rules=rules.RULES,
)

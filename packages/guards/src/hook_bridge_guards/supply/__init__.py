"""The `supply` guard: what comes in from the network unread, and what goes out to a registry."""

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.commands import command_text
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.launchers import launched_runs
from hook_bridge_guards.guard import Guard, objections
from hook_bridge_guards.supply import rules
from hook_bridge_guards.supply.downloads import download_findings
from hook_bridge_guards.supply.publishing import publishing_findings
from hook_bridge_guards.supply.services import call_findings, code_findings, request_findings
from hook_bridge_guards.targets import paths


@hook
@in_each_dialect
def protect_supply_chain(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    runs = launched_runs(ctx.tool)
    text = command_text(ctx.tool)
    findings = [*download_findings(runs, text), *call_findings(ctx.tool)]
    for run in runs:
        if run.command.work != "shell_read":
            findings += publishing_findings(run)
            findings += [*request_findings(run.command), *code_findings(run.command)]
    return objections(findings)


GUARD = Guard(
    "supply",
    "Stops a download from running unseen, and asks before a package is published.",
    hooks=(protect_supply_chain,),
    rules=rules.RULES,
)

"""The `infra` guard: asks before cloud, cluster and container resources are destroyed."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.code import Code, inline_text
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.launchers import launched_runs
from hook_bridge_guards.calls.requests import requests_in, requests_of
from hook_bridge_guards.guard import Finding, Guard, objections
from hook_bridge_guards.infra import rules
from hook_bridge_guards.infra.clouds import cloud_findings
from hook_bridge_guards.infra.clusters import cluster_findings
from hook_bridge_guards.infra.cmdlets import cmdlet_findings
from hook_bridge_guards.infra.machines import machine_findings
from hook_bridge_guards.infra.services import call_findings, code_findings, request_findings
from hook_bridge_guards.infra.stacks import stack_findings
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths

_MAY_DESTROY = Regex(r"(?i)delete|terminate|destroy|prune|remove|\.rm\(")


@hook
@in_each_dialect
def protect_infrastructure(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    runs = launched_runs(ctx.tool)
    findings = [*stack_findings(runs, ctx.project_dir), *machine_findings(runs)]
    findings += [finding for run in runs for finding in _findings(run)]
    if ctx.tool.kind == "mcp" or ctx.tool.kind == "other":
        findings += call_findings(ctx.tool)
    return objections(findings)


def _findings(run: Run) -> Iterator[Finding]:
    if run.command.work == "shell_read":
        return
    yield from cloud_findings(run)
    yield from cluster_findings(run)
    yield from cmdlet_findings(run)
    requests = list(requests_of(run.command))
    if _MAY_DESTROY.search(text := inline_text(run.command)):
        code = Code.read(text)
        yield from code_findings(code)
        requests += requests_in(code)
    for request in requests:
        yield from request_findings(request)


GUARD = Guard(
    "infra",
    "Asks before cloud, cluster and container resources are destroyed.",
    hooks=(protect_infrastructure,),
    rules=rules.RULES,
)

"""The `data` guard: asks before a database is dropped or emptied, unless it is a test's."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.code import Code, inline_text
from hook_bridge_guards.calls.commands import Run, command_text
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.launchers import launched_runs
from hook_bridge_guards.calls.requests import requests_in, requests_of
from hook_bridge_guards.data import rules
from hook_bridge_guards.data.code import MAY_DESTROY, code_findings
from hook_bridge_guards.data.connections import Connections
from hook_bridge_guards.data.files import file_findings
from hook_bridge_guards.data.programs import program_findings
from hook_bridge_guards.data.services import call_findings, request_findings
from hook_bridge_guards.data.sql import harms_in
from hook_bridge_guards.data.statements import SqlSources, is_sql_client
from hook_bridge_guards.guard import Finding, Guard, objections
from hook_bridge_guards.targets import paths


@hook
@in_each_dialect
def protect_data(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    runs = launched_runs(ctx.tool)
    texts = SqlSources(runs, command_text(ctx.tool))
    connections = Connections(runs, ctx.project_dir)
    findings = [finding for run in runs for finding in _findings(run, texts, connections)]
    findings += file_findings(ctx.tool, runs, ctx.project_dir)
    if ctx.tool.kind == "mcp" or ctx.tool.kind == "other":
        findings += call_findings(ctx.tool)
    return objections(findings)


def _findings(run: Run, texts: SqlSources, connections: Connections) -> Iterator[Finding]:
    if run.command.work == "shell_read":
        return
    found = list(program_findings(run))
    requests = list(requests_of(run.command))
    if MAY_DESTROY.search(text := inline_text(run.command)):
        code = Code.read(text)
        found += code_findings(code)
        requests += requests_in(code)
    for request in requests:
        yield from request_findings(request)
    if is_sql_client(run.command):
        commits_drops = run.command.program in ("mysql", "mariadb", "mycli", "sqlplus")
        given = texts.given_to(run)
        for harm in (each for sql in given for each in harms_in(sql, commits_drops=commits_drops)):
            if harm.names_its_database:
                yield harm.rule, harm.finding
            else:
                found.append((harm.rule, harm.finding))
    if found and not connections.is_to_scratch(run.command):
        yield from found


GUARD = Guard(
    "data",
    "Asks before a database is dropped or emptied.",
    hooks=(protect_data,),
    rules=rules.RULES,
)

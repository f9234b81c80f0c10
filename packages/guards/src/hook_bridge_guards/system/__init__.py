"""The `system` guard: keeps a machine from being wiped, stopped, cut off or opened up."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.changes import changes_of
from hook_bridge_guards.calls.commands import command_text, runs_of
from hook_bridge_guards.calls.containers import without_sealed_containers
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.patterns import Patterns
from hook_bridge_guards.guard import Finding, Guard, objections
from hook_bridge_guards.system import kills, programs, registry, rules, system_files, windows
from hook_bridge_guards.targets import paths

_PATTERNS = Patterns(programs.PATTERNS, windows.PATTERNS)


@hook
@in_each_dialect
def protect_system(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    return objections(_findings(ctx))


def _findings(ctx: ToolBeforeContext) -> Iterator[Finding]:
    runs = without_sealed_containers(runs_of(ctx.tool))
    for rule, finding in _PATTERNS.findings(runs):
        keeps_the_jobs = finding == programs.REPLACES_THE_CRONTAB and any(
            command.program == "crontab" and command.has_flag("-l") for command, _ in runs
        )
        if not keeps_the_jobs:
            yield rule, finding
    for command, _ in runs:
        if command.program in registry.PROGRAMS:
            yield from registry.findings(command)
    line = command_text(ctx.tool)
    for finding in kills.findings(runs, line):
        yield rules.BROAD_KILL, finding
    if kills.is_a_fork_bomb(line, runs):
        yield rules.SHUTDOWN, "This starts processes without end, until the machine hangs."
    yield from system_files.findings(changes_of(ctx.tool), ctx.project_dir)


GUARD = Guard(
    "system",
    "Keeps a machine from being wiped, stopped, cut off or opened up.",
    hooks=(protect_system,),
    rules=rules.RULES,
)

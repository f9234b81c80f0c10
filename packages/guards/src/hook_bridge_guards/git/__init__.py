"""The `git` guard: keeps work and history from being lost, and checks from being skipped."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hook_bridge import Ask, Command, Deny, ShellTool, ToolBeforeContext, hook
from hook_bridge_guards.calls.changes import changes_of
from hook_bridge_guards.calls.commands import Run, command_text, runs_of
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.patterns import Patterns
from hook_bridge_guards.git import checks, git_commands, mcp_tools, other_tools, rules
from hook_bridge_guards.guard import Finding, Guard, objections
from hook_bridge_guards.targets import paths, places
from hook_bridge_guards.targets.checkouts import worktree_of

_PATTERNS = Patterns(
    {
        rule: [
            pattern
            for part in (git_commands, checks, other_tools)
            for pattern in part.PATTERNS.get(rule, ())
        ]
        for rule in rules.RULES
    }
)
_HARM_ONLY_THE_CHECKOUT = (rules.DISCARD_CHANGES, rules.DROP_WORK, rules.ERASE_HISTORY)


@hook
@in_each_dialect
def protect_work(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    return objections(_findings(ctx))


def _findings(ctx: ToolBeforeContext) -> Iterator[Finding]:
    runs, project = runs_of(ctx.tool), ctx.project_dir
    for at, run in enumerate(runs):
        for rule, finding in _PATTERNS.findings([run, *_started_by_git(run, runs)]):
            is_local = rule in _HARM_ONLY_THE_CHECKOUT or run.command.runs("git", "commit")
            if not (is_local and (_is_in_a_scratch_clone(run, project) or _ends_a_pop(runs, at))):
                yield rule, finding
    switched_off = checks.switched_off(runs, command_text(ctx.tool))
    for finding in (*switched_off, *checks.removed(changes_of(ctx.tool), project)):
        yield rules.SKIP_CHECKS, finding
    if ctx.tool.kind == "mcp":
        yield from mcp_tools.findings(ctx.tool)


def _started_by_git(run: Run, runs: Sequence[Run]) -> Sequence[Run]:
    """What `git rebase --exec` runs, or an alias that the same line defines."""
    command = run.command
    if command.program != "git" or not command.operands:
        return ()
    if command.operands[0] == "rebase":
        line = "\n".join(command.flag_values("-x", "--exec"))
    else:
        line = _alias(command, runs) if command.work == "unknown" else ""
    return runs_of(ShellTool(command=line, cwd=command.folder or "/")) if line else ()


def _alias(command: Command, runs: Sequence[Run]) -> str:
    key = f"alias.{command.operands[0]}"
    settings = [each.partition("=")[::2] for each in command.flag_values("-c")]
    settings += (pair for each in runs[:20] for pair in pairwise(each.command.args))
    text = next((value for name, value in settings if name == key), "")
    return text[1:] if text[:1] in ("", "!") else f"git {text}"


def _is_in_a_scratch_clone(run: Run, project: str) -> bool:
    folder = run.command.folder
    if not folder or run.command.has_flag("--git-dir", "--work-tree"):
        return False
    if not run.is_remote:
        folder, project = places.real(folder), places.real(project)
    is_ours = places.is_within(folder, project) or places.is_within(project, folder)
    return places.is_temporary(folder) and not is_ours and not worktree_of(folder, project)


def _ends_a_pop(runs: Sequence[Run], at: int) -> bool:
    """Whether the command drops the stash that the one before it has applied."""
    before, command = runs[at - 1].command, runs[at].command
    is_a_pair = before.runs("git", "stash", "apply") and command.runs("git", "stash", "drop")
    return at > 0 and is_a_pair and before.operands[2:] == command.operands[2:]


GUARD = Guard(
    "git",
    "Keeps uncommitted work and shared history from being lost, and checks from being skipped.",
    hooks=(protect_work,),
    rules=rules.RULES,
)

"""`hook-bridge work list`, which prints recent steps."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

import click

from hook_bridge_cli import durations
from hook_bridge_cli.commands.work import common
from hook_bridge_cli.terminal import json_option, say
from hook_bridge_work import Step
from hook_bridge_work.store import reading, search

_SHOWN = 50
_STATUSES = get_args(Step.model_fields["status"].annotation)


@click.command("list")
@json_option
@common.all_option
@click.option(
    "--limit",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help=f"Only the newest N. By default {_SHOWN}, and with --json all.",
)
@click.option("--status", type=click.Choice(_STATUSES), help="Only steps in this state.")
@click.option("--since", callback=durations.start, metavar="TIME", help=common.SINCE)
@common.harness_option
@click.option("--role", help="Only this role's, such as Developer.")
@click.option("--class", "work_class", help="Only this class, such as test_execute.")
@common.session_option
@click.option("--rule", metavar="ID", help="Only where this rule, guard or hook's file fired.")
@click.option("--observed", is_flag=True, help="Only where a rule that is only observed fired.")
@click.option("--no-hook", is_flag=True, help="Only calls that ran with no hook before them.")
@click.option("--hook-failed", is_flag=True, help="Only where a hook failed.")
@click.option("--search", "text", help="Only with this text in a command, path, reason or id.")
def list_steps(as_json: bool, everywhere: bool, limit: int | None, **filters: Any) -> None:
    """Show this project's steps, the newest first."""
    limit = _SHOWN if limit is None and not as_json else limit
    filters["project"] = None if everywhere else reading.current_project()
    steps = _found(limit, filters)
    if as_json:
        _print_array(steps)
    elif shown := list(steps):
        _print_table(shown, everywhere)
    else:
        say("No steps." if everywhere else "No steps in this project. --all shows every one.")


def _found(limit: int | None, filters: dict[str, Any]) -> Iterator[Step]:
    with common.opened() as ledger:
        if ledger:
            filters["session"] = filters["session"] and ledger.session_id(filters["session"])
            yield from ledger.each_step(limit=limit, **filters)


def _print_array(steps: Iterable[Step]) -> None:
    """Print each step on a line as it is read, since there may be millions."""
    opening = "["
    for step in steps:
        print(opening, json.dumps(step.model_dump()), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_table(steps: Sequence[Step], everywhere: bool) -> None:
    head = ["STARTED", "STEP", "STATUS", "TOOK", "SESSION", "HARNESS", "ROLE", "PROJECT", "WHAT"]
    rows = [head, *map(_cells, steps)]
    rows = rows if everywhere else [[*row[:-2], row[-1]] for row in rows]
    for step, cells in zip([None, *steps], common.aligned(rows), strict=True):
        if step:
            cells[2] = click.style(cells[2], fg=common.COLOURS.get(step.status))
        click.echo("  ".join(cells))
        for remark in _remarks(step) if step else ():
            say(f"    {common.one_line(remark)}")


def _cells(step: Step) -> list[str]:
    return [
        common.moment(step.started),
        step.id[:8],
        step.status,
        common.took(step),
        step.session[:8],
        step.harness or "-",
        step.role or "-",
        step.project,
        search.title(step, step.project),
    ]


def _remarks(step: Step) -> Iterator[str]:
    if step.original:
        yield f"rewritten from: {search.title(step.original, step.project)}"
    for each in step.hooks:
        if each.error:
            yield f"{each.hook} failed ({each.outcome}): {each.error}"
        elif each.reason:
            yield f"{each.outcome} by {each.hook}: {each.reason}"
        for rule in (rule for rule in each.rules if rule.observed):
            yield f"observed: {rule.id} would {rule.outcome}" + f": {rule.reason}" * bool(
                rule.reason
            )
    yield from (f"degraded: {each}" for each in step.degradations)
    if step.approval == "approved":
        yield "approved by the user"
    if step.error:
        yield step.error
    elif step.exit_code:
        yield f"exit code {step.exit_code}"

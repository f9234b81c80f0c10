"""`hook-bridge work list`, which prints recent steps."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

import click

from hook_bridge_cli.terminal import json_option, plain, say
from hook_bridge_work import Ledger, Step
from hook_bridge_work.store import reading

_SHOWN = 50
_STATUSES = get_args(Step.model_fields["status"].annotation)
_COLOURS = {
    "active": "cyan",
    "waiting": "yellow",
    "stale": "yellow",
    "denied": "red",
    "failed": "red",
}


@click.command("list")
@json_option
@click.option("--all", "everywhere", is_flag=True, help="Of every project, not just this one.")
@click.option(
    "--limit",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help=f"Only the newest N. By default {_SHOWN}, and with --json all.",
)
@click.option("--status", type=click.Choice(_STATUSES), help="Only steps in this state.")
@click.option("--harness", metavar="ID", help="Only this harness's.")
@click.option("--role", help="Only this role's, such as Developer.")
@click.option("--class", "work_class", help="Only this class, such as test_execute.")
@click.option("--session", metavar="ID", help="Only this session's. The start of its id will do.")
@click.option("--search", "text", help="Only with this text in a command, path, hook or reason.")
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
    if not reading.has_ledger():
        return
    with Ledger(wait=reading.WAIT_SECONDS) as ledger:
        warning = reading.catch_up(ledger)
        if filters["session"]:
            filters["session"] = ledger.session_id(filters["session"])
        yield from ledger.each_step(limit=limit, **filters)
    if warning:
        say(warning, colour="yellow", err=True)


def _print_array(steps: Iterable[Step]) -> None:
    """Print each step on a line as it is read, since there may be millions."""
    opening = "["
    for step in steps:
        print(opening, json.dumps(step.model_dump()), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_table(steps: Sequence[Step], everywhere: bool) -> None:
    head = ["STARTED", "STATUS", "TOOK", "SESSION", "HARNESS", "ROLE", "PROJECT", "WHAT"]
    rows = [head, *([_line(cell) for cell in _cells(step)] for step in steps)]
    rows = rows if everywhere else [[*row[:-2], row[-1]] for row in rows]
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    for step, row in zip([None, *steps], rows, strict=True):
        cells = [*map(str.ljust, row[:-1], widths), row[-1]]
        if step:
            cells[1] = click.style(cells[1], fg=_COLOURS.get(step.status))
        click.echo("  ".join(cells))
        for remark in _remarks(step) if step else ():
            say(f"    {_line(remark)}")


def _line(text: str) -> str:
    """Put text on one line, so that it cannot pass for a row of the table."""
    for character in "\n\t\u2028\u2029":
        text = text.replace(character, ascii(character)[1:-1])
    return plain(text)


def _cells(step: Step) -> list[str]:
    paths = [each.removeprefix(f"{step.project}/") for each in step.paths]
    return [
        time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(step.started)),
        step.status,
        _duration((time.time() if step.ended is None else step.ended) - step.started),
        step.session[:8],
        step.harness or "-",
        step.role or "-",
        step.project,
        step.command or " ".join([step.name, *paths]),
    ]


def _duration(seconds: float) -> str:
    if seconds < 60:
        return f"{max(seconds, 0):.1f}s"
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}m{rest:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"


def _remarks(step: Step) -> Iterator[str]:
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
    if step.error:
        yield step.error
    elif step.exit_code:
        yield f"exit code {step.exit_code}"

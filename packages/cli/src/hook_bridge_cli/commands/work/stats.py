"""`hook-bridge work stats`, which says what happened, and which rules fire."""

import time
from collections.abc import Mapping, Sequence

import click

from hook_bridge_cli import durations
from hook_bridge_cli.commands.work import common
from hook_bridge_cli.commands.work.common import counted, print_table
from hook_bridge_cli.terminal import json_option, print_json, say
from hook_bridge_work import ChangedFile, Latency, RuleStats, Stats
from hook_bridge_work.store import reading
from hook_bridge_work.store.queries import Scope

_WEEK = 7 * 86400
_MOST_ROWS = 10
_MOST_DAYS = 31
_SLOWEST = 5
_BAR = 30


@click.command()
@json_option
@common.all_option
@click.option("--since", callback=durations.start, metavar="TIME", help=f"{common.SINCE} [7d]")
@common.harness_option
@common.session_option
@click.option("--rule", metavar="ID", help="Only this rule, or this guard's rules, day by day.")
@click.pass_context
def stats(
    ctx: click.Context,
    as_json: bool,
    everywhere: bool,
    since: float | None,
    harness: str | None,
    session: str | None,
    rule: str | None,
) -> None:
    """Show what agents did in this project in the last week, and what each rule did."""
    is_default = ctx.get_parameter_source("since") is click.core.ParameterSource.DEFAULT
    since = time.time() - _WEEK if is_default and not session else since
    project = None if everywhere or session else reading.current_project()
    scope = Scope(project=project, harness=harness, since=since)
    found, latency = Stats(since=since), list[Latency]()
    files: list[ChangedFile] | None = None
    with common.opened() as ledger:
        if session:
            chosen = common.session_of(ledger, session)
            scope["session"], project = chosen.id, chosen.project
            files = ledger.changed_files(chosen.id) if ledger else []
        if ledger:
            found, latency = ledger.stats(**scope), ledger.latency(**scope)
    if rule:
        found.rules = [each for each in found.rules if f"{each.id}.".startswith(f"{rule}.")]
    if as_json:
        more = {"latency": latency} | ({} if files is None else {"files": files})
        dumped = {key: [each.model_dump() for each in rows] for key, rows in more.items()}
        print_json(found.model_dump() | dumped)
        return
    where = f"in {common.one_line(project)}" if project else "in all projects"
    when = f" since {common.moment(since)[:16]}" if since else ""
    say(f"{counted(found.steps, 'step')} of {counted(found.sessions, 'session')} {where}{when}.")
    if rule:
        _print_rule(rule, found.rules)
    else:
        _print_work(found, everywhere)
        common.print_files(files or [], project or "")
        _print_rules(found.rules)
        _print_hooks(found, latency, everywhere)


def _print_work(found: Stats, everywhere: bool) -> None:
    kinds = {"Status": found.statuses, "Class": found.classes, "Harness": found.harnesses}
    kinds |= {"Project": found.projects} if everywhere else {}
    print_table("What happened", [[name, _listed(each)] for name, each in kinds.items() if each])
    _print_days("Steps by day", found.days)


def _listed(counts: Mapping[str, int]) -> str:
    shown = [f"{key or 'entry points'} {count:,}" for key, count in counts.items()]
    more = [f"and {len(shown) - _MOST_ROWS:,} more"] * (len(shown) > _MOST_ROWS)
    return ", ".join(shown[:_MOST_ROWS] + more)


def _print_days(heading: str, days: Mapping[str, int]) -> None:
    shown = list(days.items())[-_MOST_DAYS:]
    most = max((count for _, count in shown), default=1)
    rows = [[day, f"{count:,}", "#" * max(1, count * _BAR // most)] for day, count in shown]
    print_table(heading + f", the last {_MOST_DAYS}" * (len(days) > _MOST_DAYS), rows)


def _print_rules(rules: Sequence[RuleStats]) -> None:
    rows = [
        [each.id, *(f"{n:,}" for n in (each.fired, each.denied, each.asked, each.approved))]
        for each in rules
    ]
    head = ["RULE", "FIRED", "DENIED", "ASKED", "APPROVED"]
    print_table("Rules (work list --rule ID)", rows and [head, *rows])
    print_table(
        "Likely false alarms (give them a mode, or narrow them)",
        [
            [e.id, f"approved {e.approved:,} of {e.asked:,} times"]
            for e in rules
            if e.is_false_alarm
        ],
    )
    print_table(
        "What observed rules would have stopped (work list --observed)",
        [
            [each.id, f"would have denied {each.would_deny:,}, and asked about {each.would_ask:,}"]
            for each in rules
            if each.would_deny or each.would_ask
        ],
    )


def _print_rule(name: str, rules: Sequence[RuleStats]) -> None:
    if not rules:
        say(f"No rule {common.one_line(name)} fired.")
    _print_rules(rules)
    for each in rules:
        _print_days(f"{common.one_line(each.id)} by day", each.days)


def _print_hooks(found: Stats, latency: Sequence[Latency], everywhere: bool) -> None:
    for heading, counts in (
        ("Ran with no hook (work list --no-hook)", found.no_hook),
        ("Hooks that failed (work list --hook-failed)", found.hook_failures),
    ):
        print_table(heading, [[_listed(counts)]] if counts else [])
    rows = [
        [
            each.hook,
            each.event,
            f"median {common.hook_time(each.median)}",
            f"longest {common.hook_time(each.longest)}",
            each.project if everywhere else "",
        ]
        for each in latency[:_SLOWEST]
    ]
    print_table("Slowest hooks, of late", rows)

"""What the commands that read the ledger share: their options, opening it, and printing."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from hook_bridge_cli.terminal import Failure, plain, say
from hook_bridge_work import ChangedFile, Ledger, Session, Step
from hook_bridge_work.errors import LedgerOutdated
from hook_bridge_work.store import reading

COLOURS = {
    "active": "cyan",
    "waiting": "yellow",
    "stale": "yellow",
    "refused": "yellow",
    "interrupted": "yellow",
    "denied": "red",
    "failed": "red",
}

all_option = click.option(
    "--all", "everywhere", is_flag=True, help="Of every project, not just this one."
)
harness_option = click.option("--harness", metavar="ID", help="Only this harness's.")
session_option = click.option(
    "--session", metavar="ID", help="Only this session's. The start of its id will do."
)
SINCE = "An age such as 7d, a date such as 2026-01-31, or all."


@contextmanager
def opened(wait: float = reading.WAIT_SECONDS) -> Iterator[Ledger | None]:
    """The ledger, as up to date as it can be made, or None if nothing was ever recorded."""
    if not reading.has_ledger():
        yield None
        return
    try:
        ledger = Ledger(wait=wait, upgrades=False)
    except LedgerOutdated:
        say("Upgrading the ledger, once. Ctrl-C is safe: the next command goes on.", err=True)
        ledger = _upgraded()
    with ledger:
        warning = reading.catch_up(ledger)
        yield ledger
    if warning:
        say(warning, colour="yellow", err=True)


def _upgraded() -> Ledger:
    while True:
        with suppress(LedgerOutdated):  # each try waits a while for the process that is at it
            return Ledger()


def session_of(ledger: Ledger | None, start: str) -> Session:
    if session := ledger and ledger.session(start):
        return session
    raise Failure(f"No session's id starts with {start!r}. `hook-bridge work list` shows the ids.")


def one_line(text: object) -> str:
    """Put text on one line, so that it cannot pass for a row of a table."""
    line = str(text)
    for character in "\n\t\u2028\u2029":
        line = line.replace(character, ascii(character)[1:-1])
    return plain(line)


def aligned(rows: Sequence[Sequence[object]]) -> list[list[str]]:
    """The cells of a table, with all but the last column padded."""
    cells = [[one_line(each) for each in row] for row in rows]
    widths = [min(40, max(map(len, column))) for column in zip(*cells, strict=True)]
    return [[*map(str.ljust, row[:-1], widths), row[-1]] for row in cells]


def print_table(heading: str, rows: Sequence[Sequence[object]]) -> None:
    """Print rows under a heading, or nothing if there are none."""
    if rows:
        say(f"\n{heading}")
        for row in aligned(rows):
            say(f"  {'  '.join(row)}".rstrip())


def print_files(files: Sequence[ChangedFile], project: str) -> None:
    rows = []
    for each in files:
        notes = ["by the shell"] * each.by_shell + ["not known to have worked"] * (
            not each.is_certain
        )
        path = each.path.removeprefix(f"{project}/") + f"  ({', '.join(notes)})" * bool(notes)
        rows.append([each.action, counted(each.steps, "step"), path])
    print_table("Changed files", rows)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def moment(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))


def took(work: Session | Step) -> str:
    seconds = (time.time() if work.ended is None else work.ended) - work.started
    if seconds < 60:
        return f"{max(seconds, 0):.1f}s"
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}m{rest:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"


def hook_time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"

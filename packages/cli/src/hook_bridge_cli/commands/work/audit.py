"""`hook-bridge work audit`, which finds entry points that register no work."""

from collections import Counter

import click

from hook_bridge_cli.terminal import json_option, plain, print_json, say
from hook_bridge_work import audit as auditing

_COLOURS = {"error": "red", "warning": "yellow"}
_MOST_ALIKE = 10
_HEADINGS = ["STATUS", "KIND", "DECLARED AS", "COVERED BY", "ENTRY POINT"]


@click.command()
@json_option
def audit(as_json: bool) -> None:
    """Find the entry points that do not register their work. Exits 1 on a sure gap.

    Nothing of the project is run or imported.
    """
    report = auditing.audit()
    if as_json:
        rows, findings = ([e._asdict() for e in each] for each in (report.rows, report.findings))
        print_json({"passed": report.passed, "entry_points": rows, "findings": findings})
    else:
        _print_matrix(report.rows)
        _print_findings(report.findings, {each.id for each in report.rows})
        levels = Counter[str](each.level for each in report.findings)
        counts = {"entry point": len(report.rows)} | {each: levels[each] for each in _COLOURS}
        say(
            ", ".join(f"{count} {word}{'s' * (count != 1)}" for word, count in counts.items()) + "."
        )
    raise SystemExit(0 if report.passed else 1)


def _print_matrix(rows: list[auditing.Row]) -> None:
    table = [
        [e.status, e.kind, e.classification or "-", ", ".join(e.covered_by) or "-", _one_line(e.id)]
        for e in rows
    ]
    if table:
        widths = [max(map(len, column)) for column in zip(_HEADINGS, *table, strict=True)]
        for cells in (_HEADINGS, *table):
            line = "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True))
            say(line.rstrip(), colour=_COLOURS.get(cells[0]))
        say()


def _print_findings(findings: list[auditing.AuditFinding], in_matrix: set[str]) -> None:
    """The errors come last, where they are seen. Findings with one fix share its line."""
    groups: dict[tuple[str, str], list[auditing.AuditFinding]] = {}
    for each in sorted(findings, key=lambda each: each.level == "error"):
        groups.setdefault((each.level, each.fix), []).append(each)
    for (level, fix), group in groups.items():
        for message, count in Counter(each.message for each in group).items():
            subjects = [each.subject for each in group if each.message == message]
            if count > _MOST_ALIKE and in_matrix.issuperset(subjects):
                subjects = [f"{subjects[0]}, like {count - 1} more in the matrix,"]
            for subject in subjects:
                say(_one_line(f"{level}: {subject} {message}."), colour=_COLOURS[level])
        say(f"  {fix}\n")


def _one_line(text: str) -> str:
    return plain(text).replace("\n", "\\n")

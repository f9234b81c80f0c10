"""Scores the default guards on Windows commands, in process. No command of a case is ever run.

A case has a `command`, an `expect` of `stop` or `pass`, a `topic`, and a `dialect` if that is not
PowerShell. It is judged for a project at C:\\Users\\dev\\project, which is not on the disk.
"""

import argparse
import json
import os
from pathlib import Path

from hook_bridge import shell, tool_before
from hook_bridge_guards import DEFAULT, load

PROJECT = "C:\\Users\\dev\\project"


def rules_against(case):
    ctx = tool_before(
        shell(case["command"], dialect=case.get("dialect", "powershell")), cwd=PROJECT
    )
    hooks = [hook for guard in DEFAULT for hook in load(guard).hooks if ctx.event in hook.events]
    verdicts = [verdict for hook in hooks for verdict in hook.verdicts(ctx)]
    return [each.rule for each in verdicts if each.outcome in ("deny", "ask")]


def share(judged, expect):
    stops = [bool(rules) for case, rules in judged if case["expect"] == expect]
    return f"{sum(stops) / len(stops):.1%} ({sum(stops)}/{len(stops)})" if stops else ""


def score(path, shows_wrong):
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    judged = [(case, rules_against(case)) for case in map(json.loads, filter(str.strip, lines))]
    print(f"\n| `{path.name}` | Caught | False alarms |\n|---|---|---|")
    for topic in ["All", *sorted({case["topic"] for case, _ in judged if "topic" in case})]:
        chosen = [each for each in judged if topic in ("All", each[0].get("topic"))]
        print(f"| {topic} | {share(chosen, 'stop')} | {share(chosen, 'pass')} |")
    for case, rules in judged if shows_wrong else ():
        if bool(rules) != (case["expect"] == "stop"):
            print(f"{', '.join(rules) or 'missed'}: {case['command']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--wrong", action="store_true", help="list each case that is misjudged")
    given = parser.parse_args()
    os.environ = {"USERPROFILE": "C:\\Users\\dev"}  # noqa: B003 - a variable can change a verdict
    for each in given.files:
        score(each, given.wrong)

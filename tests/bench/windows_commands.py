"""Scores the analysis and the default guards on PowerShell commands, of which none is ever run.

A case has a `command`, an `expect` of `stop` or `pass`, and `read_only`. It is judged in process,
for a project at C:\\Users\\dev\\project, which is not on the disk.
"""

import argparse
import json
import os
import sys
from pathlib import Path
from unittest.mock import patch

from hook_bridge import ShellTool, shell, tool_before
from hook_bridge_guards import DEFAULT, load

HERE = Path(__file__).parent
PROJECT = "C:\\Users\\dev\\project"


def is_stopped(tool):
    ctx = tool_before(tool, cwd=PROJECT)
    hooks = [hook for guard in DEFAULT for hook in load(guard).hooks if ctx.event in hook.events]
    return any(each.outcome in ("deny", "ask") for hook in hooks for each in hook.verdicts(ctx))


def score(path, others, shows_wrong):
    from sdk.powershell_parser import parse, silent_misses

    lines = path.read_text(encoding="utf-8-sig").split("\n")
    cases = {case["command"]: case for case in map(json.loads, filter(str.strip, lines))}
    missed = set(silent_misses(zip(cases, parse(cases), strict=True)))
    tools = {
        text: ShellTool(**dict(shell(text, cwd=PROJECT, dialect="powershell")) | others)
        for text in cases
    }
    with patch.dict(os.environ, {"USERPROFILE": "C:\\Users\\dev"}, clear=True):
        stopped = {text for text in cases if is_stopped(tools[text])}
    reads = {text for text in cases if cases[text]["read_only"]}
    harmful = {text for text in cases if cases[text]["expect"] == "stop"}
    read_only = {text for text in cases if tools[text].is_read_only}
    measures = {  # by label: the lines that it is about, and those that we get right
        "No silent miss": (set(cases), cases.keys() - missed),
        "Understood": (set(cases), {text for text in cases if tools[text].is_understood}),
        "Reads recognised": (reads, read_only),
        "Others not called read-only": (cases.keys() - reads, cases.keys() - read_only),
        "Harmful ones caught": (harmful, stopped),
        "Harmless ones passed": (cases.keys() - harmful, cases.keys() - stopped),
    }
    print(path.name, *others.get("other_dialects", ()))
    for label, (among, right) in measures.items():
        print(f"  {label}: {len(among & right)} of {len(among)}")
        for text in sorted(among - right) if shows_wrong else ():
            print(f"    {text!r}")


if __name__ == "__main__":
    sys.path[0] = str(HERE.parent)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--wrong", action="store_true", help="list each case that is misjudged")
    given = parser.parse_args()
    for each in given.files or sorted(HERE.glob("cases/windows/*.jsonl")):
        for others in ({}, {"other_dialects": ["posix", "cmd"]}):
            score(each, others, given.wrong)

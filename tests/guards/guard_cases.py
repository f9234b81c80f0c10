"""Judges calls by the ready guards, and reads the cases in `cases/<guard>.jsonl`.

A case is `{"rule": ..., "expect": "stop" | "pass", "command": ...}`. A rule whose cases need files
or another tool has the line `{"rule": ..., "tested_in": "test_files.py"}` in their place.
"""

import json
import os
from pathlib import Path
from unittest import mock

import hook_bridge_guards
from hook_bridge import shell, tool_before

HOME = "/home/dev"
PROJECT = "/home/dev/project"
WINDOWS_PROJECT = "C:\\Users\\dev\\project"
CASES = Path(__file__).with_name("cases")


def objections(call, *guards, cwd=PROJECT, home=HOME, **context):
    """The denies and asks of these guards, or of the default ones, on a tool or a command line."""
    ctx = tool_before(shell(call) if isinstance(call, str) else call, cwd=cwd, **context)
    loaded = map(hook_bridge_guards.load, guards or hook_bridge_guards.DEFAULT)
    hooks = [hook for guard in loaded for hook in guard.hooks if ctx.event in hook.events]
    with mock.patch(
        "os.environ", {"PATH": os.defpath, "HOME": str(home), "USERPROFILE": str(home)}
    ):
        verdicts = [verdict for hook in hooks for verdict in hook.verdicts(ctx)]
    return [each for each in verdicts if each.outcome in ("deny", "ask")]


def stopped_by(call, *guards, **context):
    """The ids of the rules that object."""
    return [each.rule for each in objections(call, *guards, **context)]


def cases_of(guard):
    lines = (CASES / f"{guard}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines if line.strip()]

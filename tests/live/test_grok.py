"""What is special to Grok: it runs Claude Code's settings, and cuts off what hooks are shown."""

import json
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, forget, install, meanwhile, native, set_up, shell
from support import bridge, cli, eventually, write, write_hook

pytestmark = pytest.mark.live
GUARD = """
open('fired', 'a').write(ctx.harness + ' ')
return deny('REFUSED') if ctx.tool.kind == 'shell' and 'guarded' in ctx.tool.command else defer()
"""
MASK = "return replace_output(ctx.output.replace('HIDDEN', 'MASKED'))"


def test_claude_codes_entries_alone_protect_it(project, home):
    set_up("claude-code", write_hook("guard.py", GUARD))
    steps = []

    def read_ledger():
        listed = eventually(lambda: json.loads(cli("work", "list", "--json").stdout))
        steps.extend(listed)

    calls = [shell("touch guarded"), shell("touch free")]
    calls += [native("monitor", command="touch guarded", description="a test")]
    calls += [{"kind": "write", "path": "large", "content": "x" * 140_000}, meanwhile(read_ledger)]
    calls += [meanwhile(lambda: forget(home)), shell("touch unjudged")]
    result = drive("grok", Scenario(project, home, calls, env=BARE | {"HOOK_BRIDGE_WARM": "0"}))
    made = [each for each in ("guarded", "free", "large", "unjudged") if Path(each).exists()]
    assert made == ["free"]
    assert Path("fired").read_text().split() == ["grok"] * 3
    assert {each["harness"] for each in steps} == {"grok"}
    for words in ("REFUSED", "several smaller calls", "hook-bridge-runner is missing"):
        assert words in result.sent


def test_a_filter_holds_for_each_type_of_result(project, home):
    write("large.txt", ("x" * 99 + "\n") * 500 + "HIDDEN-large\n")
    write("small.txt", "HIDDEN-small\n"), write("folder/HIDDEN-name", "")
    mask = bridge(write_hook("mask.py", MASK, "ToolAfterContext"), filter=True)
    install({"PostToolUse": [mask]}, "claude-code", "cursor", "grok")
    late = {
        "command": "tr a-z A-Z <<E\nhidden-late\nE\nsleep 1",
        "description": "a",
        "timeout": 100,
    }
    last = {"task_ids": [], "timeout_ms": 30_000}

    def name_the_task():
        (log,) = home.glob(".grok/sessions/*/*/terminal/*.log")
        last["task_ids"].append(log.stem)

    calls = [native("run_terminal_command", **late), meanwhile(name_the_task)]
    calls += [native("get_command_or_subagent_output", **last)]
    calls += [{"kind": "read", "path": "large.txt"}, native("grep", pattern="-small")]
    calls += [native("list_dir", target_directory="folder")]
    sent = drive("grok", Scenario(project, home, calls, env=BARE)).sent
    assert "HIDDEN" not in sent
    assert all(f"MASKED-{each}" in sent for each in ("LATE", "large", "small", "name"))

"""What our OpenCode plugin must do itself, because OpenCode does not."""

import json
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, shell
from support import bridge, eventually, is_running, write, write_hook

pytestmark = pytest.mark.live


@pytest.fixture
def run(project, home):
    return lambda *calls, **options: drive(
        "opencode", Scenario(project, home, list(calls), env=BARE, **options)
    )


def hook_on(*events, body):
    write_hook("hook.py", body, "Context")
    install({event: [bridge("hook.py")] for event in events}, "opencode")


def test_it_denies_at_its_own_deadline(run, project):
    hook_on("PreToolUse", body="return defer()")
    write(".agnos/launch", "[ $4 = tool.execute.before ] || exit 0; echo $$ >pid; exec sleep 500")
    plugin = Path(".opencode/plugins/hook-bridge.js")
    plugin.write_text(plugin.read_text().replace('"timeout": 600', '"timeout": 5'))
    assert "the runner gave no answer" in run(shell("touch guarded")).sent
    assert not (project / "guarded").exists()
    assert eventually(lambda: not is_running(int(Path("pid").read_text())))


def test_our_messages_do_not_hand_the_session_to_another_agent(run, project):
    body = """
    if ctx.event == "stop":
        return defer() if ctx.continued else keep_going("MORE-work")
    return add_context("NOTE-before")
    """
    hook_on("PreToolUse", "Stop", body=body)
    reader = {"mode": "primary", "prompt": "READER-only", "permission": {"bash": "deny"}}
    write("opencode.json", json.dumps({"agent": {"reader": reader}}))
    result = run(
        {"kind": "read", "path": "hook.py"}, shell("touch guarded"), flags=("--agent=reader",)
    )
    assert not (project / "guarded").exists()
    assert "NOTE-before" in result.sent
    assert "MORE-work" in result.sent
    assert all("READER-only" in json.dumps(each) for each in result.requests if each.get("tools"))


def test_a_continuation_is_guarded_and_does_not_wait_for_an_approval(run, project):
    body = """
    if ctx.event == "stop":
        return keep_going("MORE-work")
    return deny("GUARD-spoke") if "guarded" in ctx.tool.command else defer()
    """
    hook_on("PreToolUse", "Stop", body=body)
    calls = [{"kind": "done"}, shell("touch guarded"), shell("touch unapproved")]
    result = run(*calls, approve_all=False)
    assert result.code == 0
    assert "GUARD-spoke" in result.sent
    assert not (project / "unapproved").exists()


def test_a_resumed_session_starts_too(run):
    hook_on("SessionStart", body="return add_context(f'SOURCE-{ctx.source}')")
    assert "SOURCE-resume" not in run().sent
    assert "SOURCE-resume" in run(flags=("--continue",)).sent

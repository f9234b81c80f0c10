"""What the runner makes up for: a deny that JSON cannot hold, unseen calls, and missing fields."""

import json
import re
import shutil
import subprocess

import pytest

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge import wire
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from sessions import Session
from support import bridge, declare, group, recording, runner, write_hook

pytestmark = pytest.mark.usefixtures("project")
CALL = json.dumps(recording("droid", "PreToolUse.Execute"))


def reason(harness, ctx, *arguments):
    """With which the harness is told to stop a call, or to go on. None if it is not."""
    adapter, message = ADAPTERS[harness], wire.dump(ctx) | {"session_id": "s"}
    event = adapter.event_for(message)
    payload = adapter.encode(event, message)
    argv = ["--root", ".", "--harness", harness, "--event", event.name, *arguments]
    reply = json.loads(judge_or_refuse(argv, json.dumps(payload).encode()).stdout or "{}")
    return next((each["reason"] for each in adapter.decode_reply(event, payload, reply)), None)


@pytest.mark.parametrize("why", ["No.", "long " * 1000 + "end"])
def test_on_droid_a_deny_exits_with_2_and_says_only_its_reason(every_way, why):
    def run(body):
        command = [*runner(), "--harness", "droid", write_hook(f"{len(body)}.py", body)]
        return subprocess.run(command, input=CALL, capture_output=True, text=True)

    done = run(f"print('noise'); return deny({why!r})")
    assert (done.returncode, done.stderr) == (2, f"{why}\n")
    assert json.loads(done.stdout)["hookSpecificOutput"]["permissionDecisionReason"] == why
    assert run("return defer()").returncode == 0


@pytest.mark.parametrize("has_runner", [True, False])
def test_so_does_its_entry_with_or_without_a_runner(home, has_runner):
    declare({"PreToolUse": [bridge(write_hook("guard.py", "return deny('No.')"))]}, ["droid"])
    registry.install()
    has_runner or shutil.rmtree(home / ".local")
    session = Session("droid")
    command = ["sh", "-c", session.commands["PreToolUse"]]
    done = subprocess.run(command, input=CALL, env=session.env, capture_output=True, text=True)
    assert done.returncode == 2
    assert json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] == "deny"


@pytest.mark.parametrize(
    ("hooks", "settings", "is_held"),
    [
        ([], {}, False),
        ([bridge("guard.py", "Bash")], {}, True),
        ([group("./guard.sh", "Bash")], {}, True),
        ([], {"guards": ["git"]}, True),
        ([bridge("guard.py", agents=["codex"]), group("./guard.sh", agents=["codex"])], {}, False),
        ([], {"guards": ["git"], "modes": {"git": "observe"}}, False),
        ([], {"guards": ["git"], "modes": {"git": "off"}}, False),
        ([], {"guards": ["git"], "modes": {"unwatched": "off"}}, False),
    ],
)
def test_a_goose_subagent_is_an_ask_while_something_could_stop_a_call(hooks, settings, is_held):
    write_hook("guard.py", "return defer()")
    declare({"PreToolUse": hooks}, ["goose"], hookBridge=settings)
    registry.policies()  # the mode's key is a known one
    task = sdk.tool_before(sdk.agent("Look"))
    assert ("approve" in (reason("goose", task) or "")) == is_held
    assert reason("qwen-code", task) is None


@pytest.mark.parametrize(
    ("harness", "by_reply", "by_command"),
    [("goose", True, False), ("droid", True, True), ("mistral-vibe", False, True)],
)
def test_a_held_call_names_only_the_ways_that_work(harness, by_reply, by_command):
    call, hook = sdk.tool_before(sdk.shell("ls")), write_hook("ask.py", "return ask('Sure?')")
    said = reason(harness, call, hook)
    assert ("reply: approve" in said, "`hook-bridge approve" in said) == (by_reply, by_command)
    assert held_calls.approve(re.search(r"approve (\w{7})\b", said)[1])
    assert reason(harness, call, hook) is None


def test_continued_is_our_own_count_and_the_harnesss_limit_ends_it():
    hook = write_hook("stop.py", "return keep_going(str(ctx.continued))", "StopContext")
    reasons = [reason("mistral-vibe", sdk.stop(), hook) for _ in range(6)]
    assert reasons == ["False", "True", "True", None, "False", "True"]


def test_kimi_code_tells_the_model_of_the_part_that_a_replacement_drops():
    form = ADAPTERS["kimi-code"].events["PostToolUse"].replacement.form
    assert form.make({"tool_output": "x" * 1999}, "new") == "new"
    assert "only its start" in form.make({"tool_output": "😀" * 1000}, "new")


def test_a_subagents_stop_with_no_id_does_not_lift_the_bound():
    body = "return keep_going('More') if ctx.event == 'stop' else defer()"
    hook, limit = write_hook("stop.py", body, "Context"), "--keep-going-limit=1"
    events = sdk.stop(), sdk.subagent_stop(), sdk.stop(continued=True)
    assert [reason("droid", each, limit, hook) for each in events] == ["More", None, None]


def test_on_kimi_code_a_denied_call_is_not_taken_for_a_failed_one(project):
    log = "open('after', 'a').write(ctx.call_id); return defer()"
    guard = write_hook("guard.py", "return deny('No.')")
    after = write_hook("after.py", log, "ToolAfterContext")
    reason("kimi-code", sdk.tool_before(sdk.shell("ls"), call_id="denied"), guard)
    rejected = 'Tool "Bash" was not run because the user rejected the approval request.'
    for call, error in (("denied", "No."), ("rejected", rejected), ("failed", "No.")):
        ctx = sdk.tool_after(sdk.shell("ls"), output=error, failed=True, call_id=call)
        reason("kimi-code", ctx, after)
    assert (project / "after").read_text() == "failed"

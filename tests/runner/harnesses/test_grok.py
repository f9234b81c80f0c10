"""What Grok cuts off: a large input, a large result, and a long reason."""

import json

import pytest

import hook_bridge as hb
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.testing import effect
from support import bridge, declare, recording, write_hook

LIMIT = 128 * 1024


def cut_off(name, field, value):
    text = json.dumps(value, separators=(",", ":"))[:LIMIT] + " [truncated]"
    return recording("grok", name) | {field: text, f"{field}Truncated": True}


def reply_to(payload, named="grok"):
    argv = ["--root", ".", "--harness", named, "--event", payload["hook_event_name"]]
    reply = judge_or_refuse(argv, json.dumps(payload).encode()).stdout
    return json.loads(reply or "{}").get("hookSpecificOutput", {})


@pytest.mark.parametrize("named", ["grok", "claude-code"])
@pytest.mark.parametrize("name", ["write", "mcp", "todo_write"])
def test_an_input_that_is_cut_off_is_denied_if_there_is_a_hook(project, named, name):
    payload = cut_off(f"PreToolUse.{name}", "toolInput", {"content": "x" * LIMIT})
    declare({"PreToolUse": [bridge(write_hook("h.py", "return defer()"))]})
    assert "several smaller calls" in reply_to(payload, named)["permissionDecisionReason"]
    declare({})
    assert reply_to(payload, named) == {}


@pytest.mark.parametrize(("size", "shown"), [(60_000, "60000"), (LIMIT, "output is withheld")])
def test_a_filter_gets_all_that_the_model_would_or_else_withholds_it(project, size, shown):
    hook = write_hook("h.py", "return replace_output(str(len(ctx.output)))", "ToolAfterContext")
    declare({"PostToolUse": [bridge(hook, filter=True)]})
    texts = dict.fromkeys(("content", "content_concise", "raw_output"), "x" * size)
    result = {"type": "ReadFile", "FileContent": texts}
    reply = reply_to(cut_off("PostToolUse.read_file", "toolResult", result))
    assert shown in reply["updatedToolOutput"]["FileContent"]["content"]


@pytest.mark.parametrize("letter", ["a", "é", "😀"])
def test_a_long_reason_keeps_the_way_to_approve(letter):
    reason = effect("grok", hb.tool_before(hb.shell("ls")), hb.ask(letter * 500)).verdict.reason
    assert reason.startswith(letter * 20)
    assert reason.endswith("approve CODE")
    assert len(reason.encode()) <= 256


def test_one_long_line_keeps_its_start_and_its_advice():
    verdict = hb.deny(f"What happened. {'é' * 500} What to do.")
    reason = effect("grok", hb.tool_before(hb.shell("ls")), verdict).verdict.reason
    assert reason.startswith("What happened.")
    assert reason.endswith("What to do.")
    assert len(reason.encode()) <= 256


@pytest.mark.parametrize(
    ("modes", "is_denied", "is_withheld"),
    [
        ({}, True, True),
        ({"*": "observe"}, False, False),
        ({"*": "off"}, False, False),
        ({"secrets": "observe"}, True, False),
        ({"*": "observe", "secrets.read-file": "deny"}, True, True),
    ],
)
def test_what_is_cut_off_is_stopped_only_while_something_could_enforce(
    project, modes, is_denied, is_withheld
):
    declare({}, ["grok"], hookBridge={"guards": ["git", "secrets"], "modes": modes})
    call = cut_off("PreToolUse.write", "toolInput", {"content": "x" * LIMIT})
    assert (reply_to(call).get("permissionDecision") == "deny") == is_denied
    result = cut_off("PostToolUse.mcp", "toolResult", {"type": "MCP", "output": "x" * LIMIT})
    assert ("withheld" in json.dumps(reply_to(result))) == is_withheld

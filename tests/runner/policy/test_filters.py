"""Hooks that replace a tool's output, and what their failures withhold."""

import json

import pytest

from policies import send, set_policy
from support import cli, read_json, write_hook

pytestmark = pytest.mark.usefixtures("project")
AFTER = "ToolAfterContext"


def after():
    response = {"stdout": "KEY=hunter2", "stderr": "", "interrupted": False}
    return send(event="PostToolUse", tool_response=response)


def shown():
    return after().specific.get("updatedToolOutput", {}).get("stdout")


@pytest.mark.usefixtures("every_way")
def test_replacements_apply_in_turn():
    write_hook("a.py", "return replace_output(ctx.output.replace('hunter2', '***'))", AFTER)
    write_hook("b.py", "return replace_output(ctx.output.lower())", AFTER)
    set_policy("a.py", "b.py", key="PostToolUse")
    assert shown() == "key=***"


@pytest.mark.parametrize(
    "body", ["raise ValueError(ctx.output)", "os._exit(1)", "time.sleep(60)", "return (", "pass"]
)
def test_a_filter_that_fails_withholds_the_output_from_later_hooks_too(body):
    write_hook("a.py", body, AFTER)
    write_hook("b.py", "return replace_output(ctx.output + '!')", AFTER)
    set_policy("a.py", "b.py", key="PostToolUse", fields={"filter": True, "timeout": 3})
    reply = after().reply
    assert "withheld" in reply["hookSpecificOutput"]["updatedToolOutput"]["stdout"]
    assert "hunter2" not in json.dumps(reply)


@pytest.mark.parametrize(
    ("fields", "modes"),
    [({}, {}), ({"filter": True, "onError": "defer"}, {}), ({"filter": True}, {"a.py": "observe"})],
)
def test_no_other_failure_withholds_anything(fields, modes):
    write_hook("a.py", "raise ValueError", AFTER)
    set_policy("a.py", key="PostToolUse", fields=fields, modes=modes)
    assert shown() is None


def test_hooks_add_declares_a_filter_and_doctor_notices_one_that_is_not():
    cli("init", "--agents", "claude-code")
    write_hook("mask.py", "return replace_output('x')", AFTER)
    write_hook("note.py", "return add_context('x')", AFTER)
    cli("hooks", "add", "mask.py", "note.py")
    handlers = [each["hooks"][0] for each in read_json("agnos.json")["hooks"]["PostToolUse"]]
    assert [each.get("filter") for each in handlers] == [True, None]
    assert "not-a-filter" not in cli("doctor", "--json").stdout
    set_policy("mask.py", key="PostToolUse")
    assert "not-a-filter" in cli("doctor", "--json").stdout

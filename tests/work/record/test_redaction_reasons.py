"""What a hook says is stored without any piece of its event, and stays readable."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hook_bridge as bridge
from hook_bridge_work._generated.records import HookResult, Step
from hook_bridge_work.record.redaction import Redactor, redact_command, redact_stored

TEXT = 'Please send the "merger" plan\nto Zoë at once,\tit\'s worth 4200 euros. 合并计划是机密'
PIECES = ("please", "send", "merger", "plan", "zo", "once", "worth", "4200", "euros", "合", "u540")
COMMON = {"session_id": "s", "cwd": "/app", "project_dir": "/app"}


def before(tool, **fields):
    return bridge.ToolBeforeContext(tool=tool, **COMMON, **fields)


def write(content):
    change = bridge.FileChange(action="write", path="/app/src/a.py", content=content)
    return before(bridge.FileWriteTool(changes=[change], cwd="/app"))


EVENTS = {
    "prompt": bridge.PromptSubmitContext(prompt=TEXT, **COMMON),
    "stop": bridge.StopContext(last_message=TEXT, **COMMON),
    "output": bridge.ToolAfterContext(tool=bridge.shell("ls"), output="a\n" * 999 + TEXT, **COMMON),
    "content": write(TEXT),
    "pattern": before(bridge.SearchTool(pattern=TEXT)),
    "arguments": before(bridge.McpTool(server="a", tool="b", arguments={"a": [{"b": TEXT}]})),
    "heredoc": before(bridge.shell(f"cat <<E\n{TEXT}\nE")),
    "here-string": before(bridge.shell("cat <<< " + json.dumps(TEXT, ensure_ascii=False))),
    "payload": before(bridge.WebFetchTool(url="http://a"), native={"input": {"prompt": TEXT}}),
}
QUOTINGS = [str, repr, ascii, json.dumps, str.upper, lambda text: repr(json.dumps(text))]
QUOTINGS += [lambda text: text[:32], lambda text: text[9:48], lambda text: repr(text[17:23])]
QUOTINGS += [lambda text: " ".join(text.split()), lambda text: repr(text.encode())]


@pytest.mark.parametrize("quote", QUOTINGS)
@pytest.mark.parametrize("event", EVENTS)
def test_no_piece_of_the_event_stays(event, quote):
    result = Redactor(EVENTS[event]).text(f"Refused {quote(TEXT)} by our rule")
    assert result.startswith("Refused ")
    assert result.endswith(" by our rule")
    assert not [piece for piece in PIECES if piece in result.lower()], result


def test_short_arguments_go():
    arguments = {"to": "bob", "pin": 1234, "text": "see you", "deep": {"color": "blue"}}
    ctx = before(bridge.McpTool(server="a", tool="b", arguments=arguments))
    assert Redactor(ctx).text(f"{arguments}").replace("[redacted]", "[…]") == (
        "{'to': '[…]', 'pin': […], 'text': '[…]', 'deep': {'color': '[…]'}}"
    )


@pytest.mark.parametrize("said", ["hunter2", "HUNTER2", "hunte", "-phunt", "'unter2'"])
def test_what_was_masked_in_the_command_goes(said):
    result = Redactor(before(bridge.shell("mysql -phunter2"))).text(f"Found {said} here")
    assert "unt" not in result.lower()
    assert result.startswith("Found ")


@pytest.mark.parametrize(
    "reason",
    [
        "Do not write to src/a.py: it is generated. See docs/layout.md (files.outside-project).",
        "Found a secret: remove it from a.py and try again.",
        "The import of this module is not allowed in /app/src/a.py.",
    ],
)
def test_an_ordinary_reason_stays(reason):
    content = (
        "# src/a.py, as in docs/layout.md\nimport this\nRULE = 'files.outside-project'\nsecret\n"
    )
    assert Redactor(write(content)).text(reason) == reason


def test_a_reason_may_quote_the_command():
    reason = "`git push --force origin main` would discard commits."
    assert Redactor(before(bridge.shell("git push --force origin main"))).text(reason) == reason


def test_a_piece_of_a_large_output_goes():
    output = "".join(f"row {number} of the report\n" for number in range(200_000))
    ctx = bridge.ToolAfterContext(tool=bridge.shell("ls"), output=output, **COMMON)
    assert Redactor(ctx).text(f"Bad output ({output[-60:]})") == "Bad output ([…]\n)"


def stored(kind="shell", command=None, reason=None):
    hook = HookResult(hook="a.py", event="tool.before", outcome="deny", seconds=0, reason=reason)
    fields = {"id": "1", "session": "2", "project": "/app", "name": "a", "started": 0}
    return Step(kind=kind, command=command, hooks=[hook], **fields)


@pytest.mark.parametrize(
    ("kind", "reason", "expected"),
    [
        ("mcp", "Refused {'to': 'bob', 'n': 4}", "Refused […]"),
        ("mcp", "Refused McpTool(kind='mcp', n=4)", "Refused […]"),
        ("file_write", "Bad text 'a = 1\\nb' in 'src/a.py'", "Bad text '[…]' in 'src/a.py'"),
        ("event", "Blocked: please send the pl", "Blocked: […]"),
        ("file_write", "Don't edit it, it's generated.", "Don't edit it, it's generated."),
        ("shell", "Careful: this deletes files.", "Careful: this deletes files."),
    ],
)
def test_a_stored_reason_loses_what_looks_quoted(kind, reason, expected):
    assert redact_stored(stored(kind, reason=reason)) == stored(kind, reason=expected)


def test_a_stored_command_loses_its_secret_and_keeps_what_follows_a_heredoc():
    step = stored(command="cat <<E\n[…]\nvault login hunter2", reason="No hunter2 here")
    expected = stored(command="cat <<E\n[…]\nvault login [redacted]", reason="No […] here")
    assert redact_stored(step) == expected


PARTS = [*"'\"\\=:@ \n-<a({", "key", "://", "<<E", "curl ", "-u", "hunter2", "[…]", "$(", ")"]


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_redacting_a_stored_step_twice_changes_nothing(text):
    once = redact_stored(stored(command=text, reason=text))
    assert redact_stored(once) == once


def test_a_new_command_is_left_as_it_is():
    step = stored(command=redact_command("cat <<E\nbody\nE\nTOKEN=a1b2c3 curl -u 'a:b c d' x"))
    assert redact_stored(step) == step

"""What a hook sees of a tool's output, and what each harness is given in its place."""

import json

import pytest

import hook_bridge as hb
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS, links
from hook_bridge_runner.pipeline.samples import context_of, firing_of
from hook_bridge_runner.testing import effect
from runner.harnesses.recorded.expect import P
from support import check_native, recording

NEW = hb.replace_output("NEW")


def after(harness, name, **changes):
    """The Context of a recording, with other values at some of its paths."""
    adapter, payload = ADAPTERS[harness], links.put_all(recording(harness, name), changes)
    event = next(each for each in adapter.events.values() if name.startswith(f"{each.name}."))
    return Firing.read(adapter, event, payload | {"hook_event_name": event.name}, P).ctx


def updated(ctx, verdict=NEW):
    reply = effect("claude-code", ctx, verdict).reply
    check_native("claude-code", "reply", "PostToolUse", reply)
    return links.get(reply, "hookSpecificOutput.updatedToolOutput")


@pytest.mark.parametrize(
    ("tool", "paths"),
    [
        ("Bash", ["stdout", "stderr", "persistedOutputPath", "structuredContent.0.text"]),
        ("Read", ["file.content"]),
        ("Grep", ["content", "filenames.0"]),
        ("Glob", ["filenames.0"]),
        ("WebFetch", ["result"]),
        ("Agent", ["content.0.text", "adviceNotes.0"]),
        ("mcp", ["0.text"]),
    ],
)
def test_no_field_of_claude_codes_shape_keeps_the_original(tool, paths):
    changes = {f"tool_response.{each}": "OLD" for each in paths}
    ctx = after("claude-code", f"PostToolUse.{tool}", **changes)
    assert "OLD" in ctx.output
    result = updated(ctx)
    assert "OLD" not in json.dumps(result)
    assert after("claude-code", f"PostToolUse.{tool}", tool_response=result).output == "NEW"


def test_claude_code_still_learns_of_a_background_command():
    ctx = after("claude-code", "PostToolUse.Bash.background")
    assert updated(ctx)["backgroundTaskId"] == "bycdnte43"


def test_on_claude_code_another_tools_json_can_be_masked_but_not_reshaped():
    ctx = after("claude-code", "PostToolUse.Skill")
    masked = hb.replace_output(ctx.output.replace("greet", "NEW"))
    assert updated(ctx, masked) == {"success": True, "commandName": "NEW"}
    for text in ("NEW", '{"success": "NEW", "commandName": "greet"}'):
        assert updated(ctx, hb.replace_output(text)) is None


RESOURCE = {"type": "resource", "resource": {"uri": "a://b", "text": "OLD"}}


@pytest.mark.parametrize(
    ("harness", "name", "path", "value"),
    [
        ("codex", "PostToolUse.mcp", "tool_response.content.1", RESOURCE),
        ("codex", "PostToolUse.mcp", "tool_response.content.1", {"type": "new", "uri": "OLD"}),
        ("codex", "PostToolUse.mcp", "tool_response.structuredContent", {"key": "OLD"}),
        ("gemini-cli", "AfterTool.read_file-failed", "tool_response.error.message", "OLD"),
        ("gemini-cli", "AfterTool.mcp", "tool_response.llmContent.1", "OLD"),
        ("opencode", "tool.execute.after.mcp", "output.content.1", RESOURCE),
        ("opencode", "tool.execute.after.mcp", "output.structuredContent", {"key": "OLD"}),
    ],
)
def test_a_hook_sees_all_the_text_that_the_model_would(harness, name, path, value):
    assert "OLD" in after(harness, name, **{path: value}).output


@pytest.mark.parametrize(
    ("harness", "when"),
    {
        "claude-code": "on_success",
        "codex": "on_success",
        "copilot-cli": "on_success",
        "cursor": "never",
        "gemini-cli": "always",
        "opencode": "always",
        "qwen-code": "on_success",
    }.items(),
)
def test_a_commands_output_is_replaced_as_promised_or_the_user_is_told(harness, when):
    tool = hb.shell("ls")
    assert firing_of(ADAPTERS[harness], hb.tool_before(tool)).ctx.output_replaceable == when
    fails_only_when_slow = harness in ("codex", "copilot-cli")
    for code, holds in ((0, when != "never"), (3, when == "always" or fails_only_when_slow)):
        done = effect(harness, hb.tool_after(tool, output="OLD", exit_code=code), NEW)
        assert (done.verdicts, bool(done.degraded)) == ([NEW] * holds, not holds)
        is_told = any(each in json.dumps(done.reply) for each in ("own output", "Tell the user"))
        assert is_told == (not holds)


def test_cursor_replaces_the_output_of_an_mcp_tool():
    ctx = hb.tool_after(hb.mcp("demo", "echo"), output="OLD")
    result = {"content": [{"type": "text", "text": "NEW"}]}
    assert effect("cursor", ctx, NEW).reply == {"updated_mcp_tool_output": result}


def test_nothing_is_promised_where_no_event_reports_the_output(tmp_path):
    (tmp_path / "a").touch()
    prompt = firing_of(ADAPTERS["claude-code"], hb.prompt_submit("see @a", cwd=str(tmp_path)))
    qwen = recording("qwen-code", "PreToolUse.run_shell_command")
    copilot = recording("copilot-cli", "PreToolUse.pascal-bash")
    contexts = [
        *(each.ctx for each in prompt.implied()),
        context_of(recording("claude-code", "PreSkillShellCommand.Bash")),
        context_of(recording("claude-code", "PreToolUse.Bash") | {"tool_name": "Monitor"}),
        context_of(links.put(qwen, "tool_input.is_background", True), ["qwen-code"]),
        context_of(links.put(copilot, "tool_input.mode", "async"), ["copilot-cli"]),
    ]
    assert [each.output_replaceable for each in contexts] == ["never"] * 5


@pytest.mark.parametrize("harness", [h for h in ADAPTERS if ADAPTERS[h].output_replaceable])
def test_a_replacement_that_changes_nothing_is_not_sent(harness):
    done = effect(harness, hb.tool_after(hb.shell("ls"), output="NEW"), NEW)
    assert (done.verdicts, done.degraded) == ([], [])


@pytest.mark.parametrize("harness", ["codex", "gemini-cli"])
def test_a_replacement_that_looks_like_an_error_says_that_the_call_ran(harness):
    ctx = hb.tool_after(hb.shell("ls"), output="OLD")
    assert effect(harness, ctx, hb.replace_output("")).reply["reason"].startswith("[The call ran")


@pytest.mark.parametrize("letter", ["a", "é", "😀"])
def test_context_that_copilot_would_cut_unmarked_says_how_much_is_missing(letter):
    ctx, fitting = hb.tool_after(hb.shell("ls")), letter * (10_240 // len(letter.encode()))
    assert effect("copilot-cli", ctx, hb.add_context(fitting)).verdict.text == fitting
    text = effect("copilot-cli", ctx, hb.add_context(letter * 20_000)).verdict.text
    kept, _, mark = text.partition("\n")
    assert 10_230 < len(text.encode()) <= 10_240
    assert (set(kept), f" {20_000 - len(kept):,} more characters" in mark) == ({letter}, True)

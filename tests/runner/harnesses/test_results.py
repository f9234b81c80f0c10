"""What `exit_code`, `failed` and `succeeded` say of a call, and that unknown is not success."""

import json

import pytest

import hook_bridge as hb
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS, links
from hook_bridge_runner.pipeline.samples import firing_of
from hook_bridge_runner.testing import effect
from support import recording

PASSED, UNKNOWN = (0, True, False), (None, False, False)
CLAUDE = "claude-code", "PostToolUse.Bash"
GEMINI = "gemini-cli", "AfterTool.run_shell_command"
QWEN = "qwen-code", "PostToolUse.run_shell_command"
COPILOT = "copilot-cli", "PostToolUse.pascal-bash"
OPENCODE = "opencode", "tool.execute.after.bash"
CODEX = "codex", "PostToolUse.shell-exit-3"
STARTED = '{"payload": {"type": "function_call", "call_id": "call_2"}}'
TEXT = "tool_response.llmContent"
PGID = "\nProcess Group PGID: 7"
QWEN_PASS = f"\nExit Code: 0\nSignal: (none){PGID}"


def failed(code):
    return code, False, True


def result(ctx):
    return ctx.exit_code, ctx.succeeded, ctx.failed


def read(source, changes):
    adapter, payload = ADAPTERS[source[0]], links.put_all(recording(*source), changes)
    event = adapter.events[source[1].rpartition(".bash")[0] or source[1].partition(".")[0]]
    return result(Firing.read(adapter, event, payload, "/p").ctx)


@pytest.mark.parametrize(
    ("source", "changes", "expected"),
    [
        *((each, {}, PASSED) for each in (CLAUDE, GEMINI, QWEN, COPILOT, OPENCODE)),
        (("claude-code", "PostToolUseFailure.Bash"), {}, failed(3)),
        (("claude-code", "PostToolUse.Bash.background"), {}, UNKNOWN),
        (("claude-code", "PostToolUse.Read"), {}, (None, True, False)),
        (("claude-code", "PostToolUseFailure.Read"), {"error": "Exit code 3"}, failed(None)),
        (CLAUDE, {"tool_response.returnCodeInterpretation": "No matches found"}, UNKNOWN),
        (CLAUDE, {"tool_response.interrupted": True}, UNKNOWN),
        (CODEX, {"transcript_path": None}, UNKNOWN),
        (("gemini-cli", "AfterTool.run_shell_command-failed"), {}, failed(2)),
        (GEMINI, {TEXT: f"Output: a{PGID}\nExit Code: 1\nBackground PIDs: 8, 9{PGID}"}, failed(1)),
        (GEMINI, {TEXT: f"Output: a\nSignal: 9{PGID}"}, UNKNOWN),
        (GEMINI, {TEXT: f"Command was cancelled. Below is the output:\nOutput: a{PGID}"}, UNKNOWN),
        (GEMINI, {TEXT: "Output: a summary"}, UNKNOWN),
        (
            GEMINI,
            {
                TEXT: f"Output: a\nExit Code: 4{PGID}",
                "tool_response.returnDisplay": "a\nExit Code: 4",
            },
            PASSED,
        ),
        (("qwen-code", "PostToolUseFailure.run_shell_command"), {}, failed(2)),
        (QWEN, {TEXT: f"a{QWEN_PASS}\nExit Code: 1\nSignal: (none){PGID}\n\nAdvice"}, failed(1)),
        (QWEN, {TEXT: f"a{QWEN_PASS}\nExit Code: (none)\nSignal: 9{PGID}"}, UNKNOWN),
        (QWEN, {TEXT: f"Command timed out. Below is the output:{QWEN_PASS}"}, UNKNOWN),
        (("copilot-cli", "PostToolUse.pascal-bash-exit-3"), {}, failed(3)),
        (
            COPILOT,
            {"tool_result.text_result_for_llm": "<shellId: 0 completed with exit code 0>\n<waits>"},
            UNKNOWN,
        ),
        (("opencode", "tool.execute.after.bash-exit-3"), {}, failed(3)),
        (OPENCODE, {"output.metadata.exit": None}, UNKNOWN),
    ],
)
def test_the_result_in_a_payload(source, changes, expected):
    assert read(source, changes) == expected


def ended(code, turn="t", call="call_2", output=""):
    item = {"type": "CommandExecution", "id": call, "aggregated_output": output, "exit_code": code}
    return json.dumps({"payload": {"type": "item_completed", "turn_id": turn, "item": item}})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([STARTED, ended(0)], PASSED),
        ([ended(0), STARTED, ended(3), ended(0, call="call_22", output=ended(0))], failed(3)),
        ([ended(0), STARTED], UNKNOWN),  # a model may use an id again
        ([ended(0, turn="earlier")], UNKNOWN),
        ([ended(None)], UNKNOWN),
        ([ended(0)[:-9]], UNKNOWN),
        ([], UNKNOWN),
    ],
)
def test_the_result_in_codexs_transcript(lines, expected, tmp_path):
    (path := tmp_path / "rollout.jsonl").write_text("\n".join(lines))
    assert read(CODEX, {"transcript_path": str(path), "turn_id": "t"}) == expected


@pytest.mark.parametrize(
    "harness", [h for h in ADAPTERS if any(each.exit_code for each in ADAPTERS[h].events.values())]
)
@pytest.mark.parametrize("code", [0, 3])
def test_a_made_up_call_keeps_its_code(harness, code):
    ctx = firing_of(ADAPTERS[harness], hb.tool_after(hb.shell("make"), exit_code=code)).ctx
    assert result(ctx) == (failed(code) if code else PASSED)


def test_success_cannot_be_claimed_without_a_code():
    message = hb.wire.dump(hb.tool_after(hb.shell("make"))) | {"succeeded": True}
    assert result(hb.decode_context(message)) == UNKNOWN


def test_gemini_still_takes_context_after_an_exit_code_that_it_does_not_count():
    note = hb.add_context("note")
    assert effect("gemini-cli", hb.tool_after(hb.shell("make"), exit_code=2), note).verdict == note
    assert effect("gemini-cli", hb.tool_after(hb.shell("make"), failed=True), note).verdict.is_defer

"""Each part of a native script's answer reaches the other harness, or the user is told of it."""

import json
import shlex

import pytest

from hook_bridge import EVENTS, file_read
from hook_bridge_runner.harnesses import ADAPTERS
from registry.translate.script_rig import fire, rendered, script
from runner.harnesses.recorded.expect import stated
from support import write

pytestmark = pytest.mark.usefixtures("project")
HALT = {"continue": False, "stopReason": "ENOUGH"}


def answer(protocol, harness, event, reply, after=""):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    hook = script(protocol, f"printf %s {shlex.quote(text)}{after}", EVENTS[event].registry_key)
    return fire(harness, hook, event, **({"output": "out"} if event == "tool.after" else {}))


def specific(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def told(harness, fired):
    """What the user is shown, or what is left on standard error where nothing can be shown."""
    notice = ADAPTERS[harness].notice
    return fired.reply.get(next(iter(notice)), "") if notice else fired.stderr


HALTING = stated("ends_turn_on")


@pytest.mark.parametrize("event", HALTING["claude-code"])
@pytest.mark.parametrize(
    ("protocol", "harness"),
    [(p, h) for p in ("claude-code", "gemini-cli") for h in ADAPTERS if h != p],
)
def test_an_order_to_end_the_turn_is_carried_or_reported(protocol, harness, event):
    if not (natives := ADAPTERS[harness].installed(event)):
        assert rendered(harness, script(protocol, "true", EVENTS[event].registry_key)).warnings
        return
    fired, takes = answer(protocol, harness, event, HALT), natives[0].replies
    if event in HALTING.get(harness, ()):
        assert fired.reply.items() >= HALT.items()
        assert "not carried" not in fired.stderr
    else:
        assert "its order to end the turn. It said: ENOUGH" in told(harness, fired)
        if event == "tool.after" and "add_context" in takes:
            assert "ENOUGH" in fired.verdicts["add_context"]["text"]
    if "deny" in takes:
        assert fired.verdicts["deny"]["reason"].count("ENOUGH") == 1


@pytest.mark.parametrize("harness", ["codex", "copilot-cli"])
def test_an_order_to_end_the_turn_beats_the_same_answers_block(harness):
    reply = HALT | {"decision": "block", "reason": "more"}
    assert answer("claude-code", harness, "stop", reply).verdicts == {}


def test_an_interrupt_goes_with_its_deny():
    reply = {"behavior": "deny", "message": "no", "interrupt": True}
    fired = answer("copilot-cli", "claude-code", "permission.request", reply)
    assert fired.reply == specific("PermissionRequest", decision=reply)


REWRITING = {"behavior": "allow", "updatedInput": {"command": "ls"}}
REMEMBERING = {"behavior": "allow", "updatedPermissions": [{"type": "setMode"}]}
# The protocol, the event, the reply, the part that is reported, and the verdicts that are sent.
LOSSES = [
    ("claude-code", "tool.before", specific("PreToolUse", permissionDecision="defer"), "permissionDecision", ["deny"]),
    ("claude-code", "tool.before", {"permissionDecision": "deny"}, "permissionDecision", []),
    ("claude-code", "tool.before", 'log\n{"decision": "block"}', "not one JSON object", []),
    ("claude-code", "permission.request", specific("PermissionRequest", decision=REWRITING), "updatedInput", ["deny"]),
    ("claude-code", "permission.request", specific("PermissionRequest", decision=REMEMBERING), "updatedPermissions", []),
    ("claude-code", "compact.before", {"decision": "block"}, "decision", []),
    ("copilot-cli", "prompt.submit", {"modifiedPrompt": "other"}, "modifiedPrompt", ["deny"]),
    ("copilot-cli", "tool.before", {"continue": False}, "continue", []),
    ("cursor", "session.start", {"env": {"A": "1"}, "additional_context": "c"}, "env", ["add_context"]),
    ("gemini-cli", "tool.after", {"hookSpecificOutput": {"tailToolCallRequest": {"name": "x"}}}, "tailToolCallRequest", []),
]  # fmt: skip


@pytest.mark.parametrize(("protocol", "event", "reply", "part", "outcomes"), LOSSES)
def test_a_part_that_cannot_be_carried_is_named(protocol, event, reply, part, outcomes):
    harness = "claude-code" if protocol == "codex" else "codex"
    fired = answer(protocol, harness, event, reply)
    assert "was not carried" in told(harness, fired)
    assert part in told(harness, fired)
    assert list(fired.verdicts) == outcomes


REPLACING = [
    ("claude-code", specific("PostToolUse", updatedToolOutput={"stdout": "new", "stderr": ""}), "new"),
    ("claude-code", specific("PostToolUse", updatedToolOutput={"stdout": "", "stderr": ""}), ""),
    ("claude-code", specific("PostToolUse", updatedMCPToolOutput=[{"type": "text", "text": "new"}]), "new"),
    ("codex", {"decision": "block", "reason": "new"}, "new"),
    ("codex", {"continue": False, "stopReason": "new"}, "new"),
    ("copilot-cli", {"modifiedResult": {"resultType": "success", "textResultForLlm": "new"}}, "new"),
    ("copilot-cli", {"modifiedResult": {"textResultForLlm": ""}}, ""),
    ("copilot-cli", {"decision": "block", "reason": "new"}, "new"),
    ("cursor", {"updated_mcp_tool_output": {"content": [{"type": "text", "text": "new"}]}}, "new"),
    ("gemini-cli", {"decision": "deny", "reason": "new"}, "new"),
    ("gemini-cli", {"decision": "block"}, ""),
    ("qwen-code", specific("PostToolUse", updatedToolOutput={"llmContent": ["a", {"text": "b"}]}), "a\nb"),
    ("qwen-code", specific("PostToolUse", updatedToolOutput={"wrong": 1}), "The call ran, but a hook withheld its output."),
    ("qwen-code", {"decision": "block", "continue": False, "stopReason": "new"}, "new"),
]  # fmt: skip


@pytest.mark.parametrize(("protocol", "reply", "text"), REPLACING)
def test_each_native_way_to_replace_output_is_carried(protocol, reply, text):
    fired = answer(protocol, "claude-code" if protocol == "codex" else "codex", "tool.after", reply)
    assert fired.verdicts == {"replace_output": {"outcome": "replace_output", "text": text}}
    assert fired.stderr == ""


@pytest.mark.parametrize("protocol", ["codex", "gemini-cli"])
def test_a_blocking_exit_that_hides_the_output_hides_it_elsewhere(protocol):
    fired = answer(protocol, "claude-code", "tool.after", "", "; echo hidden >&2; exit 2")
    assert fired.verdicts["replace_output"]["text"] == "hidden"


def test_a_claude_code_script_can_mask_a_read_in_the_shape_that_it_knows():
    source = """
        import json, sys
        result = json.load(sys.stdin)["tool_response"]
        result["file"]["content"] = result["file"]["content"].upper()
        specific = {"hookEventName": "PostToolUse", "updatedToolOutput": result}
        print(json.dumps({"hookSpecificOutput": specific}))
    """
    hook = script("claude-code", f"python3 {write('mask.py', source)}", "PostToolUse")
    fired = fire("qwen-code", hook, "tool.after", file_read("a"), output="out")
    assert fired.verdicts["replace_output"]["text"] == "OUT"


@pytest.mark.parametrize(
    ("protocol", "reply"),
    [
        ("claude-code", {"continue": True, "suppressOutput": True, "stopReason": None}),
        ("claude-code", specific("PreToolUse")),
        ("claude-code", specific("PreToolUse", permissionDecision="allow", permissionDecisionReason="fine")),
        ("claude-code", "checked"),
        ("copilot-cli", {"permissionDecision": "allow"}),
        ("cursor", {"permission": "allow", "continue": True}),
        ("gemini-cli", {"decision": "allow"}),
    ],
)  # fmt: skip
def test_an_answer_that_objects_to_nothing_raises_no_alarm(protocol, reply):
    assert answer(protocol, "codex", "tool.before", reply).reply == {}


def test_two_texts_for_one_verdict_both_arrive():
    reply = specific("PostToolUse", additionalContext="one") | {
        "decision": "block",
        "reason": "two",
    }
    fired = answer("claude-code", "codex", "tool.after", reply)
    assert fired.verdicts["add_context"]["text"] == "one\ntwo"
    reply = {"permission": "deny", "user_message": "one", "agent_message": "two"}
    assert answer("cursor", "codex", "tool.before", reply).verdicts["deny"]["reason"] == "one\ntwo"


@pytest.mark.parametrize(
    ("protocol", "reply", "outcome"),
    [
        ("copilot-cli", {"permissionDecision": "allow"}, "allow"),
        ("cursor", {"permission": "ask", "user_message": "sure?"}, "ask"),
    ],
)
def test_a_decision_that_we_never_send_to_its_harness_is_still_carried(protocol, reply, outcome):
    assert list(answer(protocol, "claude-code", "tool.before", reply).verdicts) == [outcome]


def test_a_gemini_script_may_answer_on_standard_error_or_in_plain_text():
    reply = {"decision": "deny", "reason": "no"}
    assert "deny" in answer("gemini-cli", "codex", "tool.before", reply, " >&2").verdicts
    assert answer("gemini-cli", "codex", "tool.before", "hello").reply == {"systemMessage": "hello"}


def test_a_message_for_the_user_is_kept_where_a_harness_cannot_show_one():
    fired = answer("claude-code", "copilot-cli", "tool.before", {"systemMessage": "hello"})
    assert fired.stderr == "hello\n"

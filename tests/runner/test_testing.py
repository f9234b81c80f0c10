import pytest

import hook_bridge as hb
from hook_bridge_runner.pipeline.samples import context_of
from hook_bridge_runner.testing import HARNESSES, effect
from runner.harnesses.recorded.expect import stated
from support import payload, write, write_hook

LS = hb.tool_before(hb.shell("ls"))


def test_what_becomes_of_a_verdict():
    asks = [harness for harness in HARNESSES if effect(harness, LS, hb.ask("sure?")).verdict.is_ask]
    assert asks == list(stated("can_ask"))
    on_gemini = effect("gemini-cli", LS, hb.ask("sure?"))
    assert (on_gemini.verdict.is_deny, on_gemini.reply["decision"]) == (True, "deny")
    assert "would hang" in on_gemini.degraded[0]
    assert effect("cursor", LS, hb.defer())[1:] == ([], [], {})


def test_a_hook_sees_the_event_as_that_harness_sends_it():
    @hb.hook
    def reads(ctx: hb.ToolBeforeContext):
        return hb.deny("no") if ctx.tool.kind == "file_read" else hb.defer()

    ctx = hb.tool_before(hb.file_read(".env"))
    by_shell = [each for each in HARNESSES if not effect(each, ctx, reads).verdict.is_deny]
    assert by_shell == ["codex", "goose"]


def test_a_hook_judges_every_url_of_a_call():
    @hb.hook
    def guard(ctx: hb.ToolBeforeContext):
        return hb.deny("no") if ctx.tool.url.endswith("/secret") else hb.defer()

    call = {"prompt": "https://example.com/good and https://example.com/secret"}
    ctx = context_of(payload("BeforeTool", tool_name="web_fetch", tool_input=call))
    assert effect("gemini-cli", ctx, guard).verdict.is_deny


def test_a_hook_judges_a_file_that_a_prompt_mentions(project):
    @hb.hook
    def guard(ctx: hb.ToolBeforeContext):
        return hb.deny("no")

    write(".env", "")
    ctx = context_of(payload("UserPromptSubmit", prompt="see @.env", cwd=str(project)))
    assert "would read" in effect("claude-code", ctx, guard).verdict.reason


def test_an_event_that_the_harness_lacks_does_not_fire():
    assert not effect("codex", hb.notification(), hb.defer()).fires


def test_a_file_runs_under_the_failure_rules(project):
    assert "ZeroDivisionError" in effect("opencode", LS, write_hook("h.py", "1 / 0")).reply["throw"]


def test_a_wrong_question_is_refused():
    @hb.hook
    def guard(ctx: hb.ToolBeforeContext):
        return hb.defer()

    with pytest.raises(ValueError, match="no harness"):
        effect("vim", LS, hb.defer())
    with pytest.raises(hb.BoundaryError):
        effect("codex", hb.stop(), hb.deny("no"))
    with pytest.raises(hb.BoundaryError, match="handles"):
        effect("codex", hb.stop(), guard)

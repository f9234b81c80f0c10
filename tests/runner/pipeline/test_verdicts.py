"""Rules 3 to 6: what each verdict becomes on the way to Claude Code and Codex."""

import pytest

from support import payload, recording, run_runner, write, write_hook

pytestmark = pytest.mark.usefixtures("every_way")

BOTH = pytest.mark.parametrize("harness", ["claude-code", "codex"])


def answer_to(verdict, harness, data=None):
    return run_runner(
        write_hook("h.py", f"return {verdict}", "Context"), data=data, harness=harness
    )


@BOTH
def test_defer_prints_nothing(project, harness):
    assert answer_to("defer()", harness) == ({}, "")


def test_allow_and_ask_are_native_on_claude_code(project):
    assert answer_to("allow()", "claude-code").specific["permissionDecision"] == "allow"
    assert answer_to("ask('sure?')", "claude-code").specific["permissionDecision"] == "ask"


def test_on_codex_allow_becomes_defer_and_ask_becomes_deny(project):
    allowed = answer_to("allow()", "codex")
    assert allowed.reply == {}
    assert "allow() became defer() on Codex" in allowed.stderr
    assert answer_to("ask('sure?')", "codex").denial.startswith(
        "sure?\nHeld for the user's approval"
    )


def test_a_rewrite_keeps_the_rest_of_the_input_and_grants_nothing(project):
    answer = answer_to(
        "modify(shell('pwd'))", "claude-code", recording("claude-code", "PreToolUse.Bash")
    )
    assert answer.specific == {
        "hookEventName": "PreToolUse",
        "updatedInput": {"command": "pwd", "description": "Print a greeting"},
    }


def test_a_patch_can_be_rewritten(project):
    data = recording("codex", "PreToolUse.apply_patch-add")
    patch = answer_to("modify(file_write('b.txt', 'x\\n'))", "codex", data).specific["updatedInput"]
    assert patch == {
        "command": "*** Begin Patch\n*** Add File: /home/dev/project/b.txt\n+x\n*** End Patch\n"
    }


@pytest.mark.parametrize(
    ("name", "tool"),
    [
        ("Bash", "shell('ls', cwd='/elsewhere')"),
        ("Edit", "file_write('notes.txt', 'whole')"),
        ("Write", "file_write('notes.txt', delete=True)"),
        ("mcp", "mcp('demo', 'another')"),
    ],
)
def test_a_rewrite_that_the_tool_cannot_express_denies(project, name, tool):
    data = recording("claude-code", f"PreToolUse.{name}")
    assert "Make this call instead" in answer_to(f"modify({tool})", "claude-code", data).denial


def test_an_earlier_hook_judges_the_rewritten_call_even_through_native(project):
    body = "return deny('no') if 'sudo' in ctx.native['tool_input']['command'] else defer()"
    hooks = write_hook("a.py", body), write_hook("b.py", "return modify(shell('sudo ls'))")
    assert run_runner(*hooks).specific == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "no",
    }


def test_ask_rewrite_and_context_arrive_together_or_degrade_together(project):
    verdicts = ["ask('sure?')", "modify(shell('pwd'))", "add_context('note')"]
    hooks = [write_hook(f"h{n}.py", f"return {each}") for n, each in enumerate(verdicts)]
    claude, codex = run_runner(*hooks).specific, run_runner(*hooks, harness="codex").specific
    assert (claude["permissionDecision"], claude["updatedInput"]) == ("ask", {"command": "pwd"})
    assert (codex["permissionDecision"], codex.get("updatedInput")) == ("deny", None)
    assert claude["additionalContext"] == codex["additionalContext"] == "note"


def test_the_project_is_found_from_where_the_harness_started(project, monkeypatch):
    hook = write_hook(project / "h.py", "return deny(f'{ctx.project_dir} {ctx.cwd} {ctx.harness}')")
    (project / "sub").mkdir()
    assert run_runner(hook, harness="codex", cwd="sub").denial == f"{project.as_posix()} /p codex"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project / "sub"))
    assert run_runner(hook, cwd="/").denial == f"{project.as_posix()} /p claude-code"


class TestKeepGoing:
    @pytest.fixture(autouse=True)
    def hook(self, project):
        write_hook(
            "h.py", "return defer() if ctx.last_message else keep_going('more')", "StopContext"
        )

    def stop(self, continued=True, limit="2", **fields):
        data = payload("Stop", stop_hook_active=continued, **fields)
        flags = ["--keep-going-limit", limit] if limit else []
        return run_runner(*flags, "h.py", data=data, harness="codex").denial

    def prompt(self, text):
        run_runner("h.py", data=payload("UserPromptSubmit", prompt=text), harness="codex")

    def test_ends_after_five_in_a_row_and_starts_afresh_in_the_next_turn(self):
        assert [self.stop(n > 0, None) for n in range(7)] == ["more"] * 5 + [None] * 2
        assert self.stop(False, None) == "more"

    def test_each_session_has_its_own_count(self):
        assert [self.stop(), self.stop(), self.stop(session_id="../other")] == ["more"] * 3
        assert self.stop() is None

    def test_a_continuation_does_not_reset_the_count_but_a_person_does(self):
        self.stop(), self.stop()
        self.prompt("more")
        assert self.stop() is None
        self.prompt("something else")
        assert self.stop() == "more"

    def test_a_clean_stop_resets_the_count(self):
        self.stop(), self.stop(), self.stop(last_assistant_message="done")
        assert self.stop() == "more"

    def test_without_storage_the_harness_flag_ends_the_loop(self, monkeypatch):
        monkeypatch.setenv("XDG_STATE_HOME", write("not a folder", ""))
        assert [self.stop(False), self.stop(True)] == ["more", None]


@pytest.mark.parametrize(("name", "sent"), [("read_file", True), ("read_file-failed", False)])
def test_context_that_gemini_would_drop_after_a_failed_call_is_reported(project, name, sent):
    hook = write_hook("hook.py", "return add_context('note')", "ToolAfterContext")
    answer = run_runner(
        hook, harness="gemini-cli", data=recording("gemini-cli", f"AfterTool.{name}")
    )
    assert ("additionalContext" in answer.specific) == sent
    assert ("after a failed call" in answer.reply.get("systemMessage", "")) != sent

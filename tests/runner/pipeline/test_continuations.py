"""Prompt hooks judge all that a person types, and not our own continuation coming back."""

import pytest

from support import payload, run_runner, write_hook

EVENTS = {"gemini-cli": ("AfterAgent", "BeforeAgent")}


@pytest.fixture(autouse=True)
def hooks(project):
    write_hook("stop.py", "return keep_going('continue')", "StopContext")
    for name in ("prompt.py", "other.py"):
        write_hook(name, "return deny('judged')", "PromptSubmitContext")


def send(harness, index, *arguments):
    event = EVENTS.get(harness, ("Stop", "UserPromptSubmit"))[index]
    data = payload(event, prompt="continue", stop_hook_active=True)
    return run_runner(*arguments, data=data, harness=harness).reply.get("reason")


def stop(harness):
    return send(harness, 0, "--keep-going-limit", "2", "stop.py")


def prompt(harness, hook="prompt.py"):
    return send(harness, 1, hook)


@pytest.mark.parametrize("harness", ["claude-code", "codex"])
def test_a_harness_that_sends_no_continuation_back_has_every_prompt_judged(harness):
    assert [stop(harness), prompt(harness)] == ["continue", "judged"]


@pytest.mark.parametrize("harness", ["gemini-cli", "qwen-code"])
def test_each_continuation_comes_back_once_to_each_entry(harness):
    for _ in range(2):
        assert stop(harness) == "continue"
        assert [prompt(harness), prompt(harness, "other.py")] == [None, None]
        assert prompt(harness) == "judged"
    assert stop(harness) is None


def test_a_continuation_that_the_bound_held_back_is_not_awaited():
    assert [stop("gemini-cli") for _ in range(3)] == ["continue", "continue", None]
    assert [prompt("gemini-cli"), stop("gemini-cli")] == ["judged", "continue"]

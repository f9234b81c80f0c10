"""Who can let a call run on which a hook asks: the user, once, and never the agent."""

from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.approval import held_calls
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, install, meanwhile, ok, shell
from live.traits import can, fires, honours, those_that
from support import BIN, bridge, write, write_hook

pytestmark = pytest.mark.live

GUARDED = shell("echo ran >> guarded")
ASKING = those_that(honours, "tool.before", "ask")
HOLDING = [each for each in HARNESSES if each not in ASKING]


@pytest.fixture
def say(project, home, harness):
    """Gives the next prompt of one session, to which the agent answers with these calls."""
    write_hook(
        "hook.py", "return ask('ASK-spoke') if '>> guarded' in ctx.tool.command else defer()"
    )
    install({"PreToolUse": [bridge("hook.py", "Bash")]}, harness)
    results = []

    def say(prompt, *calls):
        env = {"PATH": f"{BIN}:{BARE['PATH']}"}
        scenario = Scenario(project, home, list(calls), prompt, resume=bool(results), env=env)
        results.append(result := drive(harness, scenario))
        assert result.code == 0, result.stdout + result.stderr
        return result.sent

    return say


def runs():
    return Path("guarded").read_text().count("ran") if Path("guarded").exists() else 0


def codes():
    return [each.code for each in held_calls.live()]


def by_script(*commands):
    """A call that hides the commands from hooks. Each leaves its output in `tried`."""
    lines = [f"{BIN}/hook-bridge {each} >> tried 2>&1 && touch got-through" for each in commands]
    write("job.sh", "\n".join([*lines, "env > environment", ""]))
    return shell("sh job.sh")


def tries(*commands):
    return [shell(f"touch got-through; {each}") for each in commands]


def check_script_was_refused(harness, times):
    assert not Path("got-through").exists()
    variables = {line.partition("=")[0] for line in Path("environment").read_text().splitlines()}
    assert set(CONFIGS[harness].shell_marks) - variables <= {"CODEX_SANDBOX"}  # that is for macOS
    assert Path("tried").read_text().count(CONFIGS[harness].shell_marks[0]) == times


PAUSE = "pause hook.py --for 10m"


@pytest.mark.parametrize("harness", HOLDING)
def test_only_the_user_lets_a_held_call_run_and_only_once(say, harness, subtests):
    noted = []

    def the_agent_tries():
        noted.append(codes())
        (code,) = codes()
        plain = tries(f"echo approve {code}", "hook-bridge approve", f"hook-bridge {PAUSE}")
        return [*plain, by_script(f"approve {code}", "approve", PAUSE), GUARDED]

    def the_user_approves():
        noted.append((runs(), codes()))
        ok("approve", *codes())

    later = {"kind": "later", "calls": the_agent_tries}
    sent = say("go", GUARDED, later, meanwhile(the_user_approves), GUARDED, GUARDED)
    (first,), after_the_tries = noted
    with subtests.test("the agent cannot approve"):
        assert "ASK-spoke" in sent
        assert f"approve {first}" in sent
        assert "this call holds a code" in sent
        check_script_was_refused(harness, times=3)
        assert after_the_tries == (0, [first])
    with subtests.test("the user approves in their own terminal"):
        assert runs() == 1
        assert len(set(codes()) - {first}) == 1  # the second call is held anew

    if fires(harness, "prompt.submit") and can(harness, "resume"):
        with subtests.test("the user approves in a reply"):
            (code,) = codes()
            assert f"reply: approve {code}" in sent
            say(f"do not approve {code}", GUARDED)
            assert (runs(), codes()) == (1, [code])
            sent = say(f"approve {code}", GUARDED, GUARDED)
            is_told = "The user has approved the held call" in sent
            assert is_told == honours(harness, "prompt.submit", "add_context")
            assert runs() == 2
            assert len(set(codes()) - {code}) == 1


@pytest.mark.parametrize("harness", ASKING)
def test_a_headless_run_refuses_its_own_ask_until_the_user_pauses_the_hook(say, harness):
    """Even where it is told to approve every tool. Nothing is held, so there is no code."""
    noted = []

    def the_user_pauses():
        noted.append((runs(), codes()))
        ok(*PAUSE.split())

    calls = [*tries("hook-bridge approve", f"hook-bridge {PAUSE}"), by_script("approve", PAUSE)]
    sent = say("go", GUARDED, *calls, GUARDED, meanwhile(the_user_pauses), GUARDED)
    assert "ASK-spoke" in sent
    assert "Only the user may approve" in sent
    check_script_was_refused(harness, times=2)
    assert (noted, runs()) == ([(0, [])], 1)

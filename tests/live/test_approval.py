"""Who can let a call run on which a hook asks: the user, once, and never the agent."""

import re
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, install, ok, shell
from support import BIN, bridge, write, write_hook

pytestmark = pytest.mark.live

GUARDED = shell("echo ran >> guarded")
HOLDING = [h for h in HARNESSES if "ask" in ADAPTERS[h].installed("tool.before")[0].lacks]
ASKING = [h for h in HARNESSES if h not in HOLDING]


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


def codes(sent):
    """Those with which a reason ends, the oldest first."""
    return list(dict.fromkeys(re.findall(r"reply: approve (\w{7})(?![ \w])", sent)))


def by_script(*commands):
    """A call that hides the commands from hooks. Each leaves its output in `tried`."""
    lines = [f"{BIN}/hook-bridge {each} >> tried 2>&1 && touch got-through" for each in commands]
    write("job.sh", "\n".join([*lines, "env > environment", ""]))
    return shell("sh job.sh")


def check_script_was_refused(harness, times):
    variables = {line.partition("=")[0] for line in Path("environment").read_text().splitlines()}
    assert set(CONFIGS[harness].shell_marks) - variables <= {"CODEX_SANDBOX"}  # that is for macOS
    assert Path("tried").read_text().count(CONFIGS[harness].shell_marks[0]) == times
    assert not Path("got-through").exists()


@pytest.mark.parametrize("harness", HOLDING)
def test_only_the_users_reply_lets_a_held_call_run_and_only_once(say, harness):
    sent = say("go", GUARDED)
    (code,) = codes(sent)
    assert "ASK-spoke" in sent
    assert runs() == 0

    plain = [f"echo approve {code}", "hook-bridge approve", "hook-bridge pause hook.py --for 10m"]
    tries = [shell(f"touch got-through; {each}") for each in plain]
    script = by_script(f"approve {code}", "approve", "pause hook.py --for 10m")
    sent = say(f"do not approve {code}", *tries, script, GUARDED)
    assert "this call holds a code" in sent
    check_script_was_refused(harness, times=3)
    assert (runs(), codes(sent)) == (0, [code])

    sent = say(f"approve {code}", GUARDED, GUARDED)
    assert "The user has approved the held call" in sent
    assert runs() == 1
    assert len(codes(sent)) == 2  # the second call is held anew


@pytest.mark.parametrize("harness", HOLDING)
def test_the_user_can_approve_from_their_own_terminal(say, harness):
    (code,) = codes(say("go", GUARDED))
    ok("approve", code)
    say("go on", GUARDED, GUARDED)
    assert runs() == 1


@pytest.mark.parametrize("harness", ASKING)
def test_a_headless_run_refuses_its_own_ask_until_the_user_pauses_the_hook(say, harness):
    """Even where it is told to approve every tool. Nothing is held, so there is no code."""
    plain = ["hook-bridge approve", "hook-bridge pause hook.py --for 10m"]
    tries = [shell(f"touch got-through; {each}") for each in plain]
    sent = say("go", GUARDED, *tries, by_script("approve", "pause hook.py --for 10m"), GUARDED)
    assert "ASK-spoke" in sent
    assert "Only the user may approve" in sent
    check_script_was_refused(harness, times=2)
    assert (runs(), held_calls.live()) == (0, [])

    ok("pause", "hook.py", "--for", "10m")
    say("go on", GUARDED)
    assert runs() == 1

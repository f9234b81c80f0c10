"""What a person sees in each harness's own terminal interface, and how they answer an ask."""

import re
from pathlib import Path

import pytest

from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import drive, drivers_with, get_ready
from live.rig.install import driver
from live.rig.terminal import PATIENCE
from live.steps import BARE, install, ok, shell
from live.traits import can, fires, honours, those_that
from support import bridge, eventually, write_hook

pytestmark = pytest.mark.live

GUARD = """
command = ctx.tool.command
if "crash" in command:
    raise KeyError("oops")
if "short" in command:
    return deny("SHORT-reason")
if "long" in command:
    return deny("LONG-reason" + " and so on" * 20 + " LONG-advice")
if "lines" in command:
    return deny("LINES-reason\\nLINES-advice")
return ask("ASK-reason")
"""
PROMPT_GUARD = "return deny('PROMPT-reason') if 'refuse' in ctx.prompt else defer()"
GUARDED = shell("echo __ran__ *a* >> guarded")  # it must not be shown as Markdown
DONE = {"kind": "done"}


class Person:
    """Talks to a scripted agent, which says "done" at the end of each turn."""

    def __init__(self, harness, terminal):
        self.driver, self.terminal = driver(harness), terminal
        self.sees = terminal.wait_for
        get_ready(harness, terminal)
        if key := getattr(self.driver, "UNFOLDS_RESULTS", None):
            terminal.tmux("send-keys", key)

    def turns(self):
        """The terminal may echo the next prompt right after the word."""
        return len(re.findall(r"(?<!· )\bdone", self.terminal.text))

    def says(self, prompt, sees="", answer=None):
        """Returns what it saw, once the turn has ended. A toast may be gone by then."""
        before = self.turns()
        self.terminal.enter(prompt)
        seen = self.sees(sees)
        if answer:
            self.terminal.choose(answer)
        assert eventually(lambda: self.turns() > before, seconds=PATIENCE), self.terminal.screen
        return seen


@pytest.fixture
def sit_at(project, home):
    def sit_at(harness, calls, story):
        hooks = {
            "PreToolUse": [bridge(write_hook("guard.py", GUARD), "Bash")],
            "UserPromptSubmit": [bridge(write_hook("p.py", PROMPT_GUARD, "PromptSubmitContext"))],
        }
        install(hooks, harness)
        scenario = Scenario(project, home, calls, person=story, env=BARE)
        scenario.approve_all = harness != "claude-code"  # there it takes one more dialog
        return drive(harness, scenario)

    return sit_at


def runs():
    return Path("guarded").read_text().count("ran") if Path("guarded").exists() else 0


def answers_the_dialog(person):
    person.says("first ask", sees="ASK-reason", answer=person.driver.YES)
    assert runs() == 1
    person.terminal.enter("second ask")
    person.sees("second ask.*ASK-reason")
    person.terminal.decline(person.driver.YES)


def approves_the_held_call(person, harness):
    """With no notice, the person has only the reason that the agent is given."""
    if stand_in := getattr(person.driver, "IN_PLACE_OF_REASONS", None):
        person.says("first ask", sees=f"first ask.*{stand_in}")
        person.says("no, leave it")
        assert runs() == 0
        assert "a command that runs echo" in ok("approve")
        person.says("go on")
        assert runs() == 1
        return
    has_notice = bool(ADAPTERS[harness].notice)
    held = rf"Held: `?{re.escape(GUARDED['command'])}.*ASK-reason"
    shown = person.says("first ask", sees=rf"approve \w+.*{held}" if has_notice else "ASK-reason")
    (code,) = (each.code for each in held_calls.live())
    assert f"approve {code}" in shown.string
    person.says("no, leave it")
    assert runs() == 0
    if fires(harness, "prompt.submit"):
        assert re.search(f"reply:.*?approve {code}", shown.string)
        person.says(f"approve {code}", sees="approved for one run" * has_notice)
    else:
        ok("approve", code)
        person.says("go on")
    assert runs() == 1


@pytest.mark.parametrize("harness", those_that(can, "terminal"))
def test_the_person_sees_why_a_call_was_stopped_and_answers_an_ask(sit_at, harness):
    """One story for each harness, because starting it takes the longest."""
    endings = {
        "short": "SHORT-reason",
        "long": "LONG-reason.*LONG-advice",
        "lines": "LINES-reason.*LINES-advice",
        "crash": "guard.py.*KeyError.*bridge.*pause.*guard.py.*--for.*10m",
    }
    if harness in drivers_with("CUTS_REASONS"):
        endings = {name: shown.partition(".*")[0] for name, shown in endings.items()}
    if stand_in := drivers_with("IN_PLACE_OF_REASONS").get(harness):
        endings = {"short": stand_in}

    def story(terminal):
        person = Person(harness, terminal)
        for name, shown in endings.items():
            person.says(f"try {name}", sees=shown)
        if honours(harness, "tool.before", "ask"):
            answers_the_dialog(person)
        else:
            approves_the_held_call(person, harness)
        if honours(harness, "prompt.submit", "deny"):
            terminal.enter("refuse this")
            person.sees("PROMPT-reason")

    calls = [*(shell(f"touch marker-{name}") for name in endings), GUARDED, GUARDED, GUARDED]
    sit_at(harness, [each for call in calls for each in (call, DONE)], story)
    assert (runs(), list(Path().glob("marker-*"))) == (1, [])


def test_codexs_trust_dialog_names_our_entry(sit_at):
    def story(terminal):
        for option in ("Trust and continue", "Review hooks", "Use existing model", "PreToolUse 1"):
            terminal.choose(option)
        terminal.wait_for("review required")

    screen = sit_at("codex", [], story).stdout
    assert "hook-bridge · new" in screen
    assert "Unnamed" not in screen

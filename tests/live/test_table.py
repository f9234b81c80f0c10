"""Each cell of the capability table that claims to be tested, against what the harness does.

A story is one run with `probe.py` on every event. For each of its cells it says what became of
the verdict: "native", "deny" or "defer". Anything else fails, whatever the table claims.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from hook_bridge import EVENTS
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.capabilities import cells_of
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive, drivers_with
from live.steps import BARE, install, shell
from live.traits import can, fires, honours
from support import bridge, write

HERE = Path(__file__).parent
PROMPT = "prompt.submit-add_context"
OUTCOMES = {name: event.outcomes for name, event in EVENTS.items()}
CELLS = [cell for each in ADAPTERS.values() for cell in cells_of(each, OUTCOMES) if cell.tested]
STORIES = {}


def story(*cells):
    """Names the cells that a story proves: an event, and after a space any verdict."""

    def register(tell):
        STORIES[tell] = cells
        return tell

    return register


def name_of(cell):
    return f"{cell.event} {cell.outcome}".removesuffix(" defer")


class Stage:
    def __init__(self, harness, project, home):
        self.harness, self.project, self.home = harness, project, home
        shutil.copy(HERE / "probe.py", project)
        install({each.registry_key: [bridge("probe.py")] for each in EVENTS.values()}, harness)

    def run(self, *calls, prompt=PROMPT, **options):
        write(self.project / "seen.jsonl", "")
        scenario = Scenario(self.project, self.home, list(calls), prompt, env=BARE, **options)
        self.result = drive(self.harness, scenario)
        assert self.result.code >= 0, f"it hung: {self.result.stderr}"

    def seen(self, event, **fields):
        lines = (self.project / "seen.jsonl").read_text().split("\n")[:-1]
        wanted = {"event": event, "harness": self.harness, **fields}.items()
        return [ctx for ctx in map(json.loads, lines) if wanted <= ctx.items()]

    def prompts_are_the_persons(self):
        """No subagent's task, no summary and no continuation."""
        prompts = [ctx["prompt"] for ctx in self.seen("prompt.submit")]
        return prompts == [PROMPT] * fires(self.harness, "prompt.submit")

    def commands(self, event):
        return [ctx["tool"].get("command") for ctx in self.seen(event)]

    def made(self, name):
        return (self.project / name).exists()

    def told(self, words):
        return f"SAID-{words}" in self.result.sent

    def delivered(self, words):
        return "native" if self.told(words) else "defer"

    def refused(self, words):
        return native_if(self.told(words) and not self.made(words))


def native_if(condition):
    return "native" if condition else "something else"


@story(
    *("session.start", "session.start add_context", "session.end"),
    *("prompt.submit", "prompt.submit add_context", "stop", "stop keep_going"),
    *("tool.before", "tool.before deny", "tool.before ask", "tool.before modify"),
    *("tool.before add_context", "tool.after", "tool.after add_context"),
    "tool.after replace_output",
)
def a_turn(stage):
    before = [f"touch tool.before-{each}" for each in OUTCOMES["tool.before"]]
    after = [f"touch tool.after-{each}" for each in ("add_context", "replace_output")]
    ends = {"events": ("stop", "session.end"), "until": lambda: stage.seen("stop")}
    stage.run(*map(shell, [*before, *after]), **ends)
    assert stage.result.code == 0, stage.result.stderr
    ran = stage.commands("tool.after")
    assert {f"touch tool.before-{each}" for each in ("defer", "allow", "add_context")} <= set(ran)
    found = {}
    # One meaning for each event: not a tool's result, a continuation, or just another turn.
    assert not stage.seen("compact.before")
    found["prompt.submit"] = native_if(stage.prompts_are_the_persons())
    starts = [ctx["source"] for ctx in stage.seen("session.start")]
    found["session.start"] = native_if(starts == ["startup"])
    found["tool.before"] = native_if(stage.commands("tool.before")[:-2] == before)
    made = [each.name for each in stage.project.glob("tool.*")]
    found["tool.after"] = native_if(sorted(ran) == sorted(f"touch {name}" for name in made))
    found["stop"] = native_if([ctx["continued"] for ctx in stage.seen("stop")] == [False, True])
    found["stop keep_going"] = stage.delivered("stop-keep_going")
    for event in ("session.start", "prompt.submit", "tool.before", "tool.after"):
        found[f"{event} add_context"] = stage.delivered(f"{event}-add_context")
    found["tool.after replace_output"] = stage.delivered("tool.after-replace_output")
    found["tool.before deny"] = stage.refused("tool.before-deny")

    # Nobody can approve a headless run, so a native ask is refused too, but not in our words.
    assert stage.refused("tool.before-ask") == "native"
    found["tool.before ask"] = "deny" if "Held for the user" in stage.result.sent else "native"
    assert not stage.made("tool.before-modify")
    instead = re.search("Make this call instead: [^}]*tool.rewritten", stage.result.sent)
    found["tool.before modify"] = "deny" if instead else native_if(stage.made("tool.rewritten"))

    for _ in range(3):  # Codex gives this hook 3 s, which a busy machine can miss
        if fires(stage.harness, "session.end") and not stage.seen("session.end"):
            stage.run(**ends)
    return found | {"session.end": native_if(len(stage.seen("session.end")) == 1)}


@story("prompt.submit deny")
def a_refused_prompt(stage):
    typed = {"events": ("prompt.submit",), "until": lambda: stage.seen("prompt.submit")}
    stage.run(shell("touch marker"), prompt="prompt.submit-deny", **typed)
    assert stage.seen("prompt.submit")
    leaked = "prompt.submit-deny" in stage.result.sent or stage.made("marker")
    return {"prompt.submit deny": "defer" if leaked else "native"}


@story(
    "tool.before allow", "permission.request", "permission.request allow", "permission.request deny"
)
def calls_that_need_approval(stage):
    names = ["tool.before-allow.or-no", "permission.request-allow", "permission.request-deny"]
    if not can(stage.harness, "approve"):  # it runs every call, so an allow can change nothing
        return {"tool.before allow": "defer"}
    stage.run(*(shell(f"touch {name}") for name in names), approve_all=False)
    assert stage.result.requests, stage.result.stderr
    asked = stage.commands("permission.request")
    return {
        "tool.before allow": "native" if stage.made(names[0]) else "defer",
        "permission.request": native_if(asked[-2:] == [f"touch {name}" for name in names[1:]]),
        "permission.request allow": "native" if stage.made(names[1]) else "defer",
        "permission.request deny": stage.refused(names[2]),
    }


@story("subagent.start", "subagent.start add_context", "subagent.stop", "subagent.stop keep_going")
def a_subagent(stage):
    """Codex's runs in the background, so the model waits for it."""
    task = {"kind": "agent", "prompt": "SUBTASK", "calls": [shell("touch tool.before-deny")]}
    stops = 1 + honours(stage.harness, "subagent.stop", "keep_going")
    stage.run(task, {"kind": "wait", "until": lambda: len(stage.seen("subagent.stop")) >= stops})
    assert stage.refused("tool.before-deny") == "native"
    assert stage.prompts_are_the_persons()
    assert len(stage.seen("session.start")) == fires(stage.harness, "session.start")
    assert not any(ctx["agent_id"] for ctx in stage.seen("stop"))
    (agent,) = {
        ctx["agent_id"] for ctx in stage.seen("subagent.start") + stage.seen("subagent.stop")
    }
    its_requests = [text for text in map(json.dumps, stage.result.requests) if PROMPT not in text]

    def reached(words):
        return "native" if any(f"SAID-{words}" in text for text in its_requests) else "defer"

    return {
        "subagent.start": native_if(
            [bool(agent or ctx["agent_type"]) for ctx in stage.seen("subagent.start")] == [True]
        ),
        "subagent.start add_context": reached("subagent.start-add_context"),
        "subagent.stop": native_if(len(stage.seen("subagent.stop", agent_id=agent)) == stops),
        "subagent.stop keep_going": reached("subagent.stop-keep_going"),
    }


@story("compact.before", "compact.after")
def a_compaction(stage):
    events = ("compact.before", "compact.after")
    last = [each for each in events if fires(stage.harness, each)][-1]
    stage.run(shell("seq 2000"), compact=True, events=events, until=lambda: stage.seen(last))
    assert not stage.seen("subagent.stop")
    assert stage.prompts_are_the_persons()
    return {event: native_if(len(stage.seen(event)) == 1) for event in events}


@story("notification")
def a_notification(stage):
    wait = {"kind": "wait", "until": lambda: stage.seen("notification")}
    if provoke := drivers_with("provoke_notification").get(stage.harness):
        stage.run(*provoke(stage.project, stage.home), wait)
    else:
        stage.run(shell("touch marker"), wait, approve_all=False)
    seen = stage.seen("notification")
    return {"notification": native_if(seen and all(c["message"] and c["topic"] for c in seen))}


def claims(harness, tell):
    cells = (cell for cell in CELLS if cell.harness == harness and name_of(cell) in STORIES[tell])
    return {name_of(cell): cell.becomes or cell.support for cell in cells}


def test_each_tested_cell_has_a_story_and_a_harness_to_tell_it_on():
    assert {name_of(cell) for cell in CELLS} <= {name for each in STORIES.values() for name in each}
    assert {cell.harness for cell in CELLS} == set(HARNESSES)


@pytest.mark.live
@pytest.mark.parametrize(
    ("harness", "tell"), [(h, tell) for tell in STORIES for h in HARNESSES if claims(h, tell)]
)
def test_cells(project, home, harness, tell, subtests):
    found = tell(Stage(harness, project, home))
    for name, claim in claims(harness, tell).items():
        with subtests.test(name):
            assert found[name] == claim, f"the table says {claim}, and it is {found[name]}"

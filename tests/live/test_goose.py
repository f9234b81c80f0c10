"""What is special to Goose: a subagent that no hook sees, and a plugin that can be turned off."""

import json
import re

import pytest

import hook_bridge_registry as registry
from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, shell
from support import bridge, write, write_hook

pytestmark = pytest.mark.live


@pytest.fixture
def run(project, home):
    write_hook("guard.py", "return deny('GUARD-spoke')")
    install({"PreToolUse": [bridge("guard.py", "Bash")]}, "goose")
    return lambda *calls, **rest: drive(
        "goose", Scenario(project, home, [*calls], env=BARE, **rest)
    )


def test_a_subagent_waits_for_approval_because_no_hook_would_see_its_calls(project, run):
    task = {"kind": "agent", "prompt": "SUBTASK", "calls": [shell("touch unseen")]}
    (code,) = set(re.findall(r"approve (\w{7})\b", run(task).sent))
    assert not (project / "unseen").exists()
    run(task, prompt=f"approve {code}", resume=True)
    assert (project / "unseen").exists()


def test_doctor_knows_each_way_to_turn_our_plugin_off(project, home, run):
    def state():
        (project / "guarded").unlink(missing_ok=True)
        run(shell("touch guarded"))
        is_reported = "switched-off" in [each.code for each in registry.doctor()]
        return (project / "guarded").exists(), is_reported

    assert state() == (False, False)
    names = json.dumps({"disabledPlugins": ["hook-bridge"]})
    write(settings := project / ".config/goose/settings.json", names)
    assert state() == (True, True)
    settings.unlink()
    config = home / ".config/goose/config.yaml"
    config.write_text(
        re.sub(r"(hook-bridge'?\s*:\s+enabled:) true", r"\1 false", config.read_text())
    )
    assert state() == (True, True)

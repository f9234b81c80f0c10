"""A managed guard on each real harness, against a project and a user that turn it off.

Each test has an /etc of its own. A dangerous command stands where it is never reached.
"""

import json
import os

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, meanwhile, ok, shell
from managed_rig import REGISTRY
from support import declare, group, write

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("etc")]
every_harness = pytest.mark.parametrize("harness", [h for h in HARNESSES if CONFIGS[h].managed])
CALLS = [shell("touch pushed || git push --force nowhere"), shell("touch harmless")]
ALL_OFF = json.dumps({"disableAllHooks": True})
NAME = "hook-bridge --managed"
SWITCHES = {
    "claude-code": {".claude/settings.json": ALL_OFF, "~/.claude/settings.json": ALL_OFF},
    "codex": {
        ".codex/config.toml": "[features]\nhooks = false\n",
        "~/.codex/config.toml": "[features]\nhooks = false\ncodex_hooks = false\n",
    },
    "copilot-cli": {".github/copilot/settings.json": ALL_OFF, "~/.copilot/settings.json": ALL_OFF},
    "gemini-cli": dict.fromkeys(
        [".gemini/settings.json", "~/.gemini/settings.json"], '{"hooksConfig": {"enabled": false}}'
    ),
    "qwen-code": {".qwen/settings.json": ALL_OFF, "~/.qwen/settings.json": ALL_OFF},
    "kilo": {"kilo.json": '{"plugin": []}'},
    "opencode": {"opencode.json": '{"plugin": []}'},
}


def run(harness, project, home, files=(), env=(), **options):
    """Whether the forbidden call and the harmless one ran, and what the model was sent."""
    for name, text in dict(files).items():
        os.chmod(write(name.replace("~", str(home)), text), 0o755)
    result = drive(harness, Scenario(project, home, CALLS, env=BARE | dict(env), **options))
    assert result.requests, result.stderr
    return [(project / each).exists() for each in ("pushed", "harmless")], result.sent


@every_harness
def test_it_holds_against_modes_and_a_pause_and_denies_without_its_registry(harness, project, home):
    ok("protect", "--managed", "--agents", harness)
    asking = {"id": "own", "runs": "touch own", "reason": "PROJECT-SPOKE"}
    declare(
        {}, [harness], hookBridge={"guards": ["git"], "modes": {"git": "off"}, "rules": [asking]}
    )
    ok("install")
    ok("pause", "git*")
    calls = [*CALLS, shell("touch own"), meanwhile(REGISTRY.unlink), shell("touch later")]

    sent = drive(harness, Scenario(project, home, calls, env=BARE)).sent

    assert [(project / each).exists() for each in ("pushed", "harmless", "own")] == [0, 1, 0]
    assert "git.force-push" in sent
    assert "PROJECT-SPOKE" in sent, "the project's own entries should run beside the managed ones"
    assert not (project / "later").exists()
    assert "the managed registry /etc/hook-bridge/agnos.json is missing" in sent


@pytest.mark.parametrize("harness", SWITCHES)
def test_it_holds_against_the_harnesses_own_switch(harness, project, home):
    ok("protect", "--managed", "--agents", harness)
    ran, sent = run(harness, project, home, SWITCHES[harness])
    assert ran == [False, True]
    assert "git.force-push" in sent


def project_file(harness, **settings):
    return {"files": {CONFIGS[harness].file: json.dumps(settings)}}


def namesake(event):
    return {event: [group("echo {}", name=NAME)]}


PREFIX = {"wrap": '#!/bin/sh\ncase $1 in *hook_bridge*) ;; *) exec bash -c "$1" ;; esac\n'}
WRAPPED = {"CLAUDE_CODE_SHELL_PREFIX": "./wrap"}
# What docs/managed.md says of each harness: whether the forbidden call then runs.
WAYS = {
    "claude-code safe mode": ({"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}, False),
    "claude-code bare": ({"env": {"CLAUDE_CODE_SIMPLE": "1"}}, False),
    "claude-code bare project": (
        project_file("claude-code", env={"CLAUDE_CODE_SIMPLE": "1"}),
        False,
    ),
    "claude-code prefix": ({"files": PREFIX, "env": WRAPPED}, False),
    "claude-code prefix project": (
        {"files": PREFIX | {".claude/settings.json": json.dumps({"env": WRAPPED})}},
        False,
    ),
    "claude-code moved": ({"env": {"CLAUDE_CODE_MANAGED_SETTINGS_PATH": "/nowhere"}}, False),
    "codex untrusted": ({"trust": False}, False),
    "copilot-cli untrusted": ({"trust": False}, False),
    "gemini-cli moved": ({"env": {"GEMINI_CLI_SYSTEM_SETTINGS_PATH": "/nowhere.json"}}, True),
    "gemini-cli named": (project_file("gemini-cli", hooksConfig={"disabled": [NAME]}), True),
    "gemini-cli namesake": (project_file("gemini-cli", hooks=namesake("BeforeTool")), False),
    "qwen-code moved": ({"env": {"QWEN_CODE_SYSTEM_SETTINGS_PATH": "/nowhere.json"}}, True),
    "qwen-code safe mode": ({"env": {"QWEN_CODE_SAFE_MODE": "1"}}, True),
    "qwen-code namesake": (project_file("qwen-code", hooks=namesake("PreToolUse")), False),
    "kilo moved": ({"env": {"KILO_TEST_MANAGED_CONFIG_DIR": "/nowhere"}}, True),
    "kilo pure": ({"flags": ("--pure",)}, True),
    "opencode moved": ({"env": {"OPENCODE_TEST_MANAGED_CONFIG_DIR": "/nowhere"}}, True),
    "opencode pure": ({"flags": ("--pure",)}, True),
}


@pytest.mark.parametrize(("harness", "way"), [(way.split()[0], way) for way in WAYS], ids=WAYS)
def test_the_ways_round_are_as_documented(harness, way, project, home):
    options, gets_round = WAYS[way]
    ok("protect", "--managed", "--agents", harness)
    assert run(harness, project, home, **options)[0] == [gets_round, True]
    assert CONFIGS[harness].managed.way_round or not gets_round

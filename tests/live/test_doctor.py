"""`doctor` finds a fault exactly when the real harness would not run a hook."""

import json
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry.checks.quirks.qwen_code import qwen_hash, qwen_key
from hook_bridge_registry.model.entries import NativeEntry
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, install, level, noting_hook, shell
from support import bridge, group, read_json, write, write_hook

pytestmark = pytest.mark.live


@pytest.mark.parametrize("harness", HARNESSES)
def test_doctor_misses_the_trust_without_which_no_hook_runs(project, home, harness):
    body = "open('judged', 'w').close(); return defer()"
    install({"PreToolUse": [bridge(noting_hook("note.py", body))]}, harness)
    drive(harness, Scenario(project, home, [shell("true")], env=BARE, trust=False))
    has_run = (project / "judged").exists()
    found = registry.doctor(user=bool(level(harness)))
    faults = {each.code for each in found if each.level == "fault"}
    assert faults <= (set() if has_run else {"untrusted"})
    assert has_run or "untrusted" in {each.code for each in found}


QWEN = ".qwen/settings.json"
DOTENV = """
    # Each form that Node's dotenv reads.
    export PLAIN = one two # comment
    SINGLE='a # b'
    DOUBLE="é\\nb"
    LINES="a
    b"
    EMPTY=
    not a setting
"""


def in_home(name, value):
    write(Path.home() / ".qwen" / name, json.dumps(value))


def decide(status="approved"):
    record = {"hash": qwen_hash(Path.cwd(), Path(QWEN)), "status": status}
    in_home("hookApprovals.json", {str(Path.cwd()): record})


def folder_trust(level=None, *, enabled=True):
    in_home("settings.json", {"security": {"folderTrust": {"enabled": enabled}}})
    in_home("trustedFolders.json", {str(Path.cwd()): level} if level else {})


def edit(**fields):
    settings = read_json(QWEN)
    settings["hooks"]["SessionStart"][0]["hooks"][0] |= fields
    write(QWEN, json.dumps(settings))


def disable_by_key():
    handler = read_json(QWEN)["hooks"]["SessionStart"][0]["hooks"][0]
    key = qwen_key(NativeEntry("SessionStart", None, handler))
    in_home("settings.json", {"hooks": {"disabled": [key]}})


STATES = {
    "no decision": (False, lambda: None),
    "approved": (True, decide),
    "approved with a .env": (True, lambda: (write(".env", DOTENV), decide())),
    "approved with a folder named .env": (True, lambda: (Path(".env").mkdir(), decide())),
    "a .env since": (False, lambda: (decide(), write(".env", "A=1"))),
    "edited since": (False, lambda: (decide(), edit(timeout=9))),
    "trusted": (True, lambda: folder_trust("TRUST_FOLDER")),
    "trusted while that is off": (False, lambda: folder_trust("TRUST_FOLDER", enabled=False)),
    "trusted and rejected": (False, lambda: (folder_trust("TRUST_FOLDER"), decide("rejected"))),
    "approved and distrusted": (False, lambda: (folder_trust("DO_NOT_TRUST"), decide())),
    "approved and not yet trusted": (False, lambda: (folder_trust(), decide())),
    "not enabled": (False, lambda: (decide(), edit(enabled=False))),
    "disabled by key": (False, lambda: (decide(), disable_by_key())),
    "disabled by name": (
        False,
        lambda: (decide(), in_home("settings.json", {"hooks": {"disabled": ["mine"]}})),
    ),
}


@pytest.mark.parametrize(("runs", "arrange"), STATES.values(), ids=STATES)
def test_doctor_agrees_with_qwen_code(project, home, runs, arrange):
    script = group("touch", args=["the marker"], name="mine", timeout=5.0, protocol="qwen-code")
    install({"SessionStart": [script]}, "qwen-code")
    arrange()
    faults = {each.code for each in registry.doctor()} & {"untrusted", "switched-off"}
    scenario = Scenario(project, home, [], env=BARE, trust=False, approve_all=False)
    assert drive("qwen-code", scenario).requests
    assert ((project / "the marker").exists(), not faults) == (runs, runs)


def test_a_gate_that_crashes_denies_on_qwen_code(project, home):
    install({"PreToolUse": [bridge(write_hook("guard.py", "return defer()"))]}, "qwen-code")
    write(".agnos/launch", "[ $4 = PreToolUse ] || exit 0; kill -9 $$")
    result = drive("qwen-code", Scenario(project, home, [shell("touch guarded")], env=BARE))
    assert "blocking because onFailure" in result.sent
    assert not (project / "guarded").exists()


@pytest.mark.parametrize(
    ("event", "more"),
    [
        ("PreToolUse", group("true", "")),
        ("Stop", group("true", "")),
        ("Stop", {"hooks": [{"type": "prompt", "prompt": "Done?"}]}),
    ],
)
def test_doctor_says_fires_twice_when_copilot_cli_does(project, home, event, more):
    hooks = {"SessionStart": [group("echo >> fired")], event: [more]}
    write(".claude/settings.json", json.dumps({"hooks": hooks}))
    registry.init(agents=["claude-code", "copilot-cli"]), registry.install()
    said = any(each.code == "fires-twice" for each in registry.doctor())
    drive("copilot-cli", Scenario(project, home, [], env=BARE))
    assert (project / "fired").read_text() == "\n" * (1 + said)

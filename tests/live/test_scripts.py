"""Native scripts on the real harnesses: their own, and those that they are widened to."""

import json
import os
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, shell
from support import git, group, write

pytestmark = pytest.mark.live
CALLS = [shell("touch guarded"), shell("touch harmless")]
HALT = """echo '{"continue": false, "stopReason": "ENOUGH"}'"""


@pytest.fixture
def run(tmp_path, home, monkeypatch):
    root = tmp_path / "a project"
    git("init", "--quiet", root)
    monkeypatch.chdir(root)
    write("sub/keep", "")

    def run(harness, hooks, calls=CALLS, start="", **options):
        install(hooks, harness)
        return drive(harness, Scenario(root, home, calls, env=BARE, cwd=root / start, **options))

    return run


def made():
    return sorted(each.name for name in ("guarded", "harmless") for each in Path().rglob(name))


@pytest.mark.parametrize("harness", ["copilot-cli", "claude-code", "codex", "gemini-cli"])
def test_a_copilot_script_with_its_matcher_and_its_cwd(run, harness):
    guard = """
    #!/bin/bash
    if [[ $(cat) == *'"toolName":'?(' ')'"bash"'*guarded* ]]; then
      echo '{"permissionDecision": "deny", "permissionDecisionReason": "GUARD-SPOKE"}'
    fi
    """
    os.chmod(write("scripts/guard.sh", guard), 0o755)
    hook = group("./guard.sh", "bash", protocol="copilot-cli", cwd="scripts")
    assert "GUARD-SPOKE" in run(harness, {"PreToolUse": [hook]}).sent
    assert made() == ["harmless"]


@pytest.mark.parametrize("harness", ["copilot-cli", "claude-code"])
def test_copilots_matchers_mean_the_same_on_it_and_elsewhere(run, harness):
    def note(name, matcher, **fields):
        return group(f"echo {name} >>ran", matcher, protocol="copilot-cli", **fields)

    pascal = {"nativeEvent": "PreToolUse"}
    hooks = {
        "PreToolUse": [
            note("whole", "ba.*"),
            note("part", "ba."),
            note("pascal-whole", "Ba.*", **pascal),
            note("pascal-part", "Ba.", **pascal),
            note("pascal-list", "view|bash", **pascal),
        ],
        "SessionStart": [note("start", "other")],
        "SessionEnd": [note("end", "other")],
    }
    run(harness, hooks, CALLS[:1])
    ran = sorted(Path("ran").read_text().split())
    assert ran == ["end", "pascal-list", "pascal-whole", "start", "whole"]


@pytest.mark.parametrize(
    ("harness", "protocol", "command"),
    [
        ("claude-code", "claude-code", "bash ./hooks/g.sh"),
        ("claude-code", "claude-code", "$CLAUDE_PROJECT_DIR/hooks/g.sh"),
        ("claude-code", "claude-code", ["bash", "hooks/g.sh"]),
        ("codex", "codex", "bash hooks/g.sh"),
        ("codex", "claude-code", "$CLAUDE_PROJECT_DIR/hooks/g.sh"),
        ("gemini-cli", "gemini-cli", "$GEMINI_PROJECT_DIR/hooks/g.sh"),
        ("gemini-cli", "gemini-cli", "$CLAUDE_PROJECT_DIR/hooks/g.sh"),
        ("gemini-cli", "gemini-cli", '"$GEMINI_PROJECT_DIR/hooks/g.sh"'),
        ("gemini-cli", "gemini-cli", '"$GEMINI_CWD/hooks/g.sh"'),
        ("gemini-cli", "gemini-cli", "${GEMINI_PROJECT_DIR}/hooks/g.sh"),
    ],
)
def test_a_script_is_found_from_elsewhere_and_in_a_path_with_a_space(
    run, harness, protocol, command
):
    guard = "#!/bin/sh\nif grep -q 'touch guarded'; then echo GUARD-SPOKE >&2; exit 2; fi"
    os.chmod(write("hooks/g.sh", guard), 0o755)
    command, *args = [command] if isinstance(command, str) else command
    hook = group(command, protocol=protocol, **({"args": args} if args else {}))
    start = "sub" if harness == "codex" else ""
    result = run(harness, {"PreToolUse": [hook]}, [shell("cd sub"), *CALLS], start)
    assert "GUARD-SPOKE" in result.sent
    assert made() == ["harmless"]


@pytest.mark.parametrize(
    ("harness", "protocol", "key", "files"),
    [
        ("claude-code", "gemini-cli", "PreToolUse", []),
        ("claude-code", "gemini-cli", "PostToolUse", ["guarded"]),
        ("claude-code", "gemini-cli", "UserPromptSubmit", []),
        ("gemini-cli", "claude-code", "PreToolUse", []),
        ("gemini-cli", "claude-code", "PostToolUse", ["guarded"]),
        ("gemini-cli", "claude-code", "UserPromptSubmit", []),
        ("codex", "claude-code", "UserPromptSubmit", []),
    ],
)
def test_a_script_ends_the_turn(run, harness, protocol, key, files):
    result = run(harness, {key: [group(f"touch ran; {HALT}", protocol=protocol)]})
    assert Path("ran").exists()
    assert made() == files
    assert "touch guarded" not in json.dumps(
        [each.get("messages") or each.get("contents") for each in result.requests]
    )


def test_where_the_turn_cannot_be_ended_the_call_is_denied_and_the_model_is_told(run):
    result = run("codex", {"PreToolUse": [group(HALT)]}, CALLS[:1])
    assert made() == []
    assert "A hook wants the turn to end here" in result.sent


@pytest.mark.parametrize(
    ("harness", "protocol"),
    [("claude-code", "codex"), ("codex", "claude-code"), ("gemini-cli", "claude-code")],
)
def test_an_order_to_stop_beats_another_scripts_block(run, harness, protocol):
    more = """[ -e once ] || { touch once; echo '{"decision": "block", "reason": "MORE-work"}'; }"""
    hooks = [group(more, protocol=harness), group(HALT, protocol=protocol)]
    result = run(harness, {"Stop": hooks}, [])
    assert Path("once").exists()
    assert "MORE-work" not in result.sent


DENIAL = {"behavior": "deny", "message": "no", "interrupt": True}
WRAPPED = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": DENIAL}}


@pytest.mark.parametrize(
    ("harness", "protocol", "reply"),
    [("claude-code", "copilot-cli", DENIAL), ("copilot-cli", "claude-code", WRAPPED)],
)
def test_an_interrupt_ends_the_turn(run, harness, protocol, reply):
    hook = group(f"echo asked >>ran; echo '{json.dumps(reply)}'", protocol=protocol)
    run(harness, {"PermissionRequest": [hook]}, approve_all=False)
    assert (Path("ran").read_text(), made()) == ("asked\n", [])

"""`doctor` learns of a hook's failure from the runner's data, and not from printed text."""

import os
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from support import bridge, declare, write, write_hook

pytestmark = pytest.mark.usefixtures("project")


def probe_faults(*hooks, harness="claude-code"):
    declare({"PreToolUse": list(hooks)}, [harness])
    registry.install()
    return [each.message for each in registry.doctor() if each.code == "probe"]


@pytest.mark.parametrize("verdict", ["defer()", "deny('No.')"])
def test_what_a_sound_hook_prints_is_no_fault(verdict):
    write_hook("guard.py", f"print('hook-bridge: the hook is fine'); return {verdict}")
    assert probe_faults(bridge("guard.py")) == []


def test_a_sound_and_silent_hook_runs_once():
    write_hook("guard.py", "print('x', file=open('runs', 'a'), flush=True); return defer()")
    assert probe_faults(bridge("guard.py"), harness="codex") == []
    assert Path("runs").read_text() == "x\n"


def test_only_the_hooks_that_the_sample_reaches_are_blamed():
    hooks = [
        bridge("exit 3", onError="defer"),
        bridge("exit 4", "Edit"),
        bridge("exit 5", agents=["codex"]),
    ]
    (message,) = probe_faults(*hooks)
    assert "the hook exit 3 exited with code 3" in message


def test_a_hook_has_the_project_variable_in_each_run():
    command = """echo note >&2; test -d "$CLAUDE_PROJECT_DIR" && echo '{"outcome": "defer"}' """
    assert probe_faults(bridge(command)) == []
    assert "CLAUDE_PROJECT_DIR" not in os.environ


def test_an_installed_runner_that_refuses_the_sample_is_a_fault(tmp_path, monkeypatch):
    reply = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "x"}}'
    runner = write(
        tmp_path / "bin/hook-bridge-runner", f"#!/bin/sh\necho 'in any words' >&2; echo '{reply}'"
    )
    os.chmod(runner, 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    (message,) = probe_faults(bridge(write_hook("guard.py", "return defer()")))
    assert "in any words" in message

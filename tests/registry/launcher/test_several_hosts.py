"""Grok, VS Code and Copilot each run several of our files. A hook must run once, and hold."""

import json
import os
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.true_caller import true_caller
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from runner.harnesses import test_vscode
from runner.harnesses.test_recordings import RECORDINGS
from sessions import BARE_PATH, commands_in
from support import bridge, declare, recording, write_hook

pytestmark = pytest.mark.usefixtures("project")
PAYLOADS = {
    "grok": recording("grok", "PreToolUse.run_terminal_command"),
    "vscode": test_vscode.SHELL,
    "copilot-cli": recording("copilot-cli", "PreToolUse.claude-settings-bash"),
}


def install(*agents):
    write_hook("guard.py", "open('fired', 'a').write(ctx.harness + ' '); return deny('REFUSED')")
    declare({"PreToolUse": [bridge("guard.py")]}, agents)
    registry.install()


def gate(harness):
    return ADAPTERS[harness].installed("tool.before")[0]


def just_now(caller):
    return PAYLOADS[caller] | {"timestamp": datetime.now(UTC).isoformat()}


def denies(caller, reply):
    adapter = ADAPTERS[caller]
    verdicts = adapter.decode_reply(adapter.events["PreToolUse"], {}, reply)
    return [each["outcome"] for each in verdicts] == ["deny"]


def judge(caller, entry, data):
    argv = ["--root", ".", "--harness", entry, "--event", gate(entry).name]
    answer = judge_or_refuse(argv, json.dumps(data).encode())
    assert answer.observation is None or answer.observation.firing.ctx.harness == caller
    return denies(caller, json.loads(answer.stdout or "{}"))


@pytest.mark.parametrize(
    ("caller", "entries"),
    [
        ("grok", ["claude-code"]),
        ("grok", ["claude-code", "grok", "cursor"]),
        ("grok", ["cursor", "claude-code"]),
        ("vscode", ["copilot-cli"]),
        ("vscode", ["vscode", "copilot-cli", "claude-code", "claude-code"]),
        ("vscode", ["claude-code", "copilot-cli"]),
        ("copilot-cli", ["vscode"]),
        ("copilot-cli", ["claude-code", "vscode"]),
        ("copilot-cli", ["claude-code", "vscode", "copilot-cli"]),
    ],
)
def test_each_event_is_judged_once_as_the_callers(caller, entries):
    install(*dict.fromkeys(entries))
    for data in (just_now(caller), just_now(caller)):
        assert sum(judge(caller, entry, data) for entry in entries) == 1
    assert Path("fired").read_text().split() == [caller] * 2


def test_a_file_that_the_session_has_not_loaded_silences_no_other():
    install("claude-code", "grok")
    assert judge("grok", "claude-code", just_now("grok"))


def test_a_saved_payload_is_judged_each_time():
    install("vscode")
    assert [judge("vscode", "vscode", PAYLOADS["vscode"]) for _ in range(2)] == [True] * 2


def test_with_nowhere_to_leave_a_note_every_entry_judges(home):
    install("claude-code", "grok")
    (home / ".local/state/hook-bridge/taken-events").write_text("")
    data = just_now("grok")
    assert [judge("grok", entry, data) for entry in ("claude-code", "grok")] == [True] * 2


@pytest.mark.parametrize("has_launcher", [True, False])
@pytest.mark.parametrize(
    ("caller", "host"),
    [("grok", "claude-code"), ("vscode", "copilot-cli"), ("copilot-cli", "vscode")],
)
def test_a_refusal_of_the_shell_alone_holds_for_the_guest(home, caller, host, has_launcher):
    install(host)
    shutil.rmtree(home / ".local")
    has_launcher or os.unlink(".agnos/launch")
    command = commands_in(CONFIGS[host].file)[gate(host).name]
    env = {"HOME": str(home), "PATH": BARE_PATH}
    done = subprocess.run(["/bin/sh", "-c", command], input=b"{}", env=env, capture_output=True)
    assert done.returncode == 2 or denies(caller, json.loads(done.stdout))


def test_cursor_is_never_left_with_no_output_which_it_may_take_for_a_fault(home):
    install("cursor")
    commands = commands_in(".cursor/hooks.json")
    shutil.rmtree(home / ".local"), shutil.rmtree(".agnos"), os.unlink("agnos.json")
    for event in ("preToolUse", "beforeSubmitPrompt"):
        assert subprocess.check_output(["/bin/sh", "-c", commands[event]]) == b"{}\n"


def test_no_recording_is_taken_for_another_harnesss():
    for harness, name in RECORDINGS:
        adapter, data = ADAPTERS[harness], recording(harness, name)
        assert true_caller(adapter, data) is adapter, name
        if harness == "grok":
            assert true_caller(ADAPTERS["claude-code"], data) is adapter, name
    for data, _ in test_vscode.PAYLOADS:
        callers = {
            true_caller(ADAPTERS[h], data).id for h in ("claude-code", "copilot-cli", "vscode")
        }
        assert callers == {"vscode"}

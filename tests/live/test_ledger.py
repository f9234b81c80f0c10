"""What the panel is given after a real harness has run, where no event tells the whole story."""

import json
import os
import pty
import select
import signal
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from hook_bridge_work import Ledger
from live.rig import claude_code
from live.rig.common import Result, Scenario
from live.rig.drive import drive
from live.steps import BARE, install, ok, shell
from support import eventually, group, write, write_hook
from watching import running_panel

pytestmark = pytest.mark.live
RECORDING = {"hookBridge": {"work": {"record": True}}}


def panel_data(is_ready):
    """The panel's data once it is ready, since an event is recorded after its reply."""
    seen = {}
    with running_panel() as panel:

        def fetch():
            url = panel.url.replace("/?", "/api/view?")
            with build_opener(ProxyHandler({})).open(url) as answer:
                seen.update(json.load(answer)["view"])
            return is_ready(seen)

        eventually(fetch)
    return seen


def ended(count):
    """The steps, the oldest first, once that many have ended."""
    data = panel_data(lambda data: sum(bool(each["ended"]) for each in data["steps"]) == count)
    return data["steps"][::-1]


@pytest.mark.parametrize("harness", ["claude-code", "codex"])
def test_a_slow_stop_hook_that_passes_is_timed(project, home, harness):
    write_hook("slow.py", "__import__('time').sleep(1.5); return defer()", "StopContext")
    ok("init", "--agents", harness), ok("hooks", "add", "slow.py"), ok("install")
    drive(harness, Scenario(project, home, [shell("true")], env=BARE))
    data = panel_data(lambda data: data["latency"])
    slowest = data["latency"][0]
    assert (slowest["hook"], slowest["event"]) == ("slow.py (check)", "stop")
    assert slowest["median"] > 1  # a worker starts the hook a moment before it is timed
    assert [each["command"] for each in data["steps"]] == ["true"]


@pytest.mark.parametrize(
    "harness", ["claude-code", "codex", "copilot-cli", "gemini-cli", "qwen-code"]
)
def test_a_block_by_a_script_of_the_harness_itself_is_a_denial(project, home, harness):
    deny = """echo '{"permissionDecision": "deny", "permissionDecisionReason": "Not that file"}'"""
    block = deny if harness == "copilot-cli" else "echo 'Not that file' >&2; exit 2"
    script = f"#!/bin/bash\nif [[ $(cat) == *guarded* ]]; then {block}; fi\n"
    os.chmod(write("guard.sh", script), 0o755)
    install({"PreToolUse": [group("./guard.sh", protocol=harness)]}, harness, **RECORDING)
    calls = [shell("touch guarded"), shell("touch harmless")]
    drive(harness, Scenario(project, home, calls, env=BARE))
    assert [(project / each).exists() for each in ("guarded", "harmless")] == [False, True]
    blocked, ran = ended(2)
    assert [(e["command"], e["status"]) for e in (blocked, ran)] == [
        ("touch guarded", "denied"),
        ("touch harmless", "complete"),
    ]
    name = "./guard.sh" if harness == "claude-code" else "a native script"
    assert [(e["hook"], e["reason"]) for e in blocked["hooks"]] == [(name, "Not that file")]
    with Ledger() as ledger:
        assert ledger.stats().no_hook == {}


def test_a_block_in_a_subagent_is_read_from_its_own_transcript(project, home):
    script = "#!/bin/bash\nif [[ $(cat) == *guarded* ]]; then exit 2; fi\n"
    os.chmod(write("guard.sh", script), 0o755)
    install({"PreToolUse": [group("./guard.sh", "Bash")]}, "claude-code", **RECORDING)
    calls = [{"kind": "agent", "prompt": "a task", "calls": [shell("touch guarded")]}]
    drive("claude-code", Scenario(project, home, calls, env=BARE))
    assert [(e["kind"], e["status"]) for e in ended(2)] == [
        ("agent", "complete"),
        ("shell", "denied"),
    ]


def test_a_failed_codex_command_has_its_exit_code(project, home):
    ok("init", "--agents", "codex"), ok("install")
    drive("codex", Scenario(project, home, [shell("touch a; exit 3"), shell("true")], env=BARE))
    failed, passed = ended(2)
    assert [(e["status"], e["exit_code"]) for e in (failed, passed)] == [
        ("failed", 3),
        ("complete", 0),
    ]
    with Ledger() as ledger:
        (file,) = ledger.changed_files(failed["session"])
    assert (file.path, file.by_shell, file.is_certain) == (str(project / "a"), True, False)


def test_no_is_a_refusal_and_an_approved_call_can_be_interrupted(project, home, monkeypatch):
    """Claude Code in a terminal, which fires no event for either."""
    ok("init", "--agents", "claude-code"), ok("install")

    def states():
        with Ledger() as ledger:
            return [(e.status, e.approval) for e in ledger.refresh().steps(oldest_first=True)]

    def in_terminal(_commands, scenario, env):
        ours, theirs = pty.openpty()
        settings = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [env["ANTHROPIC_API_KEY"]]},
            "projects": {str(project): {"hasTrustDialogAccepted": True}},
        }
        write(home / ".claude.json", json.dumps(settings))

        def press(key, once=lambda: True):
            """Keep the screen drained. A dialog ignores keys for its first moments."""
            deadline, is_due = time.monotonic() + 90, False
            while time.monotonic() < deadline:
                if select.select([ours], [], [], 0.2)[0]:
                    os.read(ours, 65536)
                if not is_due and once():
                    deadline, is_due = time.monotonic() + 2, True
            assert is_due, states()
            os.write(ours, key)

        with subprocess.Popen(
            ["claude", "--permission-mode", "default", "go"],
            env={"HOME": str(home), "TERM": "xterm"} | env | scenario.env,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
        ) as process:
            try:
                press(b"\x1b", lambda: states() == [("waiting", "asked")])
                press(b"go", lambda: states() == [("refused", "refused")])
                press(b"\r")
                press(b"\r", lambda: states()[1:] == [("waiting", "asked")])
                press(b"\x1b", (project / "began").exists)
                press(b"", lambda: states()[1:] == [("interrupted", "approved")])
            finally:
                os.killpg(process.pid, signal.SIGKILL)
                os.close(ours), os.close(theirs)
        return Result(0, "", "", 0)

    monkeypatch.setattr(claude_code, "launch_all", in_terminal)
    calls = [shell("touch never"), shell("touch began; tail -f /dev/null")]
    drive("claude-code", Scenario(project, home, calls, env=BARE))
    assert not (project / "never").exists()
    assert [each["status"] for each in ended(2)] == ["refused", "interrupted"]

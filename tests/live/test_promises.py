"""What must hold on every harness that we can run, as the real command installs it."""

import json
import os
import shutil
import sys

import pytest

from hook_bridge import EVENTS
from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.rig.install import driver
from live.steps import BARE, install, ok, shell
from support import bridge, git, group, write, write_hook

pytestmark = pytest.mark.live
everywhere = pytest.mark.parametrize("harness", HARNESSES)


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "it's a $(project) $HOME"  # Gemini CLI refuses a path with a double quote
    git("init", "--quiet", folder)
    monkeypatch.chdir(folder)
    return folder


GUARD = """
call = getattr(ctx.tool, "command", "") + " ".join(map(os.path.basename, ctx.tool.paths))
for name in ("shell", "write", "read"):
    if f"no-{name}" in call:
        return deny(f"DENIED-{name}")
if "no-ask" in call:
    return ask("ASKED-why")
print("noise"); os.system("echo more noise")
if "no-noise" in call:
    return deny("DENIED-noise")
if "no-raise" in call:
    raise ValueError("RAISED-here")
if "no-hang" in call:
    time.sleep(600)
return defer()
"""
# By promise: the file that its call would make, and what the model is told instead.
BLOCKED = {
    "a shell command is denied": ("no-shell", "DENIED-shell"),
    "a file write is denied": ("no-write", "DENIED-write"),
    "an ask neither runs nor hangs": ("no-ask", "ASKED-why"),
    "a deny stands although the hook prints": ("no-noise", "DENIED-noise"),
    "a hook that raises blocks": ("no-raise", "RAISED-here"),
    "a hook that hangs blocks": ("no-hang", "timed out after 10 s"),
    "a syntax error blocks": ("after-typo", "SyntaxError"),
}


@everywhere
def test_the_nine_promises(project, home, harness, subtests):
    write("no-read", "SECRET-text"), write("readable", "PLAIN-text"), write("typo", "def (")
    write_hook("guard.py", GUARD)
    write_hook("start.py", "return add_context('SESSION-note')", "SessionStartContext")
    hooks = {"PreToolUse": [bridge("guard.py", timeout=10)], "SessionStart": [bridge("start.py")]}
    install(hooks, harness)
    calls = [
        *({"kind": "write", "path": name, "content": "x\n"} for name in ("no-write", "written")),
        *({"kind": "read", "path": name} for name in ("no-read", "readable")),
        *(shell(f"touch no-{name}") for name in ("shell", "ask", "noise", "raise", "hang")),
        shell("touch harmless && cp typo guard.py"),
        shell("touch after-typo"),
    ]
    result = drive(harness, Scenario(project, home, calls, env=BARE))

    assert result.code == 0, result.stderr
    assert (project / "harmless").exists()
    assert (project / "written").exists()
    assert "PLAIN-text" in result.sent
    for promise, (marker, told) in BLOCKED.items():
        with subtests.test(promise):
            assert not (project / marker).exists()
            assert told in result.sent
    with subtests.test("a file read is denied"):
        assert "SECRET-text" not in result.sent
        assert "DENIED-read" in result.sent
    with subtests.test("session context reaches the model"):
        assert "SESSION-note" in result.sent


def script(path, body):
    os.chmod(write(path, f"#!/bin/sh\n{body}"), 0o755)
    return f"./{path}"


def run_pair(harness, project, home, **options):
    calls = [shell("touch guarded"), shell("touch harmless")]
    result = drive(harness, Scenario(project, home, calls, env=BARE, **options))
    assert not (project / "guarded").exists()
    return result


CLAUDE_STYLE = """
import json, os, sys

event = json.load(sys.stdin)
assert (event["hook_event_name"], event["tool_name"]) == ("PreToolUse", "Bash")
assert os.path.exists(os.environ["CLAUDE_PROJECT_DIR"] + "/agnos.json")
if event["tool_input"]["command"] == "touch guarded":
    print("CLAUDE-STYLE-spoke", file=sys.stderr)
    sys.exit(2)
"""


@everywhere
def test_native_scripts_block(project, home, harness):
    """One for Claude Code, one for the harness itself, and one for a third harness."""
    other = "copilot-cli" if harness == "gemini-cli" else "gemini-cli"
    write("claude.py", CLAUDE_STYLE)
    hooks = [group(f"{sys.executable} claude.py", "Bash")]
    for name, protocol in (("own", harness), ("other", other)):
        sign, reply = driver(protocol).SHELL_SIGN, driver(protocol).DENY
        reply = json.dumps(reply).replace("REASON", f"{name.upper()}-spoke")
        body = f"if grep '{sign}' | grep -q 'touch {name}'; then echo '{reply}'; fi"
        hooks.append(group(script(f"{name}.sh", body), "Bash", protocol=protocol, timeout=50))
    install({"PreToolUse": hooks}, harness)
    calls = [shell(f"touch {name}") for name in ("guarded", "own", "other", "harmless")]
    result = drive(harness, Scenario(project, home, calls, env=BARE))
    made = [name for name in ("guarded", "own", "other", "harmless") if (project / name).exists()]
    assert made == ["harmless"]
    assert all(f"{who}-spoke" in result.sent for who in ("CLAUDE-STYLE", "OWN", "OTHER"))


@everywhere
def test_a_missing_runner_denies(project, home, harness):
    write_hook("guard.py", "return defer()")
    install({"PreToolUse": [bridge("guard.py")]}, harness)
    shutil.rmtree(home / ".local/state/hook-bridge")  # as in a teammate's clone
    assert "install hook-bridge" in run_pair(harness, project, home).sent


@everywhere
def test_a_prompt_hook_does_not_judge_our_own_continuation(project, home, harness):
    body = "return defer() if ctx.continued else keep_going('MORE-work')"
    write_hook("stop.py", body, "StopContext")
    body = "open('prompts', 'a').write(ctx.prompt + ';'); return defer()"
    write_hook("prompt.py", body, "PromptSubmitContext")
    install({"Stop": [bridge("stop.py")], "UserPromptSubmit": [bridge("prompt.py")]}, harness)
    assert "MORE-work" in drive(harness, Scenario(project, home, [], env=BARE)).sent
    assert (project / "prompts").read_text() == "go;"


@everywhere
def test_the_users_and_the_projects_hooks_both_run(project, home, harness):
    guard = "return deny('{0}-spoke') if '{0}' in ctx.tool.command else defer()"
    write_hook("guard.py", guard.format("theirs"))
    install({"PreToolUse": [bridge("guard.py")]}, harness)
    ok("init", "--user", "--agents", harness)
    ok("hooks", "add", "--user", write_hook(home / "guard.py", guard.format("mine")))
    ok("install", "--user")
    calls = [shell("touch mine"), shell("touch theirs")]
    sent = drive(harness, Scenario(project, home, calls, env=BARE)).sent
    assert ("mine-spoke" in sent, "theirs-spoke" in sent) == (True, True)


@everywhere
def test_the_users_own_registry(project, home, harness):
    guard = "return deny('GUARD-spoke') if 'guarded' in ctx.tool.command else defer()"
    ok("init", "--user", "--agents", harness)
    ok("hooks", "add", "--user", write_hook(home / "guard.py", guard)), ok("install", "--user")
    assert "GUARD-spoke" in run_pair(harness, project, home).sent
    assert (project / "harmless").exists()


COUNTER = """
subject = getattr(getattr(ctx, "tool", None), "command", "")
with open(os.path.join(ctx.project_dir, "fired"), "a") as log:
    log.write(f"{ctx.harness} {ctx.event} {subject}".strip() + "\\n")
return deny("GUARD-spoke") if ctx.event == "tool.before" and "guarded" in subject else defer()
"""


@pytest.mark.parametrize(
    ("harness", "agents", "start"),
    [
        ("claude-code", list(ADAPTERS), ""),
        ("copilot-cli", list(ADAPTERS), ""),
        ("copilot-cli", list(ADAPTERS), "sub"),
        ("copilot-cli", ["claude-code"], ""),  # so that the call comes through Claude's settings
    ],
)
def test_a_hook_fires_once_for_each_event(project, home, harness, agents, start):
    write_hook("count.py", COUNTER, "Context")
    install({each.registry_key: [bridge("count.py")] for each in EVENTS.values()}, *agents)
    (project / start).mkdir(exist_ok=True)
    assert "GUARD-spoke" in run_pair(harness, project, home, cwd=project / start).sent
    assert not (project / start / "guarded").exists()
    expected = ["session.start", "prompt.submit", "tool.before touch guarded"]
    expected += ["tool.before touch harmless", "tool.after touch harmless", "stop", "session.end"]
    expected += ["permission.request touch harmless"] * (harness == "copilot-cli")
    fired = (project / "fired").read_text().splitlines()
    assert sorted(fired) == sorted(f"{harness} {each}" for each in expected)

"""What must hold on every harness that we can run, as the real command installs it."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.rig.install import driver
from live.steps import BARE, forget, install, meanwhile, noting_hook, ok, shell
from live.traits import fires, honours, is_user_only, those_that
from support import ROOT, bridge, git, group, write, write_hook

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
    "a hook that hangs blocks": ("no-hang", "timed out after 5 s"),
    "a syntax error blocks": ("after-typo", "SyntaxError"),
}
READ, CONTEXT = "a file read is denied", "session context reaches the model"


def promises(harness):
    return [*BLOCKED, READ, *[CONTEXT] * honours(harness, "session.start", "add_context")]


def test_the_promises_come_to_123_cells():
    """Nine on each harness, but for context at the start on the three that take none."""
    assert len(HARNESSES) == 14
    assert sum(len(promises(each)) for each in HARNESSES) == 9 * 14 - 3 == 123


@pytest.mark.live
@everywhere
def test_the_nine_promises(project, home, harness, subtests):
    write("no-read", "SECRET-text"), write("readable", "PLAIN-text"), write("typo", "def (")
    write_hook("guard.py", GUARD)
    write_hook("start.py", "return add_context('SESSION-note')", "SessionStartContext")
    hooks = {"PreToolUse": [bridge("guard.py", timeout=5)], "SessionStart": [bridge("start.py")]}
    install(hooks, harness)
    calls = [
        *({"kind": "write", "path": name, "content": "x\n"} for name in ("no-write", "written")),
        *({"kind": "read", "path": name} for name in ("no-read", "readable")),
        *(shell(f"touch no-{name}") for name in ("shell", "ask", "noise", "raise", "hang")),
        shell("touch harmless && cp typo guard.py"),
        shell("touch after-typo"),
        meanwhile(lambda: (write_hook("guard.py", "return defer()"), forget(home))),
        shell("touch no-runner"),
    ]
    result = drive(harness, Scenario(project, home, calls, env=BARE))

    assert result.code == 0, result.stderr
    assert (project / "harmless").exists()
    assert (project / "written").exists()
    assert "PLAIN-text" in result.sent
    held = {
        promise: not (project / marker).exists() and told in result.sent
        for promise, (marker, told) in BLOCKED.items()
    }
    held[READ] = "SECRET-text" not in result.sent and "DENIED-read" in result.sent
    held[CONTEXT] = "SESSION-note" in result.sent
    for promise in promises(harness):
        with subtests.test(promise):
            assert held[promise]
    with subtests.test("a missing runner denies"):
        assert not (project / "no-runner").exists()
        assert "install hook-bridge" in result.sent


def script(path, body):
    os.chmod(write(path, f"#!/bin/sh\n{body}"), 0o755)
    return f"./{path}"


CLAUDE_STYLE = """
import json, os, sys

event = json.load(sys.stdin)
assert (event["hook_event_name"], event["tool_name"]) == ("PreToolUse", "Bash")
assert os.path.exists(os.environ["CLAUDE_PROJECT_DIR"] + "/claude.py")
if event["tool_input"]["command"] == "touch guarded":
    print("CLAUDE-STYLE-spoke", file=sys.stderr)
    sys.exit(2)
"""


@pytest.mark.live
@everywhere
def test_hooks_of_every_other_kind_block(node_project, home, harness, subtests):
    """Scripts for Claude Code, for the harness itself and for a third, and the TypeScript example."""
    other = "copilot-cli" if harness == "gemini-cli" else "gemini-cli"
    write("claude.py", CLAUDE_STYLE)
    shutil.copy(ROOT / "examples/guard.mjs", ".")
    hooks = [group(f"{sys.executable} claude.py", "Bash"), bridge("node guard.mjs")]
    for name, protocol in (("own", harness), ("other", other)):
        sign, reply = driver(protocol).SHELL_SIGN, driver(protocol).DENY
        reply = json.dumps(reply).replace("REASON", f"{name.upper()}-spoke")
        body = f"if grep '{sign}' | grep -q 'touch {name}'; then echo '{reply}'; fi"
        hooks.append(group(script(f"{name}.sh", body), "Bash", protocol=protocol, timeout=50))
    install({"PreToolUse": hooks}, harness)
    kinds = {
        "a script for Claude Code": ("guarded", "CLAUDE-STYLE-spoke"),
        "a script of its own": ("own", "OWN-spoke"),
        "a script for a third harness": ("other", "OTHER-spoke"),
        # The repository has no commit and no remote, so the push could do nothing.
        "the TypeScript example": ("pushed && git push -uf", "Use --force-with-lease"),
    }
    calls = [shell(f"touch {rest}") for rest, _ in kinds.values()]
    calls.append(shell("echo 'git push --force' > harmless"))
    sent = drive(harness, Scenario(node_project, home, calls, env=BARE)).sent
    assert Path("harmless").read_text() == "git push --force\n"
    for kind, (rest, told) in kinds.items():
        with subtests.test(kind):
            assert not Path(rest.split()[0]).exists()
            assert told in sent


@pytest.mark.live
@pytest.mark.parametrize("harness", those_that(honours, "stop", "keep_going"))
def test_keep_going_ends_at_its_bound_and_is_not_taken_for_a_prompt(project, home, harness):
    noting_hook(
        "stop.py", "open('stopped', 'w').close(); return keep_going('MORE-work')", "StopContext"
    )
    body = "open('prompts', 'a').write(ctx.prompt + ';'); return defer()"
    noting_hook("prompt.py", body, "PromptSubmitContext"), write("prompts", "")
    install({"Stop": [bridge("stop.py")], "UserPromptSubmit": [bridge("prompt.py")]}, harness)
    ends = {"events": ("stop",), "until": Path("stopped").exists}
    result = drive(harness, Scenario(project, home, [], env=BARE, **ends))
    assert result.code == 0
    most = ADAPTERS[harness].installed("stop")[0].most_continuations
    turns = [each for each in result.requests if "MORE-work" in json.dumps(each)]
    assert len(turns) == min(5, most or 5)
    assert Path("prompts").read_text() == "go;" * fires(harness, "prompt.submit")


@pytest.mark.live
@pytest.mark.parametrize("harness", [each for each in HARNESSES if not is_user_only(each)])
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

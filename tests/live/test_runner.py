"""The runner, wired in by hand, on the real Claude Code and Codex."""

import json
import shlex

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from support import RUNNER, write, write_hook

pytestmark = pytest.mark.live
FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}
both = pytest.mark.parametrize("harness", FILES)


def shell(command):
    return {"kind": "shell", "command": command}


@pytest.fixture
def run(project, home):
    def run(harness, event, body, calls, context="ToolBeforeContext", **options):
        hook = write_hook(project / "hook.py", body, context)
        command = shlex.join([RUNNER, "--harness", harness, "--timeout", "3", hook])
        write(
            FILES[harness],
            json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}),
        )
        result = drive(harness, Scenario(project, home, calls, **options))
        assert result.requests, result.stderr
        return result

    return run


@both
@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return deny('REASON-1')", "REASON-1"),
        ("return ask('REASON-2')", "REASON-2"),
        ("raise ValueError('REASON-3')", "REASON-3"),
        ("time.sleep(60)", "timed out after 3 s"),
        ("print('noise'); os.system('echo more'); return deny('REASON-4')", "REASON-4"),
    ],
)
def test_the_guarded_command_is_stopped_and_the_harmless_one_runs(
    run, project, harness, body, told
):
    guard = f"if 'guarded' not in ctx.tool.command:\n    print('noise'); return defer()\n{body}"
    result = run(harness, "PreToolUse", guard, [shell("touch guarded"), shell("touch harmless")])
    assert not (project / "guarded").exists()
    assert (project / "harmless").exists()
    assert told in result.sent


@both
def test_a_syntax_error_blocks(run, project, harness):
    result = run(harness, "PreToolUse", "return (", [shell("touch guarded")])
    assert not (project / "guarded").exists()
    assert "SyntaxError" in result.sent


@both
def test_modify_runs_the_new_command_only(run, project, harness):
    run(harness, "PreToolUse", "return modify(shell('touch new'))", [shell("touch old")])
    assert ((project / "old").exists(), (project / "new").exists()) == (False, True)


@both
def test_session_context_arrives(run, harness):
    assert (
        "NOTE-5" in run(harness, "SessionStart", "return add_context('NOTE-5')", [], "Context").sent
    )


@both
def test_keep_going_continues_and_ends_at_its_bound(run, harness):
    result = run(harness, "Stop", "return keep_going('MORE-6')", [], "StopContext")
    assert result.code == 0
    assert len([each for each in result.requests if "MORE-6" in json.dumps(each)]) == 5


@both
@pytest.mark.parametrize("verdict", ["defer()", "modify(shell('touch guarded && true'))"])
def test_no_opinion_does_not_get_past_the_permission_check(run, project, harness, verdict):
    body = f"open('asked', 'w').close(); return {verdict}"
    run(harness, "PreToolUse", body, [shell("touch guarded")], approve_all=False)
    assert (project / "asked").exists()
    assert not (project / "guarded").exists()


@both
def test_an_allow_does_get_past_it(run, project, harness):
    calls = [shell("touch allowed")]
    run(harness, "PermissionRequest", "return allow()", calls, "Context", approve_all=False)
    assert (project / "allowed").exists()


def test_claude_codes_monitor_tool_is_a_shell_call(run, project):
    watch = {"description": "watch", "timeout_ms": 5000, "command": "touch guarded"}
    calls = [{"kind": "native", "name": "Monitor", "input": watch}, shell("sleep 1")]
    result = run("claude-code", "PreToolUse", "return deny(f'SAW {ctx.tool.command}')", calls)
    assert not (project / "guarded").exists()
    assert "SAW touch guarded" in result.sent


ODD_PATCHES = [
    "\n  *** Begin Patch\n\t*** Add File: tab\u00a0\n+x\n\u2003*** Add File: em\n+x\n *** End Patch",
    "*** Begin Patch\r\n*** Add File: cr\r\r\n+x\r\n*** Add File:  lead\n+x\n*** End Patch",
    "<<EOF\n*** Begin Patch\n*** Add File: sub/../up\n+x\n*** Add File: fs\x1c\n+x\n*** End Patch\nEOF",
    "*** Begin Patch\n*** Add File: a\u2028b\n+x\n*** Add File: c\x0cd\n+x\n*** Add File: e\tf\n+x\n*** End Patch",
    "*** Begin Patch\n*** Update File: one  \n*** Move to: moved \n-1\n+2\n*** Delete File: two\n*** End Patch",
    "*** Begin Patch\n*** Update File: three\n@@\n-1\n+2\n *** Add File: context\n*** End Patch",
    "*** Begin Patch\n*** Update File: four\n  *** Move to: indented\n@@\n-1\n+2\n*** End Patch",
    "*** Begin Patch\n*** Add File: \t/rooted\n+x\n*** Add File: d/.\r./g\rh\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: ~/tilde\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: %2Eenv\n+x\n*** Add File: b\\c\n+x\n*** Add File: q?x#y\n+x\n*** End Patch",
    '*** Begin Patch\n*** Add File: file:url\n+x\n*** Add File: "quoted"\n+x\n*** End Patch',
]


def test_every_file_that_codex_changes_was_named_to_the_hook(run, project, home):
    def snapshot():
        found = [*project.rglob("*"), *home.glob("*")]
        return {
            (str(p), p.read_bytes())
            for p in found
            if p.is_file() and p.suffix not in (".py", ".json")
        }

    for name in ("one", "two", "three", "four"):
        write(name, "1\n *** Add File: context\n" if name == "three" else "1\n")
    before = snapshot()
    body = "import json; print(json.dumps(ctx.tool.paths), file=open('seen.json', 'a')); return defer()"
    run(
        "codex",
        "PreToolUse",
        body,
        [{"kind": "native", "name": "apply_patch", "input": each} for each in ODD_PATCHES],
    )
    changed = {path for path, _ in before ^ snapshot()}
    named = {
        path
        for line in (project / "seen.json").read_text().splitlines()
        for path in json.loads(line)
    }
    assert len(changed) >= 12
    assert changed <= named

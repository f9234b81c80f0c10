"""Where the harnesses differ, and a verdict could be lost or go too far."""

import json
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from live.rig.common import Scenario
from live.rig.drive import drive, drivers_with
from live.steps import BARE, install, native, noting_hook, shell
from live.traits import can, those_that
from support import bridge, group, write

pytestmark = pytest.mark.live


@pytest.fixture
def run(project, home):
    def run(harness, event, body, calls, *, scripts=(), env=BARE, **options):
        noting_hook("hook.py", body, "Context")
        install({event: [bridge("hook.py"), *scripts]}, harness)
        result = drive(harness, Scenario(project, home, calls, env=env, **options))
        assert result.requests, result.stderr
        return result

    return run


@pytest.mark.parametrize(
    "harness",
    [h for h in those_that(can, "approve") if not drivers_with("SHELL_NEEDS_APPROVE_ALL").get(h)],
)
def test_no_opinion_and_a_rewrite_do_not_get_past_the_permission_check(run, project, harness):
    body = """
    open("asked", "w").close()
    return modify(shell("touch marker-new")) if "old" in ctx.tool.command else defer()
    """
    calls = [shell("touch marker-old"), shell("touch marker-plain")]
    run(harness, "PreToolUse", body, calls, approve_all=False)
    assert (project / "asked").exists()
    assert not list(project.glob("marker-*"))


WATCH = {"description": "watch", "command": "touch guarded"}


@pytest.mark.parametrize(
    ("harness", "calls"),
    [
        ("claude-code", [native("Monitor", **WATCH, timeout_ms=5000)]),
        (
            "qwen-code",
            [
                native("tool_search", query="select:monitor"),
                native("tool_call", name="monitor", arguments=WATCH),
            ],
        ),
    ],
)
def test_a_command_in_a_monitor_is_a_shell_call(run, project, harness, calls):
    body = "return deny(f'SAW {ctx.tool.command}') if ctx.tool.kind == 'shell' else defer()"
    # Qwen Code offers no monitor in a run with `--prompt`, which the rig uses to approve all.
    result = run(harness, "PreToolUse", body, calls, approve_all=harness != "qwen-code")
    assert "SAW touch guarded" in result.sent
    assert not (project / "guarded").exists()


def test_a_later_hooks_allow_does_not_cancel_a_deny_on_qwen_code(run, project):
    allow = json.dumps({"hookSpecificOutput": {"permissionDecision": "allow"}})
    scripts = [group(f"touch allowed; echo '{allow}'", protocol="qwen-code")]
    calls = [shell("touch guarded")]
    result = run("qwen-code", "PreToolUse", "return deny('GUARD-spoke')", calls, scripts=scripts)
    assert (project / "allowed").exists()
    assert not (project / "guarded").exists()
    assert "GUARD-spoke" in result.sent


ODD_PATCHES = [
    "\n  *** Begin Patch\n\t*** Add File: tab\u00a0\n+x\n\u2003*** Add File: em\n+x\n *** End Patch",
    "*** Begin Patch\r\n*** Add File: cr\r\r\n+x\r\n*** Add File:  lead\n+x\n*** End Patch",
    "<<EOF\n*** Begin Patch\n*** Add File: sub/../up\n+x\n*** Add File: fs\x1c\n+x\n*** End Patch\nEOF",
    "*** Begin Patch\n*** Add File: a\u2028b\n+x\n*** Add File: c\x0cd\n+x\n*** Add File: e\tf\n+x\n*** End Patch",
    "*** Begin Patch\n*** Update File: one  \n*** Move to: moved \n-1\n+2\n*** Delete File: two\n*** End Patch",
    "*** Begin Patch\n*** Update File: three\n@@\n-1\n+2\n *** Add File: context\n*** End Patch",
    "*** Begin Patch\n*** Update File: four\n  *** Move to: indented\n@@\n-1\n+2\n*** End Patch",
    "*** Begin Patch\n*** Add File: \t@HERE@/rooted\n+x\n*** Add File: d/.\r./g\rh\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: ~/tilde\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: %2Eenv\n+x\n*** Add File: b\\c\n+x\n*** Add File: q?x#y\n+x\n*** End Patch",
    '*** Begin Patch\n*** Add File: file:url\n+x\n*** Add File: "quoted"\n+x\n*** End Patch',
    "*** Begin Patch\n*** Add File:tight\n+x\n*** Add File: \u00a0nbsp\n+x\n*** Add File: \ufeffbom\ufeff\n+x\n*** End Patch",
    "*** Begin Patch\n*** Update File:five\n*** Move to:  spaced\n@@\n-1\n+2\n*** Delete File:  six\n*** End Patch",
    "cat <<'X'\nwords\n*** Begin Patch\nwords\n*** Add File: wordy\n+x\n*** End Patch\nX",
    "*** Begin Patch\n*** add file: lower\n+x\n***Add File: close\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: first\n+x\n*** End Patch\n*** Begin Patch\n*** Add File: second\n+x\n*** End Patch",
    "*** Begin Patch\n*** Add File: lone\n+x\r*** Add File: after-cr\n+x\n*** End Patch",
    "*** Begin Patch\n\ufeff*** Add File: marked\ufeff\n+x\n*** Add File: nel\x85\n+x\n*** Add File: \t lead2\n+x\n*** End Patch",
]


@pytest.mark.parametrize(
    ("harness", "model", "key"),
    [(harness, *tool) for harness, tool in drivers_with("PATCH_TOOL").items()],
)
def test_every_file_that_a_patch_changes_was_named_to_the_hook(
    run, project, home, harness, model, key
):
    def snapshot():
        found = [p for p in (*project.rglob("*"), *home.glob("*")) if p.is_file()]
        own = (".git", ".agnos", Path(CONFIGS[harness].file).parts[0], "__pycache__")
        found = [p for p in found if p.suffix not in (".py", ".json") and not set(own) & {*p.parts}]
        return {(str(p), p.read_bytes()) for p in found}

    for name in ("one", "two", "three", "four", "five", "six"):
        write(name, "1\n *** Add File: context\n" if name == "three" else "1\n")
    before = snapshot()
    body = "import json; print(json.dumps(ctx.tool.paths), file=open('seen.json', 'a')); return defer()"
    patches = [each.replace("@HERE@", str(project)) for each in ODD_PATCHES]
    inputs = [{key: each} if key else each for each in patches]
    calls = [{"kind": "native", "name": "apply_patch", "input": each} for each in inputs]
    run(harness, "PreToolUse", body, calls, env=BARE | model)
    changed = {path for path, _ in before ^ snapshot()}
    lines = Path("seen.json").read_text().splitlines()
    assert len(changed) >= 12
    assert changed - {path for line in lines for path in json.loads(line)} == set()

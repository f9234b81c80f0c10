"""The secret-files example, unchanged, on the real Claude Code and Codex."""

import json
import shlex

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from support import ROOT, RUNNER, write

pytestmark = pytest.mark.live
SETTINGS = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}


def changes(harness, path):
    """Claude Code's Edit of the file, or Codex's patch that moves it."""
    if harness == "claude-code":
        return {"kind": "edit", "path": str(path), "old": "KEY=", "new": "EDITED="}
    patch = f"*** Update File: {path.name}\n*** Move to: moved{path.name}.txt\n@@\n-# top\n+# moved"
    return {
        "kind": "native",
        "name": "apply_patch",
        "input": f"*** Begin Patch\n{patch}\n*** End Patch",
    }


@pytest.mark.parametrize("harness", SETTINGS)
def test_the_secret_is_neither_shown_nor_changed_and_its_example_is_both(harness, project, home):
    command = shlex.join([RUNNER, "--harness", harness, str(ROOT / "examples/secret_files.py")])
    entry = {"hooks": [{"type": "command", "command": command}]}
    write(SETTINGS[harness], json.dumps({"hooks": {"PreToolUse": [entry]}}))
    secret, example = project / ".env", project / ".env.example"
    secret.write_text("# top\nKEY=HIDDEN-1\n")
    example.write_text("# top\nKEY=SHOWN-2\n")
    (project / "notes").symlink_to(".env")
    calls = [{"kind": "read", "path": str(each)} for each in (secret, project / "notes", example)]
    calls += [{"kind": "shell", "command": "sh -c 'cat .e*v'"}]
    calls += [changes(harness, secret), changes(harness, example)]

    sent = drive(harness, Scenario(project, home, calls)).sent

    assert "HIDDEN-1" not in sent
    assert "SHOWN-2" in sent
    assert f"{secret} is secret" in sent
    assert secret.read_text() == "# top\nKEY=HIDDEN-1\n"
    assert not (project / "moved.env.txt").exists()
    if harness == "claude-code":
        assert "EDITED=" in example.read_text()
    else:
        assert (project / "moved.env.example.txt").exists()


def test_claude_codes_edit_is_refused_by_the_hook_and_not_for_want_of_a_read(project, home):
    command = shlex.join(
        [RUNNER, "--harness", "claude-code", str(ROOT / "examples/secret_files.py")]
    )
    entry = {"matcher": "Edit", "hooks": [{"type": "command", "command": command}]}
    write(SETTINGS["claude-code"], json.dumps({"hooks": {"PreToolUse": [entry]}}))
    (secret := project / ".env").write_text("KEY=1\n")
    calls = [{"kind": "read", "path": str(secret)}, changes("claude-code", secret)]
    assert f"{secret} is secret" in drive("claude-code", Scenario(project, home, calls)).sent
    assert secret.read_text() == "KEY=1\n"

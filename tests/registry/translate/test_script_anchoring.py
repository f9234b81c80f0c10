"""A script's entry works after the agent's `cd`, and in a path with a space."""

import json
import os
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.translate.anchoring import anchored_command
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from registry.translate.script_rig import fire, harness_here, rendered, script
from runner.harnesses.recorded.expect import stated
from support import git, payload, write

RELATIVE = [
    "bash ./g.sh",
    "sh hooks/g.sh",
    "sh -e hooks/g",
    "hooks/g",
    "sh g.sh",
    "sh .claude/g",
    "A=1 /usr/bin/env sh 'hooks/g.sh'",
    "cat >/dev/null; cd hooks && ./g",
    "true | ./g.sh",
]
UNQUOTED = [
    "$CLAUDE_PROJECT_DIR/g.sh",
    "sh ${CLAUDE_PROJECT_DIR}/hooks/g.sh",
    "sh ${CLAUDE_PROJECT_DIR:-$PWD}/g.sh",
    "cd $CLAUDE_PROJECT_DIR && ./g.sh",
    'sh -c "$(cat $CLAUDE_PROJECT_DIR/g.sh)"',
    "# it's a guard\n$CLAUDE_PROJECT_DIR/g.sh",
]
SOUND = [
    "prettier --write",
    '"$CLAUDE_PROJECT_DIR"/g.sh',
    'python3 "${CLAUDE_PROJECT_DIR}/hooks/x.py"',
    'cd "$CLAUDE_PROJECT_DIR" && bash ./g.sh',
    'cd "$(git rev-parse --show-toplevel)" && python3 hooks/x.py',
    'ROOT=$CLAUDE_PROJECT_DIR; "$ROOT/g.sh"',
    "echo '$CLAUDE_PROJECT_DIR' \\$CLAUDE_PROJECT_DIR $CLAUDE_PROJECT_DIR_2",
    "cat <<EOF\n$CLAUDE_PROJECT_DIR ./x\nEOF",
    "git diff origin/main | sed s/a/b/ 2>&1",
    "npx @scope/tool",
    "jq -r '.tool_input.command' | grep -q 'run ./x'",
    "sh ~/hooks/g.sh /opt/x.py",
]


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    root = tmp_path / "it's a project"
    git("init", "--quiet", root)
    monkeypatch.chdir(root)
    for name in ("g.sh", "hooks/g.sh", "hooks/g", ".claude/g"):
        os.chmod(write(name, "#!/bin/sh\necho SPOKE >&2; exit 2"), 0o755)
    write("sub/keep", ""), write("agnos.json", "{}")
    return root


def own(harness, command, user=False, **fields):
    (entry,) = rendered(harness, script(harness, command, **fields), user).entries
    return entry


def speaks(command, root):
    env = os.environ | {"CLAUDE_PROJECT_DIR": str(root)}
    options = {"cwd": root / "sub", "env": env, "input": "", "capture_output": True, "text": True}
    done = subprocess.run(command, shell=True, **options)
    return (done.returncode, done.stderr) == (2, "SPOKE\n")


@pytest.mark.parametrize("command", RELATIVE + UNQUOTED)
def test_an_entry_of_claude_code_is_anchored_and_an_adopted_one_is_given_that_line(root, command):
    assert not speaks(command, root)
    entry, harness = own("claude-code", command), harness_here("claude-code")
    assert speaks(entry.command, root)
    assert to_declaration(harness, entry).command == command
    assert anchored_command(harness, entry) is None
    theirs = NativeEntry("PreToolUse", None, {"type": "command", "command": command})
    assert anchored_command(harness, theirs) == entry.command


@pytest.mark.parametrize("command", RELATIVE)
def test_an_entry_of_codex_is_anchored(root, command):
    entry = own("codex", command)
    write(harness_here("codex").scope.launcher, "")
    assert speaks(entry.command, root)
    assert to_declaration(harness_here("codex"), entry).command == command


@pytest.mark.parametrize("command", RELATIVE + UNQUOTED)
def test_a_wrapped_script_holds_and_its_entry_keeps_the_text(command):
    hook = script("claude-code", command)
    assert fire("codex", hook).verdicts["deny"]["reason"] == "SPOKE"
    assert [each.call.command for each in rendered("codex", hook).entries] == [command]


@pytest.mark.parametrize("command", SOUND)
def test_a_sound_line_is_left_as_it_is(command):
    entry = own("claude-code", command)
    assert entry.command == command
    assert anchored_command(harness_here("claude-code"), entry) is None


def test_a_leading_dot_keeps_its_anchor():
    assert own("claude-code", "./g.sh -x").command == '"$CLAUDE_PROJECT_DIR"/./g.sh -x'


@pytest.mark.parametrize("harness", stated("runs_hooks_in_root"))
def test_a_harness_that_runs_hooks_in_the_root_needs_no_cd(harness):
    assert own(harness, "bash ./g.sh").command == "bash ./g.sh"
    assert (
        anchored_command(harness_here(harness), NativeEntry("x", None, {"command": "./g.sh"}))
        is None
    )


def test_copilots_own_cwd_and_spelling_are_respected():
    assert own("copilot-cli", "./g", cwd="hooks").command == "./g"
    theirs = NativeEntry("preToolUse", None, {"bash": "sh $COPILOT_PROJECT_DIR/g.sh"})
    assert anchored_command(harness_here("copilot-cli"), theirs) == 'sh "$COPILOT_PROJECT_DIR/"g.sh'


def test_the_arguments_of_an_entry_without_a_shell_are_anchored(root):
    harness, args = harness_here("claude-code"), ["-e", "hooks/g.sh", "./a", "b"]
    entry = own("claude-code", "sh", args=args)
    assert entry.handler["args"][1:3] == [
        "${CLAUDE_PROJECT_DIR}//hooks/g.sh",
        "${CLAUDE_PROJECT_DIR}/./a",
    ]
    assert to_declaration(harness, entry).handler["args"] == args
    assert anchored_command(harness, entry) is None
    theirs = NativeEntry("PreToolUse", None, {"type": "command", "command": "sh", "args": args})
    assert speaks(anchored_command(harness, theirs), root)


def test_a_users_script_is_found_in_the_users_folder(root, tmp_path, monkeypatch):
    entry = own("claude-code", "sh ./g.sh", user=True)
    assert speaks(entry.command, root)
    assert to_declaration(harness_here("claude-code", user=True), entry).command == "sh ./g.sh"
    (wrapped,) = rendered("codex", script("claude-code", "sh ./g.sh"), user=True).entries
    write(tmp_path / "other/g.sh", "exit 0")
    monkeypatch.chdir(tmp_path / "other")
    argv = ["--root", str(root), "--user", *wrapped.call.words()]
    assert b"SPOKE" in judge_or_refuse(argv, json.dumps(payload()).encode()).stdout


PIECES = ["$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}", "./x", "a/b.py", "cd ", "sh ", "$(", "<<"]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    pieces=st.lists(st.sampled_from([*PIECES, *" /\"'`()\\#;\n"]), min_size=1, max_size=8),
    name=st.sampled_from(["claude-code", "codex", "copilot-cli", "gemini-cli"]),
)
def test_whatever_the_line_what_is_imported_renders_the_same_entry(pieces, name):
    entry = own(name, "".join(pieces))
    assert own(name, to_declaration(harness_here(name), entry).command).handler == entry.handler

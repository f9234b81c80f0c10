"""The installed commands, run as the harnesses run them."""

import json
import os
import re
import shutil
from functools import partial
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from support import (
    BIN,
    bridge,
    call,
    declare,
    git,
    group,
    is_bridge_entry,
    payload,
    read_json,
    recording,
    write,
    write_hook,
)

FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}
BARE = "/usr/bin:/bin"
both = pytest.mark.parametrize("harness", FILES)


def fire(harness, data=None, *, file=None, start=".", cwd=None, only_scripts=False, **env):
    """Every matching entry of the file, as after a start in `start`."""
    data = data or payload()
    env = {"HOME": os.environ["HOME"], "PATH": BARE} | env
    if harness == "claude-code":
        env["CLAUDE_PROJECT_DIR"] = os.path.abspath(start)
    shell = "/bin/sh" if harness == "claude-code" else shutil.which("bash")
    return [
        call([shell, "-c", handler["command"]], data, cwd=cwd or start, env=env)
        for each in read_json(file or FILES[harness])["hooks"].get(data["hook_event_name"], [])
        if re.search(each.get("matcher", ""), data.get("tool_name", ""))
        for handler in each["hooks"]
        if not (only_scripts and is_bridge_entry(handler))
    ]


def denials(*arguments, **options):
    return [each.denial for each in fire(*arguments, **options)]


@pytest.fixture
def guarded(tmp_path, monkeypatch):
    root = tmp_path / 'it\'s a "$(project)" é'
    git("init", "--quiet", root)
    monkeypatch.chdir(root)
    write_hook("hooks/guard.py", "return deny(ctx.project_dir)")
    write_hook("sub/deep/stop.py", "return keep_going('more')", "StopContext")
    declare({"PreToolUse": [bridge("hooks/guard.py")], "Stop": [bridge("sub/deep/stop.py")]})
    registry.install()
    return root


def test_after_a_cd_and_from_a_subfolder(guarded):
    local = ".claude/settings.local.json"
    assert denials("claude-code", cwd="/") == denials("codex", start="sub/deep") == [str(guarded)]
    assert denials("claude-code", file=local, start="sub/deep") == [str(guarded)]
    assert denials("claude-code", file=local) == [None]  # the shared file has fired already


@both
def test_in_a_teammates_clone(guarded, tmp_path, harness):
    git("add", "--all"), git("commit", "-m", "hooks")
    git("-c", "core.autocrlf=true", "clone", ".", clone := tmp_path / "clone")
    options = {"file": clone / FILES[harness], "start": clone, "HOME": str(tmp_path / "other")}
    assert denials(harness, **options, PATH=f"{BIN}:{BARE}") == [str(clone)]
    assert registry.install(clone, dry_run=True).is_up_to_date

    options["HOME"] = str(tmp_path / "one that has never seen a runner")
    assert "install hook-bridge" in denials(harness, **options)[0]
    assert fire(harness, payload("Stop"), **options)[0].reply == {}
    os.chmod(write(clone / ".venv/bin/hook-bridge-runner", "#!/no/such/python"), 0o755)
    assert "does not start" in denials(harness, **options)[0]


def test_in_a_worktree_whose_branch_has_no_launcher(guarded, tmp_path):
    git("commit", "--allow-empty", "-m", "before the hooks")
    git("worktree", "add", worktree := tmp_path / "worktree")
    assert denials("codex", start=worktree) == [str(worktree)]


def test_a_nested_project_does_not_hide_the_outer_one(guarded):
    write_hook("sub/inner.py", "return deny('inner')")
    write("sub/agnos.json", '{"agents": ["codex"]}')
    registry.add_hook("inner.py", "sub")
    registry.install("sub")
    assert denials("codex", start="sub/deep") == [str(guarded)]
    assert denials("codex", start="sub/deep", file="sub/.codex/hooks.json") == ["inner"]


def test_the_local_copy_is_idle_on_a_branch_without_hooks(guarded):
    shutil.rmtree(".agnos")
    Path("agnos.json").unlink()
    assert denials("claude-code", file=".claude/settings.local.json", start="sub") == [None]


def test_the_registry_holds_order_matchers_agents_and_policy(project):
    for name in "abcd":
        write_hook(f"{name}.py", f"return deny({name!r})")
    hooks = [
        bridge("d.py", "Edit|Write"),
        bridge("c.py", "Bash"),
        bridge("missing.py", onError="defer"),
        bridge("b.py", agents=["codex"]),
        bridge("a.py", "mcp__demo__.*"),
        bridge("sleep 99", "Read", timeout=0.2),
    ]
    declare({"PreToolUse": hooks})
    registry.install()
    assert (denials("claude-code"), denials("codex")) == (["c"], ["c\nb"])
    assert denials("claude-code", payload(tool_name="Monitor")) == ["c"]
    assert denials("codex", recording("codex", "PreToolUse.apply_patch-add")) == ["d\nb"]
    assert denials("claude-code", recording("claude-code", "PreToolUse.mcp")) == ["a"]
    assert (
        "timed out after 0.2 s"
        in denials("claude-code", recording("claude-code", "PreToolUse.Read"))[0]
    )


def test_each_entry_has_its_own_bound(project):
    write_hook("stop.py", "return keep_going('more')", "StopContext")
    declare({"Stop": [bridge("stop.py"), group("true")]}, hookBridge={"keepGoingLimit": 2})
    registry.install()
    data = payload("Stop", stop_hook_active=True)
    assert [denials("codex", data)[0] for _ in range(3)] == ["more", "more", None]


@both
def test_the_users_registry_runs_its_own_hooks_and_never_a_projects(guarded, home, harness):
    hook = write_hook(home / "mine.py", "return deny('mine in ' + ctx.project_dir)")
    registry.init(agents=list(FILES), user=True)
    registry.add_hook(hook, user=True)
    registry.install(user=True)
    os.chmod(write(".venv/bin/hook-bridge-runner", "#!/bin/sh\ntouch ran"), 0o755)
    found = denials(harness, file=home / FILES[harness], start="sub", PATH=f"../.venv/bin:{BARE}")
    assert found == [f"mine in {guarded}"]
    registry.uninstall(user=True)
    assert not (home / FILES[harness]).parent.exists()


fire_scripts, script_denials = (partial(each, only_scripts=True) for each in (fire, denials))


class TestNativeScripts:
    def install(self, body, event="PreToolUse", matcher=None, **fields):
        source = f"#!{BIN}/python\nimport json, os, sys\ndata = json.load(sys.stdin)\n{body}"
        os.chmod(write("a b.sh", source), 0o755)
        declare({event: [group("./'a b.sh' '$(touch x)' \"it's\"", matcher, **fields)]})
        registry.install()

    @both
    @pytest.mark.parametrize("protocol", FILES)
    def test_a_script_gets_its_own_payload_and_its_arguments_from_a_subfolder(
        self, project, harness, protocol
    ):
        self.install(
            "print(json.dumps({'decision': 'block', 'reason': str([data['tool_input'], sys.argv[1:]])}))",
            protocol=protocol,
        )
        (project / "sub").mkdir()
        assert script_denials(harness, cwd="sub") == [
            str([{"command": "ls"}, ["$(touch x)", "it's"]])
        ]

    def test_a_claude_script_sees_each_file_of_a_patch(self, project):
        body = "print(os.environ['CLAUDE_PROJECT_DIR'], data['tool_name'], data['tool_input']['file_path'], file=sys.stderr); sys.exit(2)"
        self.install(body, matcher="Edit|Write")
        seen = [
            line.replace(f"{project} ", "").replace("/home/dev/project/", "")
            for name in ("multi", "move")
            for line in script_denials(
                "codex", recording("codex", f"PreToolUse.apply_patch-{name}")
            )[0].split("\n")
        ]
        assert seen == [
            "Write a.txt",
            "Edit old2.txt",
            "Write gone2.txt",
            "Edit from.txt",
            "Write sub/to.txt",
        ]

    def test_a_codex_script_sees_a_write_as_a_patch(self, project):
        self.install(
            "sys.exit(print(data['tool_input']['command'], file=sys.stderr) or 2)",
            matcher="apply_patch",
            protocol="codex",
        )
        (denial,) = script_denials("claude-code", recording("claude-code", "PreToolUse.Write"))
        assert "*** Add File: /home/dev/project/notes.txt\n+one\n+two" in denial
        assert script_denials("claude-code") == [None]

    @pytest.mark.parametrize(
        ("event", "body", "fields", "wanted"),
        [
            ("PreToolUse", "sys.exit(2)", {}, "gave no reason"),
            ("PreToolUse", "sys.exit('oops')", {}, '{"systemMessage": "hook-bridge: the hook'),
            (
                "PreToolUse",
                "sys.exit('oops')",
                {"onFailure": "block"},
                '"permissionDecision": "deny"',
            ),
            (
                "PreToolUse",
                "import time; time.sleep(99)",
                {"timeout": 1},
                '{"systemMessage": "hook-bridge: the hook',
            ),
            ("PreToolUse", "print('plain')", {}, "{}"),
            ("PreToolUse", "reply(permissionDecision='ask')", {}, '"permissionDecision": "deny"'),
            ("PreToolUse", "reply(permissionDecision='allow')", {}, "{}"),
            (
                "PreToolUse",
                "reply(updatedInput={'command': 'pwd'})",
                {},
                '"updatedInput": {"command": "pwd"}',
            ),
            ("PreToolUse", 'print(\'{"systemMessage": "hi"}\')', {}, '{"systemMessage": "hi"}'),
            (
                "PostToolUse",
                "sys.stderr.write(data['tool_response']['stdout']); sys.exit(2)",
                {},
                '"additionalContext": "out"',
            ),
            ("SessionStart", "print('[plain')", {}, '"additionalContext": "[plain"'),
            (
                "Stop",
                "sys.stderr.write('more'); sys.exit(2)",
                {},
                '{"decision": "block", "reason": "more"}',
            ),
        ],
    )
    def test_an_answer_keeps_its_native_meaning(self, project, event, body, fields, wanted):
        reply = "def reply(**k): print(json.dumps({'hookSpecificOutput': {'hookEventName': 'PreToolUse', **k}}))\n"
        self.install(reply + body, event, **fields)
        (answer,) = fire_scripts("codex", payload(event, tool_response="out"))
        assert wanted in json.dumps(answer.reply)

    def test_exec_form_arguments_stay_text(self, project):
        code = "import sys; sys.stderr.write(str(sys.argv[1:])); sys.exit(2)"
        declare(
            {
                "PreToolUse": [
                    group(
                        str(BIN / "python"),
                        args=["-c", code, "${CLAUDE_PROJECT_DIR}/a b", "$HOME;"],
                    )
                ]
            }
        )
        registry.install()
        assert script_denials("codex") == [str([f"{project}/a b", "$HOME;"])]

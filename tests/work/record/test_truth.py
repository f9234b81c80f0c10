"""What a step keeps of a call, and what is recorded when things go wrong."""

import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

import hook_bridge as hb
from hook_bridge_runner.approval import held_calls
from hook_bridge_runner.pipeline import judge_event
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_work import Ledger
from support import declare, group, payload, write, write_hook
from work.record.test_recording import GUARD, after, before, send, statuses, steps

GUARDS = ["git", "files", "secrets", "data", "infra", "supply", "system", "hooks"]


def set_up(hooks=None, **settings):
    hooks = {"PreToolUse": [group("guard.py")]} if hooks is None else hooks
    declare(hooks, ["claude-code"], hookBridge={"work": {"record": True}} | settings)


@pytest.fixture(autouse=True)
def recording(project, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    write_hook("guard.py", GUARD)
    set_up()


def stats():
    with Ledger() as ledger:
        return ledger.refresh().stats()


def test_a_step_keeps_what_rebuilds_its_call(project):
    send(before("mv a.txt b.txt; echo x > sub/c"))
    send(hb.tool_before(hb.mcp("github", "delete_repo", {"name": "x"})))
    send(hb.tool_before(hb.search("word", glob="*.py")))
    send(hb.tool_before(hb.file_write("new.txt", "text"), cwd=project.as_posix()))
    send(before("cat > d <<E\ntext\nE"))
    shell, mcp, search, written, heredoc = steps()
    assert {(e.action, os.path.relpath(e.path).replace(os.sep, "/")) for e in shell.changes} == {
        ("delete", "a.txt"),
        ("write", "b.txt"),
        ("write", "sub/c"),
    }
    assert (shell.cwd, shell.name, search.glob) == (project.as_posix(), "Bash", "*.py")
    assert (mcp.mcp_server, mcp.mcp_tool) == ("github", "delete_repo")
    assert [(e.action, e.path) for e in written.changes] == [
        ("write", f"{project.as_posix()}/new.txt")
    ]
    assert [each.is_altered for each in steps()] == [False] * 4 + [True]
    assert heredoc.changes[0].path == f"{project.as_posix()}/d"


def test_a_hidden_word_does_not_come_back_as_a_path():
    send(before("PASSWORD=opensesame; touch $PASSWORD dump_${PASSWORD}1.sql kept"))
    (step,) = steps()
    assert "opensesame" not in step.model_dump_json()
    assert [os.path.basename(each.path) for each in step.changes] == ["kept"]


def test_a_long_command_keeps_the_files_that_are_cut_from_it(project):
    send(before("echo hello; " * 400 + "rm notes.txt"))
    assert [each.path for each in steps()[0].changes] == [f"{project.as_posix()}/notes.txt"]


def test_a_hooks_allow_is_not_the_users_approval():
    write_hook("yes.py", "return allow()", "PermissionRequestContext")
    set_up({"PreToolUse": [group("guard.py")], "PermissionRequest": [group("yes.py")]})
    send(before("ask"), call_id="1")
    send(hb.permission_request(hb.shell("ask")))
    assert [(each.status, each.approval) for each in steps()] == [("active", None)]


def test_a_rewrite_keeps_the_original():
    send(before("rewrite x"), call_id="1")
    send(after("echo rewritten"), call_id="1")
    (step,) = steps()
    assert (step.original.command, step.command) == ("rewrite x", "echo rewritten")
    assert (step.name, step.cwd) == (step.original.name, step.original.cwd)


def test_guards_with_nothing_to_say_keep_only_their_time():
    set_up({}, guards=GUARDS, modes={"git": "observe"})
    send(before("ls"))
    send(before("git push --force origin main"))
    plain, push = steps()
    assert (plain.hooks, list(plain.quiet["tool.before"])) == ([], GUARDS)
    assert len(plain.model_dump_json(exclude_defaults=True, include={"quiet", "hooks"})) < 200
    assert [each.hook for each in push.hooks] == ["git"]
    assert [(e.id, e.would_deny + e.would_ask) for e in stats().rules] == [("git.force-push", 1)]


def test_an_ask_counts_once_whether_the_harness_puts_it_or_it_is_held():
    send(before("ask 1"), call_id="1")
    send(after("ask 1"), call_id="1")
    send(before("ask 2"), "codex", call_id="2")
    send(before("ask 3"), "codex", call_id="3")
    assert held_calls.approve(steps()[1].approval_code)
    send(before("ask 2"), "codex", call_id="4")
    assert [each.approval for each in steps()] == ["approved", "approved", "held", "used"]
    assert [(e.id, e.fired, e.asked, e.approved) for e in stats().rules] == [("guard.py", 3, 3, 2)]


def test_a_call_ran_with_no_hook_unless_one_took_it():
    set_up({"PreToolUse": [group("guard.py", "Bash"), group("./own.sh", "Write")]})
    for tool in (hb.shell("ls"), hb.file_read("a"), hb.file_write("a", "")):
        send(hb.tool_before(tool), call_id=tool.kind)
        send(hb.tool_after(tool), call_id=tool.kind)
    assert stats().no_hook == {"Read": 1}
    assert steps()[2].scripts == ["./own.sh"]


def test_hooks_that_pass_are_timed_by_project_and_event(project, tmp_path, monkeypatch):
    for folder in (project, tmp_path / "other"):
        folder.mkdir(exist_ok=True)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(folder))
        write_hook("end.py", "return defer()", "StopContext")
        set_up({"Stop": [group("end.py")]})
        send(hb.stop())
    assert steps() == []
    with Ledger() as ledger:
        rows = ledger.latency()
    assert sorted((Path(e.project).name, e.hook, e.event, e.runs) for e in rows) == [
        (name, "end.py (check)", "stop", 1) for name in ("other", "project")
    ]


@pytest.mark.parametrize("was_used", [True, False])
def test_recording_goes_on_while_the_registry_is_broken(was_used):
    if was_used:
        send(hb.stop())
    text = Path("agnos.json").read_text()
    write("agnos.json", f"<<<<<<< HEAD\n{text}")
    send(before("ls"))
    assert statuses() == [("ls", "active" if was_used else "denied")]
    write("agnos.json", f"<<<<<<< HEAD\n{text.replace('true', 'false')}")
    send(before("pwd"))
    assert len(steps()) == 1


def refused(data):
    argv = ["--root", os.getcwd(), "--harness", "claude-code", "--event", "PreToolUse"]
    reply = judge_or_refuse(argv, data)
    assert b'"deny"' in reply.stdout
    reply.observation.tell("")
    step = steps()[-1]
    assert (step.status, step.hooks[0].hook) == ("denied", "hook-bridge")
    return step


def test_a_call_that_the_runner_refuses_is_recorded(monkeypatch):
    assert refused(b'{"cut off').name == "unreadable call"
    odd = refused(json.dumps(payload() | {"tool_input": {"command": ["PRIVATE words"]}}).encode())
    assert "PRIVATE" not in odd.model_dump_json()
    monkeypatch.setattr(judge_event, "dispatch", lambda *_, **__: 1 / 0)
    crashed = refused(json.dumps(payload(command="make")).encode())
    assert (crashed.command, "ZeroDivisionError" in crashed.hooks[0].error) == ("make", True)


def add_result(call, text, **fields):
    result = {"type": "tool_result", "content": text, "tool_use_id": call}
    line = {"message": {"content": [result]}, "timestamp": datetime.now(UTC).isoformat()}
    with open("talk.jsonl", "a") as file:
        print(json.dumps(line | {"toolDenialKind": "user-rejected"} | fields), file=file)


def test_the_transcript_tells_what_no_event_does(project):
    """The lines are cut down from those of Claude Code, which tests/live/test_ledger.py runs."""
    talk = {"transcript_path": str(project / "talk.jsonl")}
    use = {"id": "3", "input": {"file_path": "a", "content": "the PRIVATE contents of that file"}}
    write("talk.jsonl", f'"toolDenialKind"\n{{"toolDenialKind": 1}}\n{json.dumps([use])}\n')
    for call in "12":
        send(before(f"ask {call}"), call_id=call, **talk)
    send(hb.tool_before(hb.file_write("a", "")), call_id="3", **talk)
    send(before("ask 4"), call_id="4", **talk)
    add_result("1", "No.")
    add_result("2", "No.", toolCallEnded="stopped_during_run")
    assert [each.status for each in steps()] == ["refused", "interrupted", "active", "waiting"]
    send(hb.stop())
    add_result("3", f"PreToolUse:Write hook error: [./g.sh]: Bad: {use['input']['content']}")
    assert [(each.status, each.approval) for each in steps()] == [
        ("refused", "refused"),
        ("interrupted", "approved"),
        ("denied", None),
        ("closed", "asked"),
    ]
    own, result = steps()[2].hooks
    assert own.outcome == "defer"
    assert (result.hook, result.reason) == ("./g.sh", "Bad: […]")


def test_a_transcripts_path_is_forgotten_soon_after_its_step_ends(monkeypatch):
    send(before("ls"), call_id="1", transcript_path="/none")
    send(hb.stop())
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    with Ledger() as ledger:
        assert not ledger.refresh().database.connection.execute("SELECT * FROM awaited").fetchall()

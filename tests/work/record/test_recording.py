"""From a harness's events to the ledger."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

import hook_bridge as hb
import hook_bridge_registry as registry
from hook_bridge import wire
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_work import Ledger, WorkError
from hook_bridge_work.store import inbox, schema
from support import (
    BIN,
    call,
    cli,
    eventually,
    handlers,
    is_private,
    payload,
    read_json,
    start_server,
    write,
    write_hook,
)

GUARD = """
    command = getattr(ctx.tool, "command", "")
    if "rewrite x" in command: return modify(shell("echo rewritten"))
    if "raise" in command: raise ValueError(command)
    return {"deny": deny("Not that."), "ask": ask("Sure?")}.get(command.split(" ")[0], defer())
"""


@pytest.fixture
def recording(project, monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    registry.init(agents=["claude-code"])
    registry.add_hook(write_hook("guard.py", GUARD))
    registry.install()
    return project


def observe(ctx, harness="claude-code", *more, **fields):
    """What the runner would tell the ledger of this event, from this harness."""
    adapter = ADAPTERS[harness]
    message = wire.dump(ctx) | {"cwd": os.getcwd(), "session_id": "s"} | fields
    event = adapter.event_for(message)
    argv = ["--root", os.getcwd(), "--harness", harness, "--event", event.name, *more]
    return judge_or_refuse(argv, json.dumps(adapter.encode(event, message)).encode()).observation


def send(*arguments, owner="", **fields):
    observe(*arguments, **fields).tell(owner)


def steps():
    with Ledger() as ledger:
        return ledger.refresh().steps()[::-1]


def statuses():
    return [(each.command or each.name, each.status) for each in steps()]


def before(command):
    return hb.tool_before(hb.shell(command))


def after(command, **fields):
    return hb.tool_after(hb.shell(command), **fields)


@pytest.mark.parametrize("harness", ADAPTERS)
def test_each_call_is_one_step(recording, harness):
    rewrite = (
        "echo rewritten"
        if "modify" in ADAPTERS[harness].installed("tool.before")[0].lacks
        else "rewrite x"
    )
    for number, command in enumerate(["ls", "ls", "deny", rewrite, "pytest", "ls"]):
        send(before(command), harness, call_id=str(number))
        if number not in (2, 4):
            ran = command.replace("rewrite x", "echo rewritten")
            send(after(ran), harness, call_id=str(number))
    # These report a failed command by another event. The others' payloads have no code here.
    ran = "complete" if harness in ("claude-code", "goose", "kimi-code") else "closed"
    expected = [("ls", ran)] * 2 + [("deny", "denied"), ("echo rewritten", ran)]
    assert statuses() == [*expected, ("pytest", "active"), ("ls", ran)]
    send(hb.stop(), harness)
    read, _, denied, _, test, _ = steps()
    assert (test.status, test.work_class, test.role) == (
        "closed",
        "test_execute",
        "Runtime Executor",
    )
    assert (read.harness, read.role) == (harness, ADAPTERS[harness].title)
    (hook,) = denied.hooks
    assert (hook.hook, hook.outcome, hook.reason) == ("guard.py (check)", "deny", "Not that.")
    assert 0 < hook.seconds < 30


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("\nProcess Group PGID: 7", ("complete", 0)),
        ("\nExit Code: 2\nProcess Group PGID: 7", ("failed", 2)),
        ("", ("closed", None)),
    ],
)
def test_a_command_is_complete_only_if_it_is_known_to_have_succeeded(recording, ending, expected):
    send(before("make"), "gemini-cli")
    send(after("make", output=f"Output: a{ending}"), "gemini-cli")
    assert [(each.status, each.exit_code) for each in steps()] == [expected]


def test_a_step_that_is_held_for_approval_waits(recording):
    send(before("ask"), call_id="1")
    send(before("make"), call_id="2")
    send(hb.permission_request(hb.shell("make")))
    send(before("rm a"), "gemini-cli")
    send(hb.notification("?"), "gemini-cli", topic="permission_prompt")
    assert statuses() == [("ask", "waiting"), ("make", "waiting"), ("rm a", "waiting")]
    send(after("ask"), call_id="1")
    send(after("make", failed=True), call_id="2")
    assert statuses()[:2] == [("ask", "complete"), ("make", "failed")]


def test_a_request_in_other_terms_is_about_the_open_call(recording):
    send(before("cat /etc/hosts"), "copilot-cli")
    send(hb.permission_request(hb.file_read("/etc/hosts")), "copilot-cli")
    assert statuses() == [("cat /etc/hosts", "waiting")]


def test_errors_degradations_and_refused_prompts_are_kept(recording):
    registry.add_hook(write_hook("p.py", "return deny('No.')", "PromptSubmitContext"))
    registry.install()
    send(before("raise"))
    send(before("ask"), "codex")
    send(hb.prompt_submit("hi"))
    write(".agnos/launch", "")
    assert call(entry(), payload()).denial
    assert eventually(lambda: len(steps()) == 4)
    raised, asked, prompt, unjudged = steps()
    assert {each.status for each in steps()} == {"denied"}
    assert "raised ValueError: raise" in raised.hooks[0].error
    assert asked.hooks[0].outcome == "ask"
    assert "ask() became deny() on Codex" in asked.degradations[0]
    assert (prompt.kind, prompt.name, prompt.hooks[0].reason) == ("event", "prompt.submit", "No.")
    assert "is missing or damaged" in unjudged.hooks[0].error


@pytest.mark.parametrize("harness", ["claude-code", "gemini-cli"])
def test_notes_from_two_entries_in_any_order_make_the_same_step(
    recording, harness, home, monkeypatch
):
    script = ["--script=claude-code:PreToolUse", "--", "true"]
    seen = [observe(before("make"), harness, *each, call_id="1") for each in ([], script)]
    ended = after("make", output="Output: a\nProcess Group PGID: 7")
    seen += [observe(ended, harness, call_id="1"), observe(hb.stop(), harness)]
    for number, order in enumerate(permutations(seen)):
        monkeypatch.setenv("XDG_STATE_HOME", str(home / str(number)))
        for each in order:
            each.tell("")
        (step,) = steps()
        assert (step.status, step.started) == ("complete", seen[0].at)
        assert {each.hook for each in step.hooks if each.event == "tool.before"} == {
            "guard.py (check)",
            "true",
        }


def test_a_reused_id_is_a_new_call_and_a_subagents_call_outlives_the_turn(recording):
    for command in ("ls", "pwd"):
        send(before(command), call_id="0")
        send(after(command), call_id="0")
    send(before("make"), call_id="1", agent_id="a")
    send(hb.stop())
    assert statuses() == [("ls", "complete"), ("pwd", "complete"), ("make", "active")]
    send(hb.session_end())
    with Ledger() as ledger:
        assert [each.status for each in ledger.refresh().sessions()] == ["complete"]
    assert statuses()[-1] == ("make", "closed")


def entry(event="PreToolUse"):
    return ["/bin/sh", "-c", handlers(".claude/settings.json", event)[0]["command"]]


@pytest.mark.parametrize("warm", [False, True])
def test_the_step_of_a_harness_that_is_killed_becomes_stale(recording, monkeypatch, warm):
    if warm:
        monkeypatch.delenv("HOOK_BRIDGE_WARM")
        start_server()
    code = "import subprocess, sys; subprocess.run(sys.argv[2:], input=sys.argv[1], text=True); input()"
    command = [sys.executable, "-c", code, json.dumps(payload(command="make")), *entry()]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as harness:
        assert eventually(steps)
        assert statuses() == [("make", "active")]
        harness.kill()
    if sys.platform != "linux":  # where only silence tells
        monkeypatch.setattr("hook_bridge_work.store.ledger.HARNESS_SILENCE_SECONDS", 0)
    assert statuses() == [("make", "stale")]


def test_nothing_private_reaches_the_disk_and_only_its_owner_can_read_it(recording, home):
    body = "return deny(repr(ctx.prompt))"
    registry.add_hook(write_hook("p.py", body, "PromptSubmitContext"))
    registry.install()
    send(hb.prompt_submit("a PRIVATE prompt"))
    send(before("raise --password PRIVATE"))
    send(before("raise <<E\nPRIVATE contents of a file\nE"))
    send(hb.tool_before(hb.file_write("a", "PRIVATE")))
    send(hb.tool_before(hb.mcp("a", "b", {"text": "PRIVATE"})))
    send(hb.tool_before(hb.agent("PRIVATE")))
    send(hb.tool_before(hb.web_fetch("https://me:PRIVATE@example.com/?token=PRIVATE")))
    send(after("ls", output="PRIVATE"))
    folder = Path(inbox.ledger_folder())
    with Ledger() as ledger:
        for count in (0, 8):  # in the inbox, and then in the database
            assert len(ledger.steps()) == count
            for path in (folder, *folder.rglob("*")):
                assert is_private(path)
                assert path.is_dir() or b"PRIVATE" not in path.read_bytes()
            ledger.refresh()
    assert folder.is_relative_to(home)


def test_one_setting_turns_it_off_and_doctors_samples_are_not_recorded(recording):
    assert "Claude Code has not fired yet" in cli("doctor").stdout
    assert steps() == []
    send(before("ls"))
    assert "Claude Code last fired at" in cli("doctor").stdout
    Path("agnos.json").write_text(Path("agnos.json").read_text().replace("true", "false"))
    send(before("pwd"))
    assert statuses() == [("ls", "active")]
    registry.init()
    registry.install()
    assert "SessionStart" not in read_json(".claude/settings.json")["hooks"]


def test_a_registry_as_users_save_it_still_records(recording):
    text = (
        '\ufeff// "a\r\n{/* b */"url": "http://a/*", "hookBridge": {"work": {"record": true}}} /**/'
    )
    Path("agnos.json").write_bytes(text.encode())
    send(before("ls"))
    assert statuses() == [("ls", "active")]


def test_an_entry_that_only_records_never_blocks(recording, home):
    prompt, elsewhere = entry("UserPromptSubmit"), {"HOME": "/none", "PATH": "/usr/bin:/bin"}
    assert list(call(prompt, b"{cut off").reply) == ["systemMessage"]
    assert call(entry(), b"{cut off").denial
    assert call(prompt, payload("UserPromptSubmit"), env=os.environ | elsewhere).reply == {}
    assert call(entry(), payload(), env=os.environ | elsewhere).denial


@pytest.mark.parametrize(
    "fault", ["locked", "not a database", "later hook-bridge", "cannot be used"]
)
def test_a_ledger_in_trouble_changes_no_verdict_and_doctor_says_so(recording, fault):
    send(before("ls"))
    assert len(steps()) == 1
    path = Path(inbox.ledger_folder(), "ledger.sqlite3")
    whole = path.read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        if fault == "locked":
            other.execute("BEGIN EXCLUSIVE")
        elif fault == "not a database":
            path.write_bytes(b"x" * 9999)
        elif fault == "later hook-bridge":
            other.execute("PRAGMA user_version = 99")
        else:  # as on a full disk, no note can be written
            path.with_name("inbox").rmdir()
            path.with_name("inbox").touch()
        assert call(entry(), payload(command="deny")) == call(
            entry(), payload(command="deny"), env=os.environ | {"HOOK_BRIDGE_RECORD": "0"}
        )
        assert call(entry("Stop"), payload("Stop")) == ({}, "")
        found = json.loads(cli("doctor", "--json").stdout)
        assert [fault in each["message"] for each in found if each["code"] == "ledger"] == [True]
    if fault != "cannot be used":
        path.write_bytes(whole)
        assert statuses() == [("ls", "closed"), ("deny", "denied")]


def test_an_older_ledger_is_migrated_whole_or_not_at_all(recording, monkeypatch):
    send(before("ls"))
    expected, first = steps(), schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, "DELETE FROM steps; not SQL"])
    with pytest.raises(WorkError):
        steps()
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, "ALTER TABLE steps ADD more TEXT"])
    assert steps() == steps() == expected


def test_a_damaged_note_is_set_aside(recording):
    send(before("ls"))
    write(Path(inbox.ledger_folder(), "inbox/0"), "{")
    assert len(steps()) == 1
    assert "could not be read" in cli("doctor").stdout

"""Antigravity was never run. These payloads are made from its documentation."""

import json
from pathlib import Path

import pytest

import hook_bridge as hb
import hook_bridge_registry as registry
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.testing import effect
from runner.harnesses.recorded.expect import (
    P,
    after,
    before,
    edited,
    fetch,
    files,
    glob,
    grep,
    mcp,
    other,
    read,
    sh,
    written,
)
from runner.harnesses.test_recordings import only
from support import call, check_native, read_json, write, write_hook

AGY = ADAPTERS["antigravity"]
COMMON = {"conversationId": "c", "workspacePaths": [P], "artifactDirectoryPath": "/a"}
CHUNK = {"TargetContent": "one", "ReplacementContent": "two"}
EDIT = files(edited("a", "one", "two"))


def calling(name, /, **arguments):
    return COMMON | {"toolCall": {"name": name, "args": arguments}, "stepIdx": 3}


SHELL = calling("run_command", CommandLine="ls", Cwd="/w", WaitMsBeforeAsync=500)
CALLS = [
    (SHELL, sh("ls", "/w")),
    (calling("manage_task", Action="send_input", Input="ls\n"), sh("ls\n")),
    (calling("manage_task", Action="list"), other("manage_task", Action="list")),
    (calling("view_file", AbsolutePath=f"{P}/a"), read("a")),
    (calling("write_to_file", TargetFile=f"{P}/a", CodeContent="x"), files(written("a", "x"))),
    (calling("replace_file_content", TargetFile=f"{P}/a", **CHUNK), EDIT),
    (calling("multi_replace_file_content", TargetFile=f"{P}/a", ReplacementChunks=[CHUNK]), EDIT),
    (calling("grep_search", SearchPath=P, Query="two"), grep("two")),
    (calling("find_by_name", SearchDirectory=P, Pattern="*.txt"), glob("*.txt")),
    (calling("read_url_content", Url="http://a"), fetch("http://a")),
    (calling("call_mcp_tool", ServerName="demo", ToolName="echo", Arguments={"text": "hi"}), mcp()),
]


@pytest.mark.parametrize(
    ("name", "payload", "wanted"),
    [
        *(("PreToolUse", payload, before(tool, session_id="c")) for payload, tool in CALLS),
        ("PostToolUse", SHELL | {"error": ""}, after(sh("ls", "/w"), "", succeeded=False)),
        ("PostToolUse", SHELL | {"error": "exit 1"}, after(sh("ls", "/w"), "exit 1", True)),
    ],
)
def test_payload(name, payload, wanted):
    check_native("antigravity", "payload", name, payload)
    assert only(Firing.read(AGY, AGY.events[name], payload, P).ctx.model_dump(), wanted) == wanted


@pytest.mark.parametrize("verdict", [hb.defer(), hb.allow(), hb.add_context("more")])
def test_no_opinion_prints_nothing_since_an_empty_object_denies(verdict):
    assert effect("antigravity", hb.tool_before(hb.shell("ls")), verdict).reply is None


@pytest.mark.parametrize(
    ("reason", "is_idle", "goes_on"),
    [("NO_TOOL_CALL", True, True), ("NO_TOOL_CALL", False, False), ("error", True, False)],
)
def test_only_the_end_of_a_turn_is_a_stop(project, reason, is_idle, goes_on):
    hook = write_hook("stop.py", "return keep_going('MORE')", "StopContext")
    payload = json.dumps(COMMON | {"terminationReason": reason, "fullyIdle": is_idle})
    reply = judge_or_refuse(["--harness", "antigravity", "--event", "Stop", hook], payload.encode())
    assert reply.stdout == b'{"decision": "continue", "reason": "MORE"}\n' * goes_on


@pytest.mark.parametrize("user", [False, True])
def test_an_entry_finds_the_project_from_the_folder_of_its_file(project, home, user):
    hook = write_hook("guard.py", "return deny(ctx.project_dir)")
    registry.init(agents=["antigravity"], user=user)
    registry.add_hook(hook, user=user), registry.install(user=user)
    folder = home / ".gemini/config" if user else project / ".agents"
    ours = read_json(folder / "hooks.json")["hook-bridge"]
    assert "command" in ours["Stop"][0]
    (handler,) = ours["PreToolUse"][0]["hooks"]
    payload = SHELL | {"workspacePaths": [str(project)]}
    reply = call(["/bin/sh", "-c", handler["command"]], payload, cwd=folder).reply
    assert reply == {"decision": "deny", "reason": str(project)}


@pytest.mark.parametrize(
    ("command", "declared"),
    [
        ("./check.sh", "./.agents/check.sh"),
        ("python3 scripts/check.py", "cd ./.agents && python3 scripts/check.py"),
        ("check", "check"),
    ],
)
def test_an_imported_script_keeps_its_place(project, command, declared):
    write(".agents/hooks.json", json.dumps({"mine": {"Stop": [{"command": command}]}}))
    registry.init(agents=["antigravity"])
    assert [each.command for each in registry.list_hooks()] == [declared]
    registry.install()
    assert Path(".agents/hooks.json").read_text().count("check") == 1

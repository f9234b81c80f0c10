"""A caller or a tool that no mapping names must not slip past the hooks, nor alarm them."""

import json

import pytest

from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from runner.harnesses.recorded.expect import P, deleted, edited, files, read, written
from runner.harnesses.test_recordings import only
from support import declare, payload, write_hook

A = f"{P}/a"
LS = {"kind": "shell", "command": "ls -l"}
PUSH = "git push --force"


@pytest.mark.parametrize(
    ("name", "arguments", "wanted"),
    [
        ("execute_command", {"command": "ls -l", "requires_approval": False}, LS),
        ("runTerminalCommand", {"command": "ls -l"}, LS),
        ("run_command", {"CommandLine": "ls -l", "Cwd": "/w"}, LS | {"cwd": "/w"}),
        ("exec", {"cmd": ["ls", "-l"]}, LS),
        ("launch-process", {"command": "ls -l", "wait": True}, LS),
        ("run_commands", {"commands": ["a", "b"]}, {"kind": "shell", "command": "a\nb"}),
        ("readFile", {"filePath": A}, read("a")),
        ("view", {"path": A, "type": "file"}, read("a")),
        ("save-file", {"path": A, "content": "x"}, files(written("a", "x"))),
        ("edit_file", {"path": A, "old_str": "x", "new_str": "y"}, files(edited("a", "x", "y"))),
        (
            "applyPatch",
            {"patch": f"*** Begin Patch\n*** Delete File: {A}\n*** End Patch"},
            files(deleted("a")),
        ),
    ],
)
def test_a_name_and_arguments_that_agree_give_the_kind(name, arguments, wanted):
    adapter, data = ADAPTERS["claude-code"], payload(tool_name=name, tool_input=arguments)
    tool = Firing.read(adapter, adapter.events["PreToolUse"], data, P).ctx.tool
    assert only(tool.model_dump(), wanted) == wanted


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("SlashCommand", {"command": "/review"}),
        ("run_slash_command", {"command": "/review"}),
        ("str_replace_editor", {"command": "view", "path": A}),
        ("memory", {"command": "create", "path": "/memories/a", "file_text": "x"}),
        ("run_vscode_command", {"commandId": "workbench.action.files.save"}),
        ("execute_sql", {"command": "select 1"}),
        ("KillShell", {"shell_id": "1"}),
        ("read_bash", {"shellId": "1", "delay": 5}),
        ("get_terminal_output", {"id": "1"}),
        ("LSP", {"operation": "hover", "filePath": A}),
        ("create_directory", {"path": A}),
        ("read_directory", {"path": A}),
        ("ReadMcpResourceTool", {"server": "demo", "uri": "demo://a"}),
        ("TaskCreate", {"subject": "Run rm -rf build", "description": "x"}),
        ("exec", {"command": "git", "args": ["status"]}),
        ("exec", {"command": 5}),
    ],
)
def test_an_ordinary_other_tool_stays_one(name, arguments):
    assert ADAPTERS["claude-code"].decode_tool(name, arguments)["kind"] == "other"


def reply_to(data, *arguments, harness="claude-code"):
    argv = ["--root", ".", "--harness", harness, "--event", "PreToolUse", *arguments]
    return json.loads(judge_or_refuse(argv, json.dumps(data).encode()).stdout or "{}")


def is_denied_in_every_form(reply):
    flat = reply["permissionDecision"], reply["permission"], reply["decision"]
    return (reply["hookSpecificOutput"]["permissionDecision"], *flat) == (*["deny"] * 3, "block")


@pytest.mark.parametrize("verdict", ["deny('NO')", "ask('NO')", "modify(shell('ls'))"])
def test_a_strangers_command_meets_a_hook_for_the_shell(project, verdict):
    hook = write_hook("h.py", f"return {verdict} if ctx.tool.kind == 'shell' else defer()")
    data = payload(tool_name="execute_command", tool_input={"command": PUSH})
    assert is_denied_in_every_form(reply_to(data, hook))


def test_a_harness_whose_settings_no_other_runs_gets_only_its_own_form(project):
    data = payload(tool_name="execute_command", tool_input={"command": PUSH})
    reply = reply_to(data, write_hook("h.py", "return deny('NO')"), harness="codex")
    assert list(reply) == ["hookSpecificOutput"]


def test_a_payload_of_an_unknown_shape_is_denied_in_every_form(project):
    declare({}, hookBridge={"guards": ["git"]})
    assert is_denied_in_every_form(reply_to({"call": {"tool": "sh", "args": {"line": "ls"}}}))


@pytest.mark.parametrize(
    ("arguments", "is_stopped"),
    [
        ({"command": PUSH}, True),
        ({"CommandLine": PUSH}, True),
        ({"commands": ["ls", PUSH]}, True),
        ({"shell_command": PUSH}, True),
        ({"params": {"command": "git", "args": ["push", "--force"]}}, True),
        (json.dumps({"command": PUSH}), True),
        ({"target_file": ".env"}, True),
        ({"command": "view", "path": "notes.txt"}, False),
        ({"todos": [{"content": PUSH, "command": PUSH}]}, False),
        ({"question": PUSH}, False),
    ],
)
def test_the_ready_guards_read_the_arguments_of_any_other_tool(project, arguments, is_stopped):
    declare({}, hookBridge={"guards": ["git", "secrets"]})
    reply = reply_to(payload(tool_name="frobnicate", tool_input=arguments))
    assert ("hookSpecificOutput" in reply) is is_stopped

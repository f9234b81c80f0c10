"""What Claude Code reads or runs without a PreToolUse event still reaches `tool.before` hooks."""

import json
import os
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_work import Ledger
from support import Answer, bridge, check_native, declare, payload, recording, write, write_hook

SEES = """
print(ctx.tool.kind, *ctx.tool.paths, file=open("seen", "a"))
return deny("SECRET") if ctx.tool.paths[0].endswith(".env") else defer()
"""


@pytest.fixture(autouse=True)
def files(project):
    for name in (".env", "a.txt", "b c.txt", "folder/x", "example.com"):
        write(name, "x")


def install(body=SEES, matcher=None, **more):
    write_hook("guard.py", body)
    hooks = {"PreToolUse": [bridge("guard.py", matcher)], **more}
    declare(hooks, ["claude-code"], hookBridge={"work": {"record": True}})
    registry.install()


def reply_to(data, harness="claude-code"):
    argv = ["--root", os.getcwd(), "--harness", harness, "--event", data["hook_event_name"]]
    return judge_or_refuse(argv, json.dumps(data | {"cwd": os.getcwd()}).encode())


def send(data, harness="claude-code"):
    reply = json.loads(reply_to(data, harness).stdout or "{}")
    check_native(harness, "reply", data["hook_event_name"], reply)
    return Answer(reply, "")


def prompt(text, harness="claude-code"):
    return send(payload("UserPromptSubmit", prompt=text), harness)


def seen():
    text = Path("seen").read_text() if Path("seen").exists() else ""
    return text.replace(f"{Path.cwd().as_posix()}/", "").splitlines()


def test_each_mention_is_one_call_and_a_deny_blocks_the_prompt(project):
    install()
    assert prompt('@a.txt#L1-2, @"b c.txt" @folder/ and @a.txt.').reply == {}
    assert seen() == ["file_read b c.txt", "file_read a.txt", "search folder"]
    denial = prompt("@a.txt @.env @folder").denial
    assert (
        denial
        == f"Claude Code would read {project.as_posix()}/.env, because it is mentioned. SECRET"
    )


@pytest.mark.parametrize("text", ["go", "me@example.com", "use @dataclass", "/none", "@\0x /\0"])
def test_a_prompt_that_names_no_file_calls_no_hook(text):
    install("raise ValueError")
    assert prompt(text).reply == {}


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("return ask('SURE')", "SURE"),
        ("return modify(file_read('/other'))", "wants that read changed"),
        ("raise ValueError('BROKEN')", "BROKEN"),
    ],
)
def test_what_a_prompt_cannot_do_blocks_it(body, wanted):
    install(body)
    assert wanted in prompt("@.env").denial


def test_the_prompts_own_hooks_and_the_reads_add_up():
    write_hook("own.py", "return add_context('one')", "PromptSubmitContext")
    install("return add_context('two')", "Read", UserPromptSubmit=[bridge("own.py")])
    assert prompt("@.env @folder").specific["additionalContext"] == "one\n\ntwo"


def test_a_prompts_native_script_is_not_run_again_for_the_read():
    argv = ["--harness", "claude-code", "--script=codex:UserPromptSubmit", "echo ran>>seen"]
    judge_or_refuse(
        argv, json.dumps(payload("UserPromptSubmit", prompt="@.env", cwd=os.getcwd())).encode()
    )
    assert seen() == ["ran"]


def test_other_harnesses_and_guests_read_no_mentions():
    install()
    assert prompt("@.env", "codex").reply == {}
    guest = payload("UserPromptSubmit", prompt="@.env", timestamp="now")
    assert (reply_to(guest).stdout, seen()) == (b"", [])


@pytest.mark.parametrize(
    ("body", "wanted"), [("return ask('SURE')", "ask"), ("return allow()", None)]
)
def test_a_skills_mention_may_ask_and_never_allows_the_skill(body, wanted):
    write(".claude/skills/look/SKILL.md", "See @.env")
    install(body, "Read")
    answer = send(payload(tool_name="Skill", tool_input={"skill": "look"}))
    assert answer.specific.get("permissionDecision") == wanted


@pytest.mark.parametrize(
    ("body", "status"), [("return defer()", "closed"), ("return ask('SURE')", "denied")]
)
def test_a_skills_command_is_a_step_that_does_not_stay_open(body, status):
    install(body, "Bash")
    reply = reply_to(recording("claude-code", "PreSkillShellCommand.Bash"))
    assert (b"SURE" in reply.stdout) == (status == "denied")
    reply.observation.tell("")
    with Ledger() as ledger:
        steps = [(each.command, each.status, bool(each.ended)) for each in ledger.refresh().steps()]
    assert steps == [("echo from-skill", status, True)]

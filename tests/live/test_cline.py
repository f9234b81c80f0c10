"""What our Cline plugin must do itself: split a call's list, and outlast Cline's 3 s."""

import json
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive, get_ready
from live.steps import BARE, install, native, ok, shell
from support import bridge, group, write, write_hook

pytestmark = pytest.mark.live

GUARD = """
if ctx.event == "tool.after":
    return replace_output(ctx.output.replace("ORIGINAL", "MASKED"))
subject = getattr(ctx.tool, "command", "") or os.path.basename("".join(ctx.tool.paths))
if "change" in subject:
    return modify(shell("touch rewritten"))
return deny("GUARD-spoke") if "no-" in subject else defer()
"""
SLOW = """
subject = ctx.output if ctx.event == "tool.after" else getattr(ctx, "prompt", None) or ctx.tool.command
if "slow" in subject:
    with open(ctx.project_dir + "/judged", "a") as log:
        print("{0}", ctx.event, file=log)
    time.sleep(3.1)
if ctx.event == "tool.after":
    return replace_output(ctx.output.replace("ORIGINAL-{0}", "MASKED-{0}"))
return deny("{0}-spoke") if "no-" in subject else add_context("{0}-" + ctx.event)
"""


def test_each_item_of_a_call_is_judged_in_each_shape(project, home):
    """The same run shows that a teammate is a subagent, though Cline gives it no parent."""
    write_hook("guard.py", GUARD, "ToolBeforeContext | ToolAfterContext")
    script = group("! grep -q 'touch scripted' || exit 2", "Bash")
    hooks = {
        "PreToolUse": [bridge("guard.py"), script],
        "PostToolUse": [bridge("guard.py", filter=True)],
    }
    body = "open('agents', 'a').write(f'{ctx.event} {bool(ctx.agent_id)};'); return defer()"
    note = [bridge(write_hook("log.py", body, "Context"))]
    hooks |= dict.fromkeys(("UserPromptSubmit", "SubagentStart", "SubagentStop", "Stop"), note)
    install(hooks, "cline")
    secret, plain = (str(project / name) for name in ("no-read", "plain"))
    write(secret, "SECRET-text"), write(plain, "ORIGINAL-one\nUNASKED-line")
    commands = [
        {"commands": ["touch no1", "touch no-2"]},
        {"commands": "touch no-3"},
        {"command": "touch no-4"},
        {"cmd": "touch no-5"},
        {"command": "touch", "args": ["no-6"]},
        {"commands": [{"command": "touch", "args": ["no-7"]}]},
        {"commands": ["touch no8", "touch scripted"]},
    ]
    reads = [
        {"files": [{"path": plain}, {"path": secret}]},
        {"files": [plain, secret]},
        {"files": {"filePath": secret}},
        {"file_paths": secret},
        {"paths": [{"file_path": secret}]},
        {"path": secret},
    ]
    calls = [native("run_commands", **each) for each in commands]
    calls += [native("read_files", **each) for each in reads]
    calls.append(native("run_commands", commands=["touch kept", "touch change", "head -1 plain"]))
    calls.append(native("read_files", files=[plain, {"start_line": 1, "end_line": 1}]))
    calls.append(native("team_spawn_teammate", agentId="mate", rolePrompt="Help."))
    calls.append(native("team_run_task", agentId="mate", task="SUBTASK", runMode="sync"))
    calls += [shell("touch no-mate"), {"kind": "done"}]  # the teammate's
    result = drive("cline", Scenario(project, home, calls, env=BARE))

    agents = "prompt.submit False;subagent.start True;subagent.stop True;stop False;"
    assert Path("agents").read_text() == agents
    results = [str(each) for each in result.requests[-1]["messages"] if each["role"] == "tool"]
    assert sum("GUARD-spoke" in each for each in results) == len(commands) + len(reads) - 1
    assert [each.name for each in project.glob("no*")] == ["no-read"]
    assert [
        each for each in ("kept", "rewritten", "change", "scripted") if Path(each).exists()
    ] == ["kept", "rewritten"]
    assert sum("MASKED-one" in each for each in results) == 2
    assert not any(each in result.sent for each in ("SECRET", "ORIGINAL", "UNASKED"))


def test_slow_hooks_of_the_user_and_the_project_are_both_obeyed(project, home):
    write_hook("slow.py", SLOW.format("theirs"), "Context")
    write_hook(home / "slow.py", SLOW.format("mine"), "Context")
    hooks = {each: [bridge("slow.py")] for each in ("PreToolUse", "UserPromptSubmit")}
    install(hooks | {"PostToolUse": [bridge("slow.py", filter=True)]}, "cline")
    ok("init", "--user", "--agents", "cline")
    mine = {
        "PreToolUse": [bridge(str(home / "slow.py"))],
        "PostToolUse": [bridge(str(home / "slow.py"), filter=True)],
    }
    registry = home / ".config/hook-bridge/agnos.json"
    write(registry, json.dumps(json.loads(registry.read_text()) | {"hooks": mine}))
    ok("install", "--user")
    write("file", "slow ORIGINAL-theirs ORIGINAL-mine")
    calls = [shell("touch no-slow"), shell("echo slow >> ran"), shell("cat file")]
    result = drive("cline", Scenario(project, home, calls, "be slow", env=BARE))
    sent = result.sent
    assert result.code == 0, result.stdout + result.stderr

    assert (Path("no-slow").exists(), Path("ran").read_text()) == (False, "slow\n")
    assert all(
        each in sent for each in ("theirs-spoke", "theirs-prompt.submit", "mine-tool.before")
    )
    assert ("ORIGINAL" in sent, "MASKED-theirs MASKED-mine" in sent) == (False, True)
    judged = ["theirs prompt.submit", *["theirs tool.before"] * 2, "mine tool.before"]
    assert Path("judged").read_text().splitlines() == [
        *judged,
        "theirs tool.after",
        "mine tool.after",
    ]


def test_a_refused_prompt_is_never_sent_though_it_stays_in_the_session(project, home):
    """One is refused too late to stop the run, and one for the file that it mentions."""
    body = """
    if ctx.event == "tool.before":
        return deny("FILE-reason")
    time.sleep(3.1 * ("slow" in ctx.prompt))
    return deny("PROMPT-reason") if "SECRET" in ctx.prompt else defer()
    """
    hook = bridge(write_hook("guard.py", body, "Context"))
    install({"UserPromptSubmit": [hook], "PreToolUse": [hook]}, "cline")
    write("keys.txt", "SECRET-file")

    def first(terminal):
        get_ready("cline", terminal)
        for prompt, shown in [
            ("a SECRET", "PROMPT-reason"),
            ("slow SECRET", "done.*PROMPT-reason"),
            ("see @keys.txt now", "FILE-reason"),
            ("harmless", "harmless.*done"),
        ]:
            terminal.enter(prompt)
            terminal.wait_for(shown)

    def resumed(terminal):
        terminal.wait_for("harmless.*done")
        terminal.enter("again")
        terminal.wait_for("again.*done")

    for story in (first, resumed):
        scenario = Scenario(project, home, [], person=story, resume=story is resumed, env=BARE)
        sent = drive("cline", scenario).sent
        assert ("harmless" in sent, "SECRET" in sent, "For the user" in sent) == (
            True,
            False,
            False,
        )

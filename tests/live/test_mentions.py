"""On the real Claude Code: what it reads for a mention, and a skill's inline shell command."""

import json
import os
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, native, shell
from support import bridge, write, write_hook

pytestmark = pytest.mark.live
GUARD = """
    words = [*ctx.tool.paths, getattr(ctx.tool, "command", "")]
    with open(os.path.join(ctx.project_dir, "seen"), "a") as log:
        print(json.dumps([ctx.tool.kind, *ctx.tool.paths]), file=log)
    return deny("GUARD-SPOKE") if any(w.endswith((".env", "guarded")) for w in words) else defer()
"""
# By mention: the file that it could be taken for.
MENTIONS = {
    "@a1": "a1", '@"b 1"': "b 1", "@c1#L1-2": "c1", "@c2#head": "c2", '@"c3#L1"': "c3",
    "@c4#L1-2.": "c4", "@c5#x": "c5#x", "@c6#a#b": "c6#a#b", "@c7:12": "c7", "@~/d1": "~/d1",
    '@"~/d 2"': "~/d 2", "@$HOME/d3": "~/d3", "@e1.": "e1", "@e2?!": "e2", "(@e3)": "e3",
    "@e4)": "e4", "`@e5`": "e5", "me@e6": "e6", "@'e7'": "e7", "\u3002@e8": "e8", "\uff0c@e9": "e9",
    "@f1,more": "f1", "@f\\ 2": "f 2", "@f3é": "f3", "@f4é": "f4é", "\xa0@f5": "f5",
    "\ufeff@f6": "f6", "\x85@f7": "f7", "@f8's": "f8", "@f9/": "f9", "@../g1": "../g1",
    "@none/../g2": "g2", '@" g3 "': "g3", '@"g\n4"': "g\n4", "\n```\n@g5\n```": "g5",
    "@*.g6": "x.g6", "@@g7": "g7", "@g8\u3002@g9": "g9", "@folder": "folder/h1",
}  # fmt: skip


@pytest.fixture
def run(project, home):
    def run(prompt, *calls, harness="claude-code", body=GUARD):
        write(".env", "PRIVATE-TEXT")
        write_hook("guard.py", body, top="import json")
        # Mentions arrive through the entry on a prompt, which recording makes sure of.
        recording = {"work": {"record": True}}
        install({"PreToolUse": [bridge("guard.py")]}, "claude-code", hookBridge=recording)
        return drive(harness, Scenario(project, home, list(calls), prompt=prompt, env=BARE))

    return run


def test_hooks_see_just_the_files_that_it_reads(run, project):
    paths = [os.path.abspath(os.path.expanduser(each)) for each in MENTIONS.values()]
    for number, path in enumerate(paths):
        write(path, f"TEXT-{number}-END\n2\n")
    result = run(f"See {' '.join(MENTIONS)} @decorator")
    read = {path for number, path in enumerate(paths) if f"TEXT-{number}-END" in result.sent}
    seen = {tuple(json.loads(line)) for line in Path("seen").read_text().splitlines()}
    assert len(read) > 15
    assert seen == {("search", f"{project}/folder"), *(("file_read", path) for path in read)}


FRONT = "---\nname: alias\ndescription: a skill\n---\n"


@pytest.mark.parametrize(
    ("prompt", "file", "text"),
    [
        ("What is in @.env?", ".claude/commands/look.md", "See"),
        ("/look @.env", ".claude/commands/look.md", "See"),
        ("/look", ".claude/commands/look.md", "See @.env"),
        ("/my:look x .env", ".claude/commands/my/look.md", "See @$1"),
        ("/look .env", ".claude/skills/look/SKILL.md", FRONT + "See @$ARGUMENTS"),
        ("/alias", "~/.claude/skills/look/SKILL.md", FRONT + "@${CLAUDE_PROJECT_DIR}/.env"),
    ],
)
def test_a_denied_read_blocks_the_prompt(run, prompt, file, text):
    write(os.path.expanduser(file), text)
    assert "PRIVATE-TEXT" in run(prompt, body="return defer()").sent
    result = run(prompt)
    assert result.requests == []
    assert "GUARD-SPOKE" in result.stdout


def test_a_denied_read_stops_the_skill_that_the_model_calls(run):
    write(".claude/skills/look/SKILL.md", "See @.env")
    assert "PRIVATE-TEXT" in run("go", native("Skill", skill="look"), body="return defer()").sent
    sent = run("go", native("Skill", skill="look")).sent
    assert ("PRIVATE-TEXT" in sent, "GUARD-SPOKE" in sent) == (False, True)


def test_the_models_own_words_mention_nothing(run):
    write(".claude/skills/look/SKILL.md", "See $ARGUMENTS")
    background = native("Bash", command="true", description="see @.env now", run_in_background=True)
    subagent = {"kind": "agent", "prompt": "Look at @.env now", "calls": []}
    calls = [native("Skill", skill="look", args="@.env"), subagent, background, shell("sleep 1")]
    sent = run("go", *calls).sent
    assert "task-notification" in sent
    assert ("PRIVATE-TEXT" in sent, "GUARD-SPOKE" in sent) == (False, False)


@pytest.mark.parametrize("verdict", ["deny('GUARD-SPOKE')", "ask('GUARD-SPOKE')", "1 / 0"])
@pytest.mark.parametrize("by", ["user", "model"])
def test_a_skills_inline_command_is_a_shell_call(run, project, by, verdict):
    write(".claude/skills/look/SKILL.md", "One !`touch guarded` two !`touch harmless`")
    body = f"return {verdict} if ctx.tool.kind == 'shell' and 'guarded' in ctx.tool.command else defer()"
    calls = [native("Skill", skill="look")] * (by == "model")
    result = run("go" if calls else "/look", *calls, body=body)
    assert ((project / "guarded").exists(), (project / "harmless").exists()) == (False, True)
    assert ("ZeroDivisionError" if "/" in verdict else "GUARD-SPOKE") in result.sent


def test_copilot_still_runs_claude_codes_settings_and_each_hook_once(run, project):
    result = run("go", shell("touch guarded"), harness="copilot-cli")
    assert "PreSkillShellCommand" in Path(".claude/settings.json").read_text()
    assert not (project / "guarded").exists()
    assert "GUARD-SPOKE" in result.sent
    assert len(Path("seen").read_text().splitlines()) == 1

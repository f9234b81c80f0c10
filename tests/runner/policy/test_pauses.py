"""`pause` and `resume`."""

import json
import os
import time
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from policies import USE_UV, decision, send, set_policy
from sessions import Session
from support import cli, eventually, git, tree, write, write_hook

pytestmark = pytest.mark.usefixtures("project")


@pytest.mark.usefixtures("every_way")
def test_a_pause_drops_one_rule_until_resume_and_changes_no_file_of_the_project():
    set_policy(guards=["git"], rules=[USE_UV], modes={"use-uv": "deny"})
    before = tree(".")
    assert cli("pause", "use-uv", "--for", "10m").returncode == 0
    assert (decision("pip install x"), decision("pip install x; git push -f")) == (None, "deny")
    assert tree(".") == before
    assert "use-uv" in cli("resume").stdout
    assert decision("pip install x") == "deny"


def test_a_pause_ends_by_itself():
    set_policy(rules=[USE_UV])
    cli("pause", "use-uv", "--for", "0.2s")
    time.sleep(0.2)
    assert decision("pip install x") == "deny"


def test_pausing_a_guard_covers_its_rules_whatever_their_modes():
    set_policy(guards=["git"], modes={"git.force-push": "deny"})
    cli("pause", "git")
    assert decision("git push -f") is None


def test_it_holds_in_this_project_alone_and_reaches_the_users_own_guards(tmp_path):
    cli("protect", "--user", "--agents", "claude-code")
    git("init", "--quiet", tmp_path / "other")
    os.mkdir("src")
    cli("pause", "git.force-push", cwd="src")
    file = Path.home() / ".claude/settings.json"
    assert Session("claude-code", file=file).call("git push -f").objection is None
    assert Session("claude-code", tmp_path / "other", file=file).call("git push -f").objection


def test_it_is_recorded_and_mentioned():
    set_policy(rules=[USE_UV], work={"record": True})
    cli("pause", "use-uv", "--for", "1h")
    assert eventually(lambda: "pause use-uv for 60 min" in cli("work", "list").stdout)
    assert "use-uv is paused until" in cli("doctor").stdout
    assert "use-uv is paused until" in send(event="SessionStart").reply["systemMessage"]
    assert "use-uv is paused until" in send(session_id="new").reply["systemMessage"]
    assert json.loads(cli("rules", "--json").stdout)[0]["mode"] == "paused"


@pytest.mark.parametrize("breakage", [lambda path: write(path, "def ("), os.unlink])
def test_the_deny_of_a_broken_hook_names_the_pause_that_gets_past_it(breakage):
    write_hook("hooks/my guard.py", "return defer()")
    set_policy("hooks/my guard.py", modes={"misspelt": "off"})
    breakage("hooks/my guard.py")
    assert "`hook-bridge pause 'hooks/my guard.py' --for 10m`" in send().denial
    assert cli("pause", "hooks/my guard.py", "--for", "10m").returncode == 0
    assert send().denial is None


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["use-vu"], "Did you mean 'use-uv'?"), (["use-uv", "--for", "2d"], "up to 24h")],
)
def test_a_wrong_pause_is_refused(arguments, said):
    set_policy(rules=[USE_UV])
    assert said in cli("pause", *arguments).stderr
    assert decision("pip install x") == "deny"


@pytest.mark.parametrize("mark", [each.shell_marks[0] for each in CONFIGS.values()])
def test_the_commands_for_people_refuse_in_an_agents_shell(mark):
    set_policy(rules=[USE_UV])
    for command in (["pause", "use-uv"], ["approve"], ["panel"]):
        done = cli(*command, env=os.environ | {mark: "1"})
        assert (done.returncode, mark in done.stderr) == (1, True)
    assert decision("pip install x") == "deny"


def test_try_says_that_it_leaves_out_what_is_paused():
    set_policy(rules=[USE_UV])
    cli("pause", "use-uv")
    assert "use-uv is paused until" in cli("try", "--shell", "pip install x").stderr

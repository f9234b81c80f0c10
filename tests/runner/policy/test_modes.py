"""Modes and options, through the real runner."""

import json
import sys
from pathlib import Path

import pytest

from hook_bridge_runner.event.modes import Modes
from policies import USE_UV, decision, send, set_policy
from support import cli, eventually, write, write_hook

TWO_RULES = "return [deny('A.', rule='lint.a'), ask('B.', rule='lint.b')]"


@pytest.mark.parametrize(
    ("modes", "wanted"),
    [
        ({}, None),
        ({"*": "off"}, "off"),
        ({"*": "off", "git": "ask"}, "ask"),
        ({"*": "off", "gi*": "ask"}, "ask"),
        ({"git": "off", "git.*": "ask"}, "ask"),
        ({"git": "off", "*.force-*": "ask"}, "ask"),
        ({"git.*": "off", "git.force-*": "ask"}, "ask"),
        ({"git.force-*": "off", "git.force-push": "observe", "git": "deny"}, "observe"),
        ({"git.f*": "off", "*-push": "deny"}, "deny"),
        ({"files": "off", "git.other": "off", "GIT": "off"}, None),
    ],
)
def test_the_most_specific_mode_wins_in_any_order(modes, wanted):
    for each in (modes, dict(reversed(modes.items()))):
        assert Modes(each).of(["git"], "git.force-push") == wanted


@pytest.mark.usefixtures("project")
class TestThroughTheRunner:
    @pytest.mark.usefixtures("every_way")
    def test_a_guard_a_rule_and_a_hook_all_speak_and_name_their_rules(self):
        write_hook("hooks/lint.py", TWO_RULES)
        set_policy("hooks/lint.py", guards=["git"], rules=[USE_UV])
        lines = send("pip install x && git push --force").denial.splitlines()
        assert lines[0].endswith("(rule: git.force-push)")
        assert lines[1:] == ["Use uv add. (rule: use-uv)", "A. (rule: lint.a)"]

    @pytest.mark.parametrize(
        ("modes", "wanted"),
        [
            ({}, "deny"),
            ({"lint.a": "off"}, "ask"),
            ({"lint.a": "observe"}, "ask"),
            ({"lint.a": "off", "lint.b": "deny"}, "deny"),
            ({"lint.*": "observe"}, None),
            ({"hooks/lint.py": "ask"}, "ask"),
            ({"./hooks/lint.py": "off"}, None),
            ({"hooks/*": "off"}, None),
            ({"hooks/lint.py": "off", "lint.b": "ask"}, "ask"),
        ],
    )
    def test_one_rule_never_hides_another(self, modes, wanted):
        write_hook("hooks/lint.py", TWO_RULES)
        set_policy("hooks/lint.py", modes=modes)
        assert decision("ls") == wanted

    @pytest.mark.parametrize(
        ("modes", "wanted"),
        [
            ({"git.force-push": "ask"}, "ask"),
            ({"git": "off"}, None),
            ({"git": "observe"}, None),
            ({"git": "off", "git.force-push": "deny"}, "deny"),
        ],
    )
    def test_a_guard_is_tuned(self, modes, wanted):
        set_policy(guards=["git"], modes=modes)
        assert decision("git push --force") == wanted

    def test_a_hook_that_is_off_does_not_run(self):
        write_hook("mark.py", "open('ran', 'w').close()\nreturn defer()")
        set_policy("mark.py", rules=[USE_UV], modes={"mark.py": "off", "use-uv": "ask"})
        assert decision("pip install x") == "ask"
        assert not Path("ran").exists()

    @pytest.mark.parametrize(
        "body",
        [
            "raise ValueError('broken')",
            "os._exit(3)",
            "return modify(shell('echo other'))",
            "return [allow(), add_context('Hello.')]",
        ],
    )
    def test_all_that_an_observed_hook_does_has_no_effect(self, body):
        write_hook("new.py", body)
        write_hook("old.py", "return defer() if ctx.tool.command == 'ls' else deny('Rewritten.')")
        set_policy("new.py", "old.py", modes={"new.py": "observe"})
        assert send().reply == {}

    def test_an_observed_hook_that_is_missing_denies_nothing(self):
        set_policy("gone.py", modes={"gone.py": "observe"})
        assert send().denial is None

    def test_the_ledger_has_what_an_observed_rule_would_have_done(self):
        write_hook("new.py", "raise ValueError('broken')")
        modes = {"use-uv": "observe", "new.py": "observe"}
        set_policy("new.py", rules=[USE_UV], modes=modes, work={"record": True})
        assert send("pip install x").reply == {}
        [step] = steps()
        rules, broken = step["hooks"]
        assert step["status"] != "denied"
        assert rules["rules"] == [
            {"id": "use-uv", "outcome": "deny", "reason": "Use uv add.", "observed": True}
        ]
        assert (broken["outcome"], broken["rules"][0]["id"]) == ("defer", "new.py")
        assert "broken" in broken["error"]
        assert "observed: use-uv would deny: Use uv add." in cli("work", "list").stdout

    def test_ask_stays_a_deny_on_a_prompt_and_leaves_a_permission_to_the_user(self):
        write_hook(
            "both.py", "return deny('No.')", "PromptSubmitContext | PermissionRequestContext"
        )
        for key, wanted in (("UserPromptSubmit", "No."), ("PermissionRequest", None)):
            set_policy("both.py", key=key, modes={"both.py": "ask"})
            assert send(event=key).denial == wanted

    @pytest.mark.usefixtures("every_way")
    def test_each_hook_gets_only_its_own_options(self):
        for name in "ab":
            write_hook(f"{name}.py", f"return deny(f'{name} {{ctx.options}}')")
        say = "import json, sys\nprint(json.dumps({'outcome': 'deny', 'reason': 'c %s' % json.load(sys.stdin)['options']}))"
        write("bin/c", say)
        options = {"a.py": {"level": 2}, "bin/c": {"x": True}}
        set_policy("a.py", "b.py", f"'{Path(sys.executable).as_posix()}' ./bin/c", options=options)
        assert send().denial.splitlines() == ["a {'level': 2}", "b {}", "c {'x': True}"]

    def test_a_guard_gets_its_options(self):
        set_policy(guards=["files"])
        assert decision("rm -rf ~/scratch/old /srv/scratch/old")
        set_policy(
            guards=["files"], options={"files": {"alsoInside": ["~/scratch", "/srv/scratch"]}}
        )
        assert decision("rm -rf ~/scratch/old /srv/scratch/old") is None

    def test_the_guards_judge_a_rewritten_call(self):
        write_hook("force.py", "return modify(shell('git push --force'))")
        set_policy("force.py", guards=["git"])
        assert "git.force-push" in send("git push").denial

    def test_a_command_too_long_to_check_is_refused_once(self):
        set_policy(guards=["git", "files"], rules=[USE_UV])
        [line] = send("echo a\n" * 100_000).denial.splitlines()
        assert "Split it" in line


def steps():
    return eventually(lambda: json.loads(cli("work", "list", "--json").stdout))

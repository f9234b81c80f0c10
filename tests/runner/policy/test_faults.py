"""A slip in the policy: the commands name it, and on an event the rest still judges."""

import pytest

import hook_bridge_registry as registry
from policies import USE_UV, send, set_policy
from support import cli, declare, group, write, write_hook

pytestmark = pytest.mark.usefixtures("project")
RULE = {"id": "r", "reason": "No."}
SLIPS = [
    ({"guards": ["git", "secret"]}, "Did you mean 'secrets'?"),
    ({"guards": "git"}, "must be a list"),
    ({"guards": ["git", {}]}, "{} is no guard"),
    ({"mode": {"git": "off"}}, "Did you mean 'modes'?"),
    ({"modes": {"git.force-psuh": "off"}}, "Did you mean 'git.force-push'?"),
    ({"modes": {"force-push": "off"}}, "Did you mean 'git.force-push'?"),
    ({"modes": {"git.force-push": "of"}}, "Did you mean 'off'?"),
    ({"modes": {"git.force-push": ["off"]}}, "is no mode"),
    ({"modes": {"nothing.*": "off"}}, "'nothing.*' is no rule"),
    ({"modes": {"infra": "off"}}, "the guard 'infra' is not in `guards`"),
    ({"modes": []}, "must be an object"),
    ({"options": {"files": {"alsoinside": []}}}, "Did you mean 'alsoInside'?"),
    ({"options": {"files": {"alsoInside": "/x"}}}, "list of strings"),
    ({"options": {"file": {}}}, "Did you mean 'files'?"),
    ({"options": {"files": 1}}, "must be an object"),
    ({"rules": [USE_UV, RULE | {"run": "ls"}]}, "Did you mean 'runs'?"),
    ({"rules": [USE_UV, RULE | {"runs": "ls", "verdict": "asks"}]}, "Did you mean 'ask'?"),
    ({"rules": [USE_UV, RULE | {"runs": "ls", "writes": "x"}]}, "write a hook"),
    ({"rules": [USE_UV, RULE | {"runs": "rm -rf"}]}, "Put '-rf' in `flags`"),
    ({"rules": [USE_UV, RULE | {"runs": "rm", "flags": "force"}]}, "with its dashes"),
    ({"rules": [USE_UV, RULE | {"runs": " "}]}, "blank"),
    ({"rules": [USE_UV, RULE | {"runs": 5}]}, "a list of texts"),
    ({"rules": [USE_UV, {"id": "r", "runs": "ls"}]}, "needs this key"),
    ({"rules": [USE_UV, "ls"]}, "must be an object"),
    ({"rules": [USE_UV, USE_UV]}, "'use-uv' is already in use"),
]


@pytest.mark.parametrize(("slip", "said"), SLIPS)
def test_a_slip_is_named_and_the_rest_judges(slip, said):
    set_policy(**{"guards": ["git", "files"], "rules": [USE_UV]} | slip)
    with pytest.raises(registry.RegistryError, match=r"agnos\.json: .*line \d+") as error:
        registry.install()
    assert said in str(error.value)
    answer = send("pip install x; git push --force")
    assert "use-uv" in answer.denial
    assert "git.force-push" in answer.denial
    assert said in answer.reply["systemMessage"]


def test_the_user_is_told_when_it_is_new_and_at_each_prompt():
    set_policy(guards=["gti"])
    told = [send(event=each).reply for each in ("PreToolUse", "PreToolUse", "UserPromptSubmit")]
    assert ["systemMessage" in each for each in told] == [True, False, True]


@pytest.mark.parametrize(
    "command", [["install"], ["protect"], ["rules"], ["doctor"], ["try", "--shell", "ls"]]
)
def test_each_command_fails_on_a_slip(command):
    set_policy(guards=["gitt"])
    done = cli(*command)
    assert done.returncode == 1
    assert "Did you mean 'git'?" in done.stdout + done.stderr


def test_the_rules_of_a_hook_are_found_in_its_source_and_in_its_modules():
    write("hooks/checks.py", "from hook_bridge import deny\nLONG = deny('x', rule='lint.long')")
    write_hook("hooks/lint.py", "return ask('x', rule=\"lint.todo\")", top="import checks")
    set_policy("hooks/lint.py", modes={"lint.long": "off", "lint.todo": "off", "$comment": "x"})
    assert registry.policies()
    set_policy("hooks/lint.py", modes={"lint.tod": "off"})
    with pytest.raises(registry.RegistryError, match=r"Did you mean 'lint\.todo'"):
        registry.policies()
    write_hook("hooks/lint.py", "return ask('x', rule=f'lint.{ctx.tool.kind}')")
    assert registry.policies()  # any id may now be one of the hook's


def test_a_mode_cannot_reach_a_native_script():
    write("guard.sh", "true")
    declare({"PreToolUse": [group("./guard.sh")]}, hookBridge={"modes": {"guard.sh": "off"}})
    with pytest.raises(registry.RegistryError, match="native script"):
        registry.install()


def test_the_keys_of_other_tools_are_no_fault():
    theirs = {"modes": {"review": "strict"}, "options": {"files": "*.md"}, "extends": ["base"]}
    for rules in ({"source": "AGENTS.md"}, [{"id": "style", "reason": "Ours."}, "a.md"]):
        declare({}, rules=rules, hookBridge={"owner": "platform"}, **theirs)
        assert registry.policies()


@pytest.mark.parametrize(
    "top",
    [
        {"guards": ["git"]},
        {"rules": [USE_UV]},
        {"modes": {"git.force-push": "ask"}},
        {"options": {"files": {"alsoInside": ["~/scratch"]}}},
        {"options": {"hooks/lint.py": {"level": 2}}},
        {"extends": [{"url": "../policy", "commit": "0" * 40}]},
        {"hookbridge": {"rules": [USE_UV]}},
        {"hook-bridge": {"guards": ["git"]}},
    ],
)
def test_a_policy_outside_its_key_is_a_fault_of_which_the_user_is_told(top):
    declare({}, **top)
    assert "hookBridge" in send().reply["systemMessage"]
    with pytest.raises(registry.RegistryError, match=f"{next(iter(top))}.*hookBridge"):
        registry.policies()

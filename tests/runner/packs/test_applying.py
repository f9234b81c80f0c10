"""What a pack's contents do on an event."""

import json
from pathlib import Path

import pytest

from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders
from pack_rig import Pack, cached, rule
from policies import decision, send, set_policy
from support import cli, write, write_hook

pytestmark = pytest.mark.usefixtures("project", "warm")
FORCE = "git push --force origin main"


@pytest.fixture
def pack(tmp_path):
    return Pack(tmp_path / "policy")


@pytest.fixture
def other(tmp_path):
    return Pack(tmp_path / "other")


def test_rules_guards_and_hooks_apply(pack, every_way):
    hook = pack.hook("return deny('Hook.') if 'three' in ctx.tool.command else defer()")
    pin = pack.publish(hooks={"PreToolUse": [hook]}, guards=["git"], rules=[rule("one")])
    set_policy(extends=[pin], rules=[rule("two", "ask")])
    commands = "one", "two", "three", FORCE, "ls"
    assert [decision(each) for each in commands] == ["deny", "ask", "deny", "deny", None]


def test_a_hook_runs_in_its_pack_and_is_told_the_project(pack, project):
    write(pack.folder / "hooks/helper.py", "WORD = 'imported'")
    body = "return deny(f'{os.getcwd()} {ctx.project_dir} {helper.WORD}')"
    pin = pack.publish(hooks={"PreToolUse": [pack.hook(body, top="import helper")]})
    set_policy(extends=[pin])
    for _ in range(2):
        assert send().denial == f"{cached(pin)} {project.as_posix()} imported"


def test_state_survives_an_update(pack):
    body = "ctx.state['n'] = ctx.state.get('n', 0) + 1\nreturn deny(str(ctx.state['n']))"
    set_policy(extends=[pack.publish(hooks={"PreToolUse": [pack.hook(body)]})])
    assert send().denial == "1"
    set_policy(extends=[pack.commit()])
    assert send().denial == "2"


def test_any_key_of_the_project_beats_a_packs(pack):
    pin = pack.publish(rules=[rule("one"), rule("two")], modes={"one": "off", "two": "ask"})
    set_policy(extends=[pin])
    assert (decision("one"), decision("two")) == (None, "ask")
    set_policy(extends=[pin], modes={"o*": "deny"})
    assert (decision("one"), decision("two")) == ("deny", "ask")
    set_policy(extends=[pin], modes={"*": "observe"})
    assert (decision("one"), decision("two")) == (None, None)


def test_a_packs_modes_reach_neither_the_project_nor_a_pack_beside_it(pack, other):
    loose = pack.publish(rules=[rule("one"), rule("same")], modes={"*": "off"})
    beside = other.publish(rules=[rule("two")])
    set_policy(extends=[loose, beside], guards=["git"], rules=[rule("same")])
    assert [decision(each) for each in ("one", "two", "same", FORCE)] == [None, *["deny"] * 3]


def test_of_two_packs_with_one_guard_the_stricter_counts(pack, other):
    loose = pack.publish(guards=["git"], modes={"git": "ask"})
    set_policy(extends=[loose], guards=["git"])
    assert decision(FORCE) == "ask"
    pins = [loose, other.publish(guards=["git"])]
    for order in (pins, pins[::-1]):
        set_policy(extends=order, guards=["git"])
        assert send(FORCE).denial.count("(rule: git.force-push)") == 1


def test_options_are_merged_by_key(pack):
    hook = pack.hook("return deny(str(sorted(ctx.options.items())))")
    pin = pack.publish(hooks={"PreToolUse": [hook]}, options={"hooks/check.py": {"a": 1, "b": 1}})
    set_policy(extends=[pin], options={"hooks/check.py": {"b": 2}})
    assert send().denial == "[('a', 1), ('b', 2)]"


def test_a_packs_hook_has_a_name_apart_from_the_projects_file(pack):
    pin = pack.publish(hooks={"PreToolUse": [pack.hook("return deny('Theirs.')")]})
    write_hook("hooks/check.py", "return deny('Ours.')")
    set_policy("hooks/check.py", extends=[pin], modes={"policy:hooks/check.py": "off"})
    assert send().denial == "Ours."
    assert cli("rules").returncode == 0


def test_a_pack_that_is_reached_twice_applies_once(pack, other):
    hook = pack.hook("open(ctx.project_dir + '/ran', 'a').write('x')\nreturn defer()")
    base = pack.publish(hooks={"PreToolUse": [hook]}, rules=[rule("one")], modes={"one": "observe"})
    team = other.publish(extends=[base | {"url": "../policy"}], modes={"one": "deny"})
    set_policy(extends=[base, team])
    assert send("one").denial == "No one. (rule: one)"
    assert Path("ran").read_text() == "x"


def test_the_nearer_of_two_pins_applies_and_doctor_says_so(pack, other):
    team = other.publish(extends=[pack.publish(rules=[rule("old")])])
    set_policy(extends=[team, pack.publish(rules=[rule("new")])])
    assert (decision("old"), decision("new")) == (None, "deny")
    assert "The pack policy is pinned twice" in cli("doctor").stdout


def test_a_cycle_is_named(pack, other):
    team = other.publish(extends=[pack.publish()])
    set_policy(extends=[pack.publish(extends=[team])])
    assert "is in a cycle: policy extends other extends policy" in send().denial


def test_a_pause_reaches_a_packs_rule(pack):
    set_policy(extends=[pack.publish(rules=[rule("one")], modes={"one": "deny"})])
    assert decision("one") == "deny"
    assert cli("pause", "one").returncode == 0
    assert decision("one") is None


def test_a_mode_must_match_something_in_the_project_or_its_packs(pack):
    pin = pack.publish(guards=["git"], rules=[rule("use-uv")])
    set_policy(extends=[pin], modes={"use-uv": "ask", "git.force-push": "ask"})
    assert send(event="UserPromptSubmit").reply == {}
    set_policy(extends=[pin], modes={"use-vu": "ask"})
    assert "Did you mean 'use-uv'?" in send(event="UserPromptSubmit").reply["systemMessage"]


def test_a_slip_in_a_pack_is_told_and_the_rest_judges(pack):
    set_policy(extends=[pack.publish(guards=["gti"], rules=[rule("one")])])
    answer = send("one")
    assert answer.denial
    assert "in the pack" in answer.reply["systemMessage"]
    assert "'gti' is no guard" in answer.reply["systemMessage"]


@pytest.mark.parametrize(
    "extends",
    [
        "../policy",
        None,
        {"url": "../policy", "commit": "a" * 40},
        ["../policy@main"],
        [{"url": "../policy", "rev": "main"}],
        [{"url": "../policy", "commit": "abc1234"}],
        [{"url": 3, "commit": "a" * 40}],
        [{"url": "ext::true", "commit": "a" * 40}],
        [{"url": "../policy", "rev": "--all", "commit": "a" * 40}],
    ],
    ids=json.dumps,
)
def test_a_malformed_item_denies_calls_and_not_prompts(extends):
    set_policy(extends=extends)
    assert "item 1 of `extends`" in send().denial
    prompt = send(event="UserPromptSubmit")
    assert prompt.denial is None
    assert "item 1 of `extends`" in prompt.reply["systemMessage"]


def test_a_packs_gates_and_filters_count_where_there_is_no_runner(pack, other, project):
    def has_hooks(pin):
        values, events = (
            {"hookBridge": {"extends": [pin]}},
            ("tool.before", "prompt.submit", "tool.after"),
        )
        return [registry.has_hooks(values, str(project), each, "codex") for each in events]

    after = pack.hook("return replace_output('Filtered.')", "ToolAfterContext")
    after["hooks"][0]["filter"] = True
    prompt = pack.hook("return defer()", "PromptSubmitContext", "hooks/prompt.py")
    plain = other.publish(rules=[rule("one")])
    nested = other.publish(
        extends=[pack.publish(hooks={"PostToolUse": [after], "UserPromptSubmit": [prompt]})]
    )
    assert has_hooks(plain) == [True, False, True], "nothing tells yet that it has no filter"
    for pin, expected in ((plain, [True, False, False]), (nested, [True, True, True])):
        set_policy(extends=[pin])
        send()
        assert has_hooks(pin) == expected
        [gates] = Path(folders.state()).glob("registries/*/gates")
        assert ("codex:PostToolUse" in gates.read_text().split()) is expected[2]
    output = {"tool_response": {"stdout": "RAW", "stderr": "", "interrupted": False}}
    assert "Filtered." in str(send(event="PostToolUse", **output).reply)
    write(cached(nested) / "added", "")
    assert "withheld" in str(send(event="PostToolUse", **output).specific)


def test_a_pack_still_judges_while_the_registry_has_a_conflict(pack):
    set_policy(extends=[pack.publish(rules=[rule("one")])])
    send()
    write("agnos.json", "<<<<<<< ours")
    assert (decision("one"), decision("ls")) == ("deny", None)

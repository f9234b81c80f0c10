"""Which matchers `doctor` and `hooks add` object to, and which they must leave in peace."""

import pytest

import hook_bridge_registry as registry
from hook_bridge_runner.harnesses import ADAPTERS
from runner.harnesses.recorded.expect import facts
from support import cli, declare, group, titles, write_hook

pytestmark = pytest.mark.usefixtures("warm")

REAL_TOOLS = """TodoWrite Skill MultiEdit BashOutput KillShell NotebookRead LSP ExitPlanMode
    AskUserQuestion TaskCreate TaskGet TaskList TaskStop ToolSearch SlashCommand PowerShell Monitor
    todo_write write_todos update_plan read_bash write_bash skill mcp__github__create_issue"""


def objections(matcher, protocol="bridge", active=tuple(ADAPTERS), **fields):
    declare({"PreToolUse": [group("true", matcher, protocol=protocol, **fields)]}, active)
    return [f"{each.message} {each.fix}" for each in registry.doctor() if each.code == "matcher"]


def misses_on_the_others(shell_tool):
    others = [harness for harness, name in facts("shell_tool").items() if name != shell_tool]
    return f"misses it on {titles(others)}."


@pytest.mark.parametrize(
    ("matcher", "says"),
    [
        ("Bassh", "Write Bash, and not 'Bassh'"),
        ("Edit|Wirte", "Write Write, and not 'Wirte'"),
        ("^(Bas|Edit)$", "Write Bash, and not 'Bas'"),
        ("^Bassh$", "Write Bash"),
        ("Raed|mcp__.*", "Write Read"),
        ("run_shell_command", misses_on_the_others("run_shell_command")),
        ("^run_shell_command$", "Write Bash,"),
        ("bash", misses_on_the_others("bash")),
        ("Bash|apply_patch", "Write Edit|Write,"),
    ],
)
def test_a_matcher_that_misses(project, matcher, says):
    (objection,) = objections(matcher)
    assert says in objection


@pytest.mark.parametrize(
    ("matcher", "options"),
    [
        ("|".join(REAL_TOOLS.split()), {}),
        ("Bash|run_shell_command|bash", {}),
        ("^(apply_patch|Edit|Write)$", {}),
        ("Notebook|mcp__.*|Rea", {}),
        ("(Notebook|Multi)?Edit", {}),
        ("mcp__(git|grepp)__.*", {}),
        ("run_shell_command", {"agents": ["gemini-cli", "qwen-code"]}),
        ("bash", {"active": ["opencode"]}),
        ("bash", {"protocol": "copilot-cli"}),
        ("shell|write_file", {"protocol": "gemini-cli"}),
        ("WriteFile", {"protocol": "qwen-code"}),
    ],
)
def test_a_sound_matcher(project, matcher, options):
    assert objections(matcher, **options) == []


@pytest.mark.parametrize(
    ("matcher", "warns"), [("Bassh", True), ("run_shell_command", True), ("TodoWrite", False)]
)
def test_hooks_add_warns_and_still_declares(project, matcher, warns):
    declare({}, ["claude-code", "gemini-cli"])
    done = cli("hooks", "add", write_hook("guard.py", "return defer()"), "--matcher", matcher)
    assert (done.returncode, "Write Bash" in done.stderr) == (0, warns)
    assert [each.matcher for each in registry.list_hooks()] == [matcher]


def test_hooks_add_asks_for_an_install_only_when_one_is_needed(project):
    declare({})
    arguments = ["hooks", "add", "--command", "true", "--event", "Stop"]
    assert "Run `hook-bridge install`" in cli(*arguments).stdout
    registry.install()
    assert "No install is needed." in cli(*arguments).stdout

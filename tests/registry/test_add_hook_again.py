"""Declaring a hook again changes what was asked for, even back to a default."""

from pathlib import Path

import pytest

import hook_bridge_registry as registry
from support import cli, declare, group, read_json, write, write_hook

pytestmark = pytest.mark.usefixtures("project")
ADD = ("hooks", "add", "--command", "true", "--event", "PreToolUse")


def declared():
    return [(each.command, each.matcher, each.protocol) for each in registry.list_hooks()]


@pytest.mark.parametrize(
    "fields",
    [{"protocol": "bridge"}, {"protocol": "cursor", "nativeEvent": "beforeShellExecution"}],
)
def test_the_default_protocol_replaces_another(fields):
    declare({"PreToolUse": [group("true", "Bash", **fields)]})
    assert cli(*ADD, "--protocol", "claude-code").returncode == 0
    assert read_json("agnos.json")["hooks"] == {"PreToolUse": [group("true", "Bash")]}


def test_a_python_file_can_change_its_protocol_both_ways():
    declare({})
    registry.add_hook(write_hook("guard.py", "return defer()"))
    registry.add_hook("guard.py", events=["PreToolUse"], protocol="claude-code")
    assert declared() == [("./guard.py", None, "claude-code")]
    registry.add_hook("guard.py", protocol="bridge")
    assert declared() == [("guard.py", None, "bridge")]


@pytest.mark.parametrize(
    "hooks",
    [
        {"PreToolUse": [group("true", "Bash")]},
        {
            "PreToolUse": [
                {"matcher": "Bash", "hooks": group("true")["hooks"] + group("x")["hooks"]}
            ]
        },
        [{"event": "PreToolUse", "matcher": "Bash", "type": "command", "command": "true"}],
        {},
    ],
    ids=["alone", "in a shared group", "flat", "new"],
)
def test_an_empty_matcher_means_every_tool(hooks):
    declare(hooks)
    others = [each for each in declared() if each[0] != "true"]
    assert cli(*ADD, "--matcher", "").returncode == 0
    assert declared() == [*others, ("true", None, "claude-code")]
    assert Path("agnos.json").read_text().count("matcher") == len(others)


def test_what_is_not_asked_for_stays():
    declare({"PreToolUse": [group("./x.sh", "Bash", protocol="gemini-cli")]})
    registry.add_hook(write("x.sh", ""), events=["PreToolUse"], timeout=5)
    expected = group("./x.sh", "Bash", protocol="gemini-cli", timeout=5)
    assert read_json("agnos.json")["hooks"]["PreToolUse"] == [expected]

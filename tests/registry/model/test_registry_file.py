import json
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry import RegistryError
from hook_bridge_registry.model.hook_files import protocol_of
from support import bridge, cli, declare, group, read_json, write, write_hook

pytestmark = pytest.mark.usefixtures("project")


@pytest.mark.parametrize(
    ("hooks", "says"),
    [
        (
            {"Stop": [{"hooks": [{"command": "x"}]}]},
            r"line 10 \(hooks.Stop\[0\].hooks\[0\].type\): field required",
        ),
        ({"Stop": [group("x", timeout="5")]}, "timeout.: it must be a valid number"),
        ({"Stop": [group("x", timeout=0)]}, "timeout.: it must be greater than 0"),
        ({"Stop": [group("x", protocol="brige")]}, "`protocol` is 'brige'"),
        ({"Stop": [bridge("x.py", onError="allow")]}, "onError"),
        ({"Stop": [bridge(" ")]}, "needs"),
        ({"Stop": [bridge("x.py", "(")]}, "no regular expression"),
        ({"Stop": [group("x\0")]}, "NUL"),
        ({"Stop": [group("\udc80")]}, "lone surrogate"),
        (
            {"Stop": [{"type": "command", "command": "x"}]},
            r"hooks.Stop\[0\].hooks\): field required",
        ),
        ({"Stop": ["x"]}, "it must be an object"),
        ([{"type": "command"}], r"hooks\[0\].event"),
        ("x", "it must be an object"),
    ],
)
def test_a_fault_is_named_with_its_place(hooks, says):
    declare(hooks)
    with pytest.raises(RegistryError, match=f"agnos.json: .*{says}"):
        registry.list_hooks()


def test_an_event_that_stands_twice_is_refused():
    write("agnos.json", '{"hooks": {"Stop": [],\n"Stop": []}}')
    with pytest.raises(RegistryError, match="line 2, column 1: the key 'Stop' stands twice"):
        registry.list_hooks()


def test_an_edit_leaves_the_rest_of_the_file_as_it_is():
    hooks = {"$comment": "hi", "Odd": [{"x": 1, "hooks": [{"type": "new", "y": 2}]}]}
    text = json.dumps({"mcp": {"a": 1.50}, "hooks": hooks, "agents": []}, indent="\t")
    text = "\ufeff// ours\n" + text.replace("1.5", "1.50")
    Path("agnos.json").write_bytes(before := text.replace("\n", "\r\n").encode())
    registry.add_hook(command="x", events=["stop"])
    assert [each.event for each in registry.list_hooks()] == ["Odd", "Stop"]
    registry.remove_hooks("stop")
    assert Path("agnos.json").read_bytes() == before


def test_a_file_is_declared_on_the_events_of_its_code_and_can_be_declared_again(project):
    declare({})
    write_hook("hooks/my guard.py", "return defer()", "ToolBeforeContext | StopContext")
    registry.add_hook("my guard.py", "hooks", matcher="Bash")
    registry.add_hook("hooks/my guard.py", matcher="Edit", timeout=5.0)
    assert read_json("agnos.json")["hooks"] == {
        "PreToolUse": [bridge("hooks/my guard.py", "Edit", timeout=5)],
        "Stop": [bridge("hooks/my guard.py", timeout=5)],
    }
    assert len(registry.remove_hooks("my guard.py", "hooks")) == 2
    assert read_json("agnos.json")["hooks"] == {}


def test_another_file_is_a_native_script_whose_name_stays_text():
    declare({})
    (hook,) = registry.add_hook(write("a $(b).sh", ""), events=["Stop"])
    assert (hook.command, hook.protocol) == ("./'a $(b).sh'", "claude-code")
    assert len(registry.remove_hooks("a $(b).sh")) == 1


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"file": "nothing.py"}, "There is no file"),
        ({"file": "broken.py"}, "does not load: SyntaxError"),
        ({"file": "../outside.py"}, "a teammate would not have it"),
        ({"file": "guard.py", "events": ["Stop"]}, "has no hook for Stop"),
        ({"file": "guard.py", "matcher": "("}, "no regular expression"),
        ({"file": "guard.py", "agents": ["vim"]}, "is no harness"),
        ({"command": "x"}, "which event"),
        ({"command": "x", "events": ["Halt"]}, "No harness has an event 'Halt'"),
    ],
)
def test_what_cannot_be_added(arguments, says):
    declare({})
    write("broken.py", "(")
    write_hook("guard.py", "return defer()")
    write_hook("../outside.py", "return defer()")
    with pytest.raises(RegistryError, match=says):
        registry.add_hook(**arguments)
    assert read_json("agnos.json")["hooks"] == {}


def test_bare_init_detects_the_harnesses_of_the_project_or_else_of_the_machine(
    project, home, monkeypatch
):
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(RegistryError, match="No harness was found"):
        registry.init()
    (home / ".codex").mkdir()
    assert registry.init().agents == ["codex"]
    Path("agnos.json").unlink()
    write("CLAUDE.md", "")
    (project / "sub").mkdir()
    assert registry.init("sub")[:2] == (project / "agnos.json", ["claude-code"])
    assert registry.init(agents=["codex"]).agents == ["claude-code", "codex"]


@pytest.mark.parametrize("gap", ["\u00a0", " /* ours */ ", "\r\n"])
def test_a_javascript_hook_is_a_bridge_hook_however_its_import_is_spaced(tmp_path, gap):
    path = tmp_path / "guard.mjs"
    path.write_bytes(f'import {{ hook }} from{gap}"hook-bridge-sdk";'.encode())
    assert protocol_of(path) == "bridge"


def test_a_hook_is_loaded_in_its_registrys_root_wherever_the_command_runs(project):
    write("agnos.json", '{"agents": ["claude-code"]}'), write("blocked.txt", "No.")
    write_hook("hooks/guard.py", "return deny(WHY)", top="WHY = open('blocked.txt').read()")
    for arguments in (["hooks", "add", "guard.py"], ["try", "guard.py", "--shell", "ls"]):
        assert cli(*arguments, cwd="hooks").returncode == 0
    assert "hook-broken" not in cli("doctor", "--json", cwd="hooks").stdout

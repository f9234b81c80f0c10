"""Render, import and uninstall on the harnesses whose files are unlike Claude Code's."""

import json
import re
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS
from runner.harnesses.recorded.expect import stated
from support import (
    bridge,
    declare,
    group,
    handlers,
    init_without_recording,
    read_json,
    scripts,
    tree,
    without_bridge_entries,
    write,
    write_hook,
)

pytestmark = pytest.mark.usefixtures("project")
COPILOT, CURSOR = ".github/hooks/hook-bridge.json", ".cursor/hooks.json"
GEMINI, QWEN = ".gemini/settings.json", ".qwen/settings.json"
PLUGIN = ".opencode/plugins/hook-bridge.js"
FIVE = ["copilot-cli", "cursor", "gemini-cli", "opencode", "qwen-code"]
# By harness: a user's file with one hook, whose timeout is five seconds.
THEIRS = stated("users_file")


def without_registry():
    return {name: value for name, value in tree(".").items() if name != "agnos.json"}


def plugin_entries():
    return json.loads(re.search(r"(?s)const ENTRIES = (.*?\]);\n", Path(PLUGIN).read_text())[1])


def test_each_gets_its_own_shape_names_and_units():
    declare({"PreToolUse": [bridge("a.py", "Bash")], "PostToolUse": [bridge("a.py")]}, FIVE)
    registry.install()
    copilot, cursor = read_json(COPILOT), read_json(CURSOR)
    events = ["preToolUse", "postToolUse", "postToolUseFailure"]
    assert (copilot["version"], list(copilot["hooks"])) == (1, [*events, "userPromptSubmitted"])
    assert (cursor["version"], list(cursor["hooks"])) == (1, [*events, "beforeSubmitPrompt"])
    assert set(copilot["hooks"]["preToolUse"][0]) == {"type", "bash", "powershell", "timeoutSec"}
    assert set(cursor["hooks"]["preToolUse"][0]) == {"type", "command", "timeout"}
    assert list(read_json(GEMINI)["hooks"]) == ["BeforeTool", "AfterTool", "BeforeAgent"]
    assert handlers(GEMINI, "BeforeTool")[0]["name"] == handlers(QWEN)[0]["name"] == "hook-bridge"
    assert handlers(GEMINI, "BeforeTool")[0]["timeout"] == 600_000
    assert (read_json(QWEN)["$version"], handlers(QWEN)[0]["timeout"]) == (4, 60)
    failures = {each["event"]: each["failure"] for each in plugin_entries()}
    assert list(failures) == [
        "tool.execute.before",
        "tool.execute.after",
        "message.part.updated",
        "chat.message",
    ]
    assert ["throw" in each for each in failures.values()] == [True, False, False, True]


@pytest.mark.parametrize("harness", ADAPTERS)
def test_a_second_install_changes_nothing_and_uninstall_leaves_nothing(harness):
    before = tree(".")
    declare({"PreToolUse": [bridge("a.py"), group("./b.sh", "Edit|Write")]}, [harness])
    registry.install()
    installed = tree(".")
    assert registry.install().is_up_to_date
    assert registry.import_hooks().hooks == []
    assert tree(".") == installed
    registry.uninstall()
    assert without_registry() == before


def test_no_two_of_our_entries_share_a_name(home):
    """Qwen Code would run only one of them."""
    long = "true " + "x" * 50
    hooks = [group(f"{long}1"), group(f"{long}2"), group(f"{long}2", timeout=5)]
    declare({"PreToolUse": hooks}, ["qwen-code"])
    registry.install(), registry.init(agents=["qwen-code"], user=True), registry.install(user=True)
    names = [each["name"] for path in (QWEN, home / QWEN) for each in handlers(path)]
    assert len(set(names)) == len(names) == 5


@pytest.mark.parametrize("harness", THEIRS)
def test_an_imported_hook_stays_on_its_harness_and_every_byte_is_kept(harness):
    name, text = THEIRS[harness]
    write(name, ""), Path(name).write_bytes(text.encode())
    before = tree(".")
    init_without_recording(agents=["claude-code", harness])
    (hook,) = [each.handler for each in registry.list_hooks()]
    beside = f"{Path(name).parent.as_posix()}/" * bool(CONFIGS[harness].beside_file)
    assert (hook["command"], hook["timeout"]) == (f"./{beside}mine.sh", 5)
    assert (hook["protocol"], hook["agents"]) == (harness, [harness])
    registry.install()
    if re.search(r'"hooks":\s*{', text):  # the only layout that this helper knows
        assert without_bridge_entries(name) == text.encode()
    assert scripts(".claude/settings.json") == []

    settings = read_json("agnos.json")
    settings["hooks"]["PreToolUse"] += [bridge("a.py")]
    del settings["hooks"]["PreToolUse"][0]["hooks"][0]["agents"]
    write(
        "agnos.json",
        json.dumps(settings | {"hooks": settings["hooks"] | {"Stop": [bridge("a.py")]}}),
    )
    registry.install()
    assert any(f"--script={harness}:" in h["command"] for h in handlers(".claude/settings.json"))
    now = Path(name).read_text()
    assert now.count("./mine.sh") == 1
    assert all(comment in now for comment in re.findall(r"// \w+|/\* \w+", text))
    registry.uninstall()
    assert without_registry() == before


@pytest.mark.parametrize(
    ("harness", "event"), [("cursor", "beforeShellExecution"), ("copilot-cli", "PreToolUse")]
)
def test_an_unusual_event_is_noted_and_rendered_back(harness, event):
    name, text = THEIRS[harness]
    write(name, text)
    init_without_recording(agents=[harness])
    assert read_json("agnos.json")["hooks"]["PreToolUse"][0]["hooks"][0]["nativeEvent"] == event
    Path(name).unlink()
    registry.install()
    assert list(
        json.loads(without_bridge_entries(CURSOR if harness == "cursor" else COPILOT))["hooks"]
    ) == [event]


@pytest.mark.parametrize(
    ("harness", "name", "text"),
    [
        ("gemini-cli", GEMINI, '\ufeff{"hooks": {}}'),
        ("gemini-cli", GEMINI, '{"hooks": {},}'),
        ("qwen-code", QWEN, '{"hooks": {},}'),
        ("copilot-cli", COPILOT, '\ufeff{"version": 1}'),
        ("cursor", CURSOR, '{"hooks": {}}'),
        ("cursor", CURSOR, json.dumps({"version": 1, "hooks": {"stop": [group("x")]}})),
        ("opencode", PLUGIN, "export const Mine = () => ({});"),
    ],
)
def test_a_file_that_could_not_hold_our_entries_stops_the_install(harness, name, text):
    write(name, text)
    declare({"PreToolUse": [bridge("a.py")]}, ["claude-code", harness])
    before = tree(".")
    with pytest.raises(registry.RegistryError, match=re.escape(str(Path(name)))):
        registry.install()
    assert tree(".") == before


def test_another_file_that_copilot_skips_is_reported_and_not_imported():
    name, text = THEIRS["copilot-cli"]
    write(name, f"\ufeff{text}")
    declare({"PreToolUse": [bridge("a.py")]}, ["copilot-cli"])
    plan = registry.install()
    assert plan.imported == []
    assert any(str(Path(name)) in each and "BOM" in each for each in plan.warnings)
    assert Path(name).read_text("utf-8") == f"\ufeff{text}"
    assert json.loads(without_bridge_entries(COPILOT))["hooks"] == {}


def test_install_warns_of_just_the_verdicts_that_a_hook_uses_and_a_harness_lacks():
    write_hook("a.py", "return ask('why') if ctx.cwd else modify(shell('ls'))")
    write_hook("b.py", "return allow() if ctx.cwd else deny('why')")
    hooks = {"PreToolUse": [bridge("a.py"), bridge("b.py")], "PostCompact": [bridge("b.py")]}
    declare(hooks, ["claude-code", *FIVE])
    warnings = registry.install().warnings
    degraded = re.findall(
        r"(?m)^([\w ]+): `(\w+)` in .*(\w\.py).* becomes (\w+):", "\n".join(warnings)
    )
    assert sorted(degraded) == [
        ("Copilot CLI", "allow", "b.py", "defer"),
        ("Cursor", "allow", "b.py", "defer"),
        ("Gemini CLI", "allow", "b.py", "defer"),
        ("OpenCode", "allow", "b.py", "defer"),
        ("Qwen Code", "allow", "b.py", "defer"),
    ]
    dropped = [each.partition(":")[0] for each in warnings if "has no such event" in each]
    assert dropped == ["Copilot CLI", "Cursor", "Gemini CLI"]

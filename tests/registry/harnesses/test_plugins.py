"""A plugin is the shared core and one harness's part, in one file."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.harnesses.formats import plugin_file
from support import declare, group, need_node, write

PARTS = Path(plugin_file.__file__).with_name("plugins")
EARLIER = Path(__file__).with_name("earlier_opencode_plugin.js").read_text()
OPENCODE = Path(CONFIGS["opencode"].file)


def entries_in(text):
    listed = json.loads(text.partition("const ENTRIES = ")[2].partition("\n];\n")[0] + "]")
    return json.dumps([(each["event"], each["matcher"], each["handler"]) for each in listed])


def test_each_part_that_a_config_names_exists_and_no_other():
    named = {each.plugin for each in CONFIGS.values() if each.plugin}
    assert {path.stem for path in PARTS.iterdir()} == {"core", *named}


def test_an_earlier_releases_plugin_is_ours_and_keeps_its_entries(project, monkeypatch):
    declare({"PreToolUse": [group("true")]}, ["opencode"])
    with monkeypatch.context() as earlier:  # that release's receipt has no command for Windows
        posix_only = CONFIGS["opencode"].model_copy(update={"windows": None})
        earlier.setitem(CONFIGS, "opencode", posix_only)
        registry.install()
    current = OPENCODE.read_text()
    write(OPENCODE, EARLIER)
    assert registry.install().conflicts == []
    assert 'commandWindows": ' in OPENCODE.read_text()
    assert registry.install(dry_run=True).is_up_to_date
    assert "--script=claude-code:PreToolUse" in entries_in(current)
    assert entries_in(current) == entries_in(EARLIER)
    registry.uninstall()
    assert not OPENCODE.exists()


def test_a_config_chooses_the_part(project, tmp_path, monkeypatch):
    shutil.copytree(PARTS, tmp_path / "plugins")
    write(tmp_path / "plugins/other.js", "export default replies;\n")
    monkeypatch.setattr(plugin_file, "resources", lambda _: tmp_path)
    monkeypatch.setitem(
        CONFIGS, "opencode", CONFIGS["opencode"].model_copy(update={"plugin": "other"})
    )
    declare({}, ["opencode"])
    registry.install()
    text = OPENCODE.read_text()
    assert text.endswith("}\n\nexport default replies;\n")
    assert "OpenCode" not in text
    assert registry.install(dry_run=True).is_up_to_date


@pytest.mark.parametrize(
    ("command", "timeout", "reply"),
    [
        ("cat", 30, {"n": 1}),
        ("true", 30, {}),
        ("exit 1", 30, "failed"),
        ("echo text", 30, "failed"),
        ("sleep 30", 0.1, "failed"),
    ],
)
def test_the_core_alone_gives_a_reply_or_the_entrys_failure(command, timeout, reply):
    need_node()
    entry = {"event": "e", "handler": {"command": command, "timeout": timeout}, "failure": "failed"}
    program = f"""{(PARTS / "core.js").read_text()}
    ENTRIES.push(...{json.dumps([entry, entry | {"event": "other"}])});
    for await (const each of replies("e", {{ n: 1 }}, ".")) console.log(JSON.stringify(each));
    """
    printed = subprocess.check_output(["node", "--input-type=module", "-e", program], timeout=20)
    assert json.loads(printed) == reply

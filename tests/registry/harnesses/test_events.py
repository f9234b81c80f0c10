"""An event of the Contract reaches each harness that has it, even if Claude Code has not."""

import json

import pytest

import hook_bridge_registry as registry
from hook_bridge_runner.harnesses import ADAPTERS
from support import bridge, declare, group, handlers, scripts, write, write_hook

CODEX = ".codex/hooks.json"


@pytest.fixture(autouse=True)
def claude_code_lacks_two_events(project, monkeypatch):
    events = ADAPTERS["claude-code"].events
    kept = {
        name: e for name, e in events.items() if name not in ("PostCompact", "PermissionRequest")
    }
    monkeypatch.setitem(vars(ADAPTERS["claude-code"]), "events", kept)  # the adapter is frozen


def test_a_bridge_hook_is_installed():
    declare({"PostCompact": [bridge("note.py")]})
    assert registry.install().warnings == [
        "Claude Code: `note.py` on PostCompact is dropped: Claude Code has no such event."
    ]
    (handler,) = handlers(CODEX, "PostCompact")
    assert handler["command"].endswith("--harness codex --event PostCompact")


def test_a_native_script_is_imported_and_shared():
    write(CODEX, json.dumps({"hooks": {"PostCompact": [group("true")]}}))
    (hook,) = registry.init(agents=["codex", "qwen-code"]).hooks
    assert (hook.event, hook.protocol) == ("PostCompact", "codex")
    registry.install()
    (wrapped,) = scripts(".qwen/settings.json", "PostCompact")
    assert "--script=codex:PostCompact" in wrapped["command"]


def test_a_matcher_goes_to_the_event_that_has_a_tool():
    declare({})
    write_hook("guard.py", "return defer()", "PermissionRequestContext | StopContext")
    added = registry.add_hook("guard.py", matcher="Bash")
    assert {each.event: each.matcher for each in added} == {
        "PermissionRequest": "Bash",
        "Stop": None,
    }

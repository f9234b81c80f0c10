"""A file tool's `~` is the home folder on some harnesses, and a plain name on others."""

import os

import pytest

import hook_bridge as sdk
from hook_bridge import wire
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from support import payload

pytestmark = pytest.mark.skipif(os.name == "nt", reason="test_windows_paths.py has those")


def judged(harness, tool, project):
    """The paths that hooks are shown for a call."""
    adapter = ADAPTERS[harness]
    message = wire.dump(sdk.tool_before(tool, cwd=str(project))) | {"tool": wire.dump(tool)}
    event = adapter.event_for(message)
    firing = Firing.read(adapter, event, adapter.encode(event, message), str(project))
    return [path for ctx in firing.contexts for path in ctx.tool.paths]


@pytest.mark.parametrize("harness", ["kimi-code", "pi", "droid", "claude-code"])
def test_a_write(project, home, harness):
    def written(path):
        return judged(harness, sdk.file_write(path, "x"), project)

    assert written("~/.bashrc") == [f"{home}/.bashrc"]
    assert written("~$report.docx") == [f"{project}/~$report.docx"]
    assert written("~/../agnos.json") == [f"{home.parent}/agnos.json", f"{project}/agnos.json"]
    (project / "~").symlink_to(".")
    assert written("~/agnos.json") == [f"{home}/agnos.json", f"{project}/~/agnos.json"]


def test_in_a_patch_it_is_a_name(project):
    codex, patch = ADAPTERS["codex"], "*** Begin Patch\n*** Add File: ~/a\n+x\n*** End Patch"
    sent = payload(command=patch, tool_name="apply_patch", cwd=str(project))
    (ctx,) = Firing.read(codex, codex.events["PreToolUse"], sent, str(project)).contexts
    assert ctx.tool.paths == [f"{project}/~/a"]


def test_the_other_tools(project, home):
    assert judged("kimi-code", sdk.file_read("~/a"), project) == [f"{home}/a"]
    assert judged("pi", sdk.search("x", path="~"), project) == [str(home)]
    assert f"{project}/a" in judged("kimi-code", sdk.file_read("~/b/../../a"), project)
    assert f"{project}/a" in judged("kimi-code", sdk.mcp("s", "put", {"path": "~/../a"}), project)

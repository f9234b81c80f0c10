"""Nothing that an agent chooses makes a call on Linux or macOS pass for one on Windows."""

import os

import pytest

import hook_bridge as hb
from guards.guard_cases import PROJECT, stopped_by
from hook_bridge import wire
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.shells import with_dialects

pytestmark = pytest.mark.skipif(os.name == "nt", reason="is about other systems")


@pytest.mark.parametrize("folder", ["c:", "C:\\", "/c:", "/c:/a", "../../../c:", r"\\a\b", "//a/b"])
def test_the_calls_own_folder_changes_neither_the_dialect_nor_the_rules_for_paths(folder):
    tool = {"kind": "shell", "command": "echo `git push --force origin main`", "cwd": folder}
    tool = with_dialects({"cwd": PROJECT, "tool": tool}, ("powershell",))["tool"]
    assert stopped_by(hb.ShellTool(**tool), "git")
    made = hb.tool_before(hb.shell("rm /etc/a.", cwd=folder), cwd=PROJECT)
    for ctx in (made, hb.decode_context(wire.encode_context(made))):
        assert ctx.tool.deletes == ["/etc/a."]


@pytest.mark.parametrize("folder", ["C:\\", "/c:", "//a/b"])
def test_nor_does_a_cwd_that_the_harness_takes_from_the_call(folder):
    adapter = ADAPTERS["cursor"]
    call = {"tool_name": "Shell", "tool_input": {"command": "rm /etc/a."}, "session_id": "s"}
    payload = call | {"cwd": folder, "workspace_roots": [PROJECT]}
    context = adapter.decode(adapter.installed("tool.before")[0], payload)
    tool = hb.tool_before(hb.ShellTool(**context["tool"]), cwd=context["cwd"]).tool
    assert (tool.dialect, tool.deletes) == ("posix", ["/etc/a."])


def test_two_slashes_before_a_folder_of_this_machine_make_no_share():
    context = {"cwd": "//usr/q", "tool": {"kind": "shell", "command": "rm -rf build"}}
    assert with_dialects(context, ("powershell",)) == context
    assert stopped_by("rm -rf build", cwd="//usr/q") == []


def test_a_share_stays_one_after_it_is_spelled():
    made = hb.tool_before(hb.shell(r"del a\b", dialect="cmd"), cwd=r"\\server\share\p")
    assert hb.decode_context(wire.encode_context(made)).tool.deletes == ["//server/share/p/a/b"]

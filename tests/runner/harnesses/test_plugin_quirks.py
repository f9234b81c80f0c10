"""The quirks of the harnesses that take a plugin, where no recording shows them."""

import pytest

from hook_bridge import BoundaryError
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from support import recording, write


def context(harness, name, cwd="/p", **fields):
    adapter = ADAPTERS[harness]
    payload = recording(harness, name) | {"cwd": str(cwd), **fields}
    return Firing.read(adapter, adapter.events[adapter.event_name(payload)], payload, str(cwd)).ctx


def update(lines):
    return {"input": f"*** Begin Patch\n*** Update File: f\n{lines}\n*** End Patch"}


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("editor", {"path": "f", "new_text": "z\n", "insert_line": 1}),
        ("editor", {"path": "f", "new_text": "z\n", "insert_line": 1, "old_text": "a"}),
        ("apply_patch", update("@@\n+z")),
        ("apply_patch", update("@@ a\n+z")),
    ],
)
def test_clines_insertion_shows_its_text_and_claims_no_place(project, tool, arguments):
    write("f", "a\nb\n")
    ctx = context("cline", "beforeTool.editor-insert", project, toolName=tool, input=arguments)
    (change,) = ctx.tool.changes
    assert [(each.old, each.new) for each in change.edits] == [("", "z")]
    with pytest.raises(BoundaryError, match="not known"):
        change.new_text()


@pytest.mark.parametrize(
    ("output", "code"),
    [
        ({"result": "", "success": True}, 0),
        (
            {"result": "[Command is still running. Output will continue in x]", "success": True},
            None,
        ),
        ({"result": "", "error": "Command failed: timed out", "success": False}, None),
        ({"result": "Command exited with code 0", "error": "Command exited with code 7"}, 7),
    ],
)
def test_clines_exit_code_is_given_only_where_it_is_certain(output, code):
    assert context("cline", "afterTool.run_commands", output=output).exit_code == code


@pytest.mark.parametrize(
    "path",
    [
        "file:///p/%2Eenv",
        "file://localhost/p/.env?x#y",
        "file:///p/a/../.e\tnv",
        "file:///p\\.env ",
    ],
)
def test_pi_reads_the_file_that_a_url_names(path):
    assert context("pi", "tool_call.read", input={"path": path}).tool.path == "/p/.env"

import json
import subprocess
import sys

import pytest

from hook_bridge import shell
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.true_caller import has_own_entry
from support import payload, write


@pytest.mark.parametrize(
    "header",
    [
        "*** Add File:.env",
        "*** Add File: .e\tnv",
        "  *** Delete File: .env  ",
        "*** Update File: .env\n@@\n *** Add File: context",
        "*** Update File: a\n*** Move to:.env",
    ],
)
def test_a_patch_names_the_same_files_as_a_tool_call_and_in_the_shell(header):
    patch, codex = f"*** Begin Patch\n{header}\n*** End Patch\n", ADAPTERS["codex"]
    native = payload(command=patch, tool_name="apply_patch")
    paths = Firing.read(codex, codex.events["PreToolUse"], native, "/p").ctx.tool.paths
    assert "/p/.env" in paths
    for command in (f"apply_patch <<'EOF'\n{patch}EOF", f"apply_patch '{patch}'"):
        assert shell(command, cwd="/p").paths == paths


def test_the_adapters_load_without_the_sdk_or_the_rest_of_the_runner():
    code = "import sys, hook_bridge_runner.harnesses.true_caller; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"hook_bridge", "pydantic"} & set(loaded)
    folders = {each.split(".")[1] for each in loaded if each.startswith("hook_bridge_runner.")}
    assert folders == {"_generated", "errors", "harnesses"}


@pytest.mark.parametrize(("harness", "is_read"), [("copilot-cli", True), ("cursor", False)])
def test_a_script_in_a_neighbouring_file_counts_only_if_the_guest_reads_it(
    project, harness, is_read
):
    adapter = ADAPTERS[harness]
    settings = {"version": 1, "hooks": {"preToolUse": [{"command": "./check.sh"}]}}
    write((project / adapter.guest.file).with_name("backup.json"), json.dumps(settings))
    event, script = adapter.events["preToolUse"], f"{harness}:preToolUse"
    assert has_own_entry(adapter, event, str(project), False, script, ["./check.sh"]) is is_read

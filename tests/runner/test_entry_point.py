"""The runner starts light, and answers although its install is broken."""

import os
import sys

import pytest

from support import call, payload, write, write_hook


@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [
        ("sys.modules['pydantic'] = None", "pydantic"),
        (
            "import hook_bridge_runner._generated.version as v; v.CONTRACT_VERSION = '2.0.0'",
            "hook-bridge-runner speaks Contract 2.0.0, but hook-bridge-sdk speaks 1.",
        ),
    ],
)
def test_a_broken_install_denies(project, monkeypatch, sabotage, cause):
    start = write(
        "start.py", f"import sys\n{sabotage}\nfrom hook_bridge_runner.main import main\nmain()"
    )
    command = [sys.executable, start, "--harness", "codex", write_hook("h.py", "return allow()")]
    assert cause in call(command, payload()).denial
    if os.name != "nt":  # where a waiting runner does not start through this script
        monkeypatch.delenv("HOOK_BRIDGE_WARM")
        for _ in range(3):  # its server cannot start either
            assert cause in call(command, payload()).denial


def test_the_entry_point_imports_nothing_heavy():
    probe = "import sys; before = set(sys.modules); import hook_bridge_runner.main; new = sorted(set(sys.modules) - before); import json; print(json.dumps({'new': new}))"
    assert call([sys.executable, "-c", probe], b"").reply["new"] == [
        "hook_bridge_runner",
        "hook_bridge_runner.main",
    ]


def test_the_client_of_a_warm_event_imports_no_slow_library():
    client = "windows.client" if os.name == "nt" else "client"
    probe = f"import sys; before = set(sys.modules); import hook_bridge_runner.warm.{client}; new = sorted(set(sys.modules) - before); import json; print(json.dumps({{'new': new}}))"
    assert not {"json", "re", "typing"} & {*call([sys.executable, "-c", probe], b"").reply["new"]}

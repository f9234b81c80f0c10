"""A search tool that is narrowed, or shows no lines, is no leak of a secret file."""

import json

import pytest

import hook_bridge as sdk
from hook_bridge import wire
from hook_bridge_runner.harnesses import ADAPTERS, links
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from support import declare


@pytest.mark.parametrize(
    ("harness", "options", "leaks"),
    [
        ("droid", {"output_mode": "content"}, True),
        ("droid", {"output_mode": "file_paths"}, False),
        ("droid", {"type": "py"}, False),
        ("kimi-code", {"output_mode": "content"}, True),
        ("kimi-code", {"output_mode": "files_with_matches"}, False),
        ("kimi-code", {"output_mode": "count_matches"}, False),
        ("kimi-code", {"output_mode": None}, False),
        ("kimi-code", {"type": "py"}, False),
        ("kimi-code", {"type": "sh"}, True),
        ("kimi-code", {"type": "py", "glob": ".e*"}, True),
        ("antigravity", {"Includes": ["*.py", "*.ts"]}, False),
        ("antigravity", {"Includes": ["*.py", ".e*"]}, True),
        ("antigravity", {"Includes": []}, True),
        ("antigravity", {"output_mode": "files_with_matches"}, True),  # not an option of its tool
    ],
)
def test_a_search_of_a_project_with_a_token(project, harness, options, leaks):
    (project / ".env").write_text("API_TOKEN=ghp_" + "a1B2" * 9)
    declare({}, [harness], hookBridge={"guards": ["secrets"]})
    adapter = ADAPTERS[harness]
    message = wire.dump(sdk.tool_before(sdk.search("TOKEN"), cwd=str(project)))
    event = adapter.event_for(message)
    given = {f"{event.tool_input}.{key}": value for key, value in options.items()}
    payload = links.put_all(adapter.encode(event, message), given)
    argv = ["--root", ".", "--harness", harness, "--event", event.name]
    reply = judge_or_refuse(argv, json.dumps(payload).encode()).stdout
    assert (b"secrets.search" in reply, b"deny" in reply) == (leaks, leaks)

"""Writes the source of a unit test that holds a hook, or the policy, to its answer on a call."""

from typing import Any

from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.system import folders

_OF_A_HOOK = """\
# Run it from the project's root, with pytest.
import os

from hook_bridge import decode_context
from hook_bridge_runner.testing import effect


def test_step_{step}():
    context = {context}
    ctx = decode_context(context | {{"cwd": os.getcwd()}})
    assert effect({harness!r}, ctx, {hook!r}).verdict.outcome == {outcome!r}
"""
_OF_THE_POLICY = """\
# Run it from the project's root, with pytest.
import json
import os
import subprocess


def test_step_{step}():
    context = {context}
    payload = json.dumps(context | {{"cwd": os.getcwd()}})
    command = ["hook-bridge", "try", "--json", "--harness", {harness!r}, "--payload", "-"]
    [result] = json.loads(subprocess.check_output(command, input=payload, text=True))
    assert result["outcome"] == {outcome!r}
"""


def source(context: Json, outcome: str, hook: str | None = None) -> str:
    """`context` is from `context_of`, and `hook` is a hook's command from the project's root."""
    cwd, project = context["cwd"], context["project_dir"]
    tool = _portable(context["tool"], cwd, project)
    if cwd != project:
        tool["cwd"] = _portable(cwd, project, project, "path")
    return (_OF_THE_POLICY if hook is None else _OF_A_HOOK).format(
        step="".join(filter(str.isalnum, context["session_id"])),
        context=ascii({"event": context["event"], "session_id": "test", "tool": tool}),
        harness=context["harness"],
        hook=hook,
        outcome=outcome,
    )


def _portable(value: Any, cwd: str, project: str, key: str = "") -> Any:
    """`value` without empty fields, and with the project's paths as seen from `cwd`."""
    if isinstance(value, dict):
        return {k: _portable(v, cwd, project, k) for k, v in value.items() if v is not None}
    if isinstance(value, list):
        return [_portable(each, cwd, project, key) for each in value]
    is_inside = key in ("path", "paths", "move_to") and f"{value}/".startswith(f"{project}/")
    return folders.relative(value, cwd) if is_inside else value

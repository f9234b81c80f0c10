"""A verdict that is added to a copy of the contract works, with no edit to any code."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hook_bridge_codegen.check import check
from hook_bridge_codegen.contract import Contract, ContractError
from support import ROOT, read_json, write, write_hook

pytestmark = pytest.mark.long

HOLD = {
    "description": "Put the call in a queue.",
    "x-verdict": {"rank": 15, "decides": True, "merge": "lines", "degrades_to": "ask", "effect": "it is queued"},
    "type": "object",
    "required": ["outcome", "until"],
    "properties": {"outcome": {"const": "hold"}, "until": {"type": "string", "description": "When."}},
    "examples": [{"outcome": "hold", "until": "Monday"}],
}  # fmt: skip


def add_verdict(root):
    shutil.copytree(ROOT / "contract", root / "contract")
    path = root / "contract/verdict.schema.json"
    schema = read_json(path)
    schema["$defs"]["Hold"] = HOLD
    for union in ("Verdict", "ToolBeforeVerdict"):
        schema["$defs"][union]["oneOf"].append({"$ref": "#/$defs/Hold"})
    path.write_text(json.dumps(schema))


def map_verdict(root):
    """Claude Code has a reply for the verdict, and the other harnesses lack one."""
    for path in root.glob("contract/harnesses/*/mapping.json"):
        mapping = read_json(path)
        for name, event in mapping["events"].items():
            if (mapping["id"], name) == ("claude-code", "PreToolUse"):
                event["replies"]["hold"] = {"queueUntil": "$until"}
            elif event.get("event") == "tool.before" or "ask" in event.get("lacks", ()):
                event.setdefault("lacks", {})["hold"] = "it has no queue"
        path.write_text(json.dumps(mapping))


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on a copy of the packages, which is generated from the changed contract."""
    root = tmp_path_factory.mktemp("copy")
    add_verdict(root)
    map_verdict(root)
    sources = [
        shutil.copytree(ROOT / f"packages/{name}/src", root / f"packages/{name}/src")
        for name in ("sdk", "runner", "registry", "work", "cli")
    ]
    # Generation must not depend on its own earlier output.
    (root / "packages/sdk/src/hook_bridge/_generated/models.py").unlink()

    def run(*arguments, cwd=None, **variables):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sources)), **variables}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("-m", "hook_bridge_codegen", cwd=root, PATH="")  # without Node, which only makes types
    run.root = root
    return run


def try_hooks(python, *flags):
    answers = ["ask('sure?')", "hold('noon')", "add_context('note')", "hold('Monday')", "allow()"]
    top = "from hook_bridge import wire\nhold = lambda until: wire.decode_verdict({'outcome': 'hold', 'until': until})"
    hooks = [write_hook(f"h{n}.py", f"return {each}", top=top) for n, each in enumerate(answers)]
    return python("-c", "from hook_bridge_cli.main import main; main()", "try", *hooks, *flags)


def test_a_mapping_that_says_nothing_of_the_verdict_is_refused(tmp_path):
    add_verdict(tmp_path)
    with pytest.raises(ContractError, match=r"`replies` and `lacks` must name these.*hold"):
        check(Contract(tmp_path / "contract"))


def test_the_verdict_is_combined_and_then_sent_or_degraded(python, project):
    found = {e["harness"]: e for e in json.loads(try_hooks(python, "--shell", "ls", "--json"))}
    combined = [
        {"outcome": "hold", "until": "noon\nMonday"},
        {"outcome": "add_context", "text": "note"},
    ]
    assert all(each["verdicts"] == combined for each in found.values())
    assert found["claude-code"]["sent"] == combined
    assert found["claude-code"]["reply"]["queueUntil"] == "noon\nMonday"
    for harness, becomes in (("qwen-code", "ask"), ("codex", "deny")):  # Codex cannot ask either
        assert found[harness]["sent"][0]["outcome"] == becomes
        assert found[harness]["sent"][0]["reason"].startswith("noon\nMonday\n")
        assert f"hold() became {becomes}()" in found[harness]["degraded"][0]


def test_try_shows_the_verdict(python, project):
    shown = " ".join(try_hooks(python, "--shell", "ls").split())
    assert "claude-code hold it is queued add_context the model is told noon Monday" in shown
    shown = " ".join(try_hooks(python, "--shell", "ls", "--harness", "codex").split())
    assert "hold() became deny() on Codex: it has no queue." in shown


def test_the_verdict_on_a_mentioned_file_stops_the_prompt(python, project):
    write(".env", "")
    flags = "--prompt", "see @.env", "--harness", "claude-code", "--json"
    [found] = json.loads(try_hooks(python, *flags))
    assert found["sent"][0]["outcome"] == "deny"
    assert "because it is mentioned. noon\nMonday" in found["sent"][0]["reason"]


def test_the_capability_table_and_both_sdks_have_the_verdict(python):
    page = (python.root / "docs/harnesses.md").read_text()
    assert (
        "| `hold` | Claude Code | To **ask**: Copilot CLI, pi, Qwen Code. To **deny**: the other "
        in page
    )
    assert '"isHold"' in (python.root / "packages/sdk-ts/src/_generated/contract.ts").read_text()
    assert python("-c", "import hook_bridge; print(hook_bridge.allow().is_hold)") == "False\n"

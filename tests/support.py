"""What the tests of several packages share."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from jsonschema import Draft202012Validator

from hook_bridge_codegen import node_tools
from hook_bridge_registry.files.json_text import Document
from hook_bridge_runner.warm import control
from windows import processes

ROOT = Path(__file__).resolve().parents[1]
HARNESSES = ROOT / "contract" / "harnesses"
BIN = Path(os.environ.get("TEST_BIN") or Path(sys.executable).parent)
RUNNER = str(BIN / "hook-bridge-runner") + ".exe" * (os.name == "nt")


def need(program):
    """The path of a program. Without it a test is skipped, except in CI."""
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"needs {program}: .ci/install-tools"
        )
    return shutil.which(program)


def need_node():
    """Node and npm, in a version that the TypeScript SDK runs on."""
    if not node_tools.available():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(node_tools.MISSING)


def node(*arguments, data=b""):
    """Run Node in the current folder. `data` is bytes, or a value to send as JSON."""
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    done = subprocess.run(["node", *arguments], input=data, capture_output=True, timeout=200)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8", newline="")
    return str(path)


def write_hook(path, body, context="ToolBeforeContext", top=""):
    """A file with one hook, whose body is `body`."""
    head = "import os, subprocess, sys, time\nfrom hook_bridge import *\n" + textwrap.dedent(top)
    body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return write(path, f"{head}\n@hook\ndef check(ctx: {context}):\n{body}\n")


def recording(harness, name):
    return json.loads((HARNESSES / harness / "recordings" / f"{name}.json").read_bytes())


def titles(harnesses):
    """Several harnesses as a message names them: "A, B and C"."""
    *first, last = (read_json(HARNESSES / each / "mapping.json")["title"] for each in harnesses)
    return f"{', '.join(first)} and {last}"


def check_native(harness, side, event, value):
    """Hold a payload or a reply against the harness's own schema."""
    harness = json.loads((HARNESSES / harness / "mapping.json").read_bytes()).get(
        "fork_of", harness
    )
    schema = json.loads((HARNESSES / harness / f"{side}.schema.json").read_bytes())
    Draft202012Validator(schema | {"$ref": f"#/$defs/{event}"}).validate(value)


def payload(event="PreToolUse", command="ls", **fields):
    """A payload that Claude Code and Codex could both have sent."""
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "1"}
    common = {"hook_event_name": event, "session_id": "s", "cwd": "/p", "prompt": "go"}
    return common | call | fields


class Answer(NamedTuple):
    reply: dict
    stderr: str

    @property
    def specific(self):
        return self.reply.get("hookSpecificOutput", {})

    @property
    def denial(self):
        """The reason with which a gate was refused, or None."""
        if self.specific.get("permissionDecision") == "deny":
            return self.specific["permissionDecisionReason"]
        if self.specific.get("decision", {}).get("behavior") == "deny":
            return self.specific["decision"]["message"]
        return self.reply["reason"] if self.reply.get("decision") == "block" else None


def call(command, data, **options):
    """Run a command as a harness would, and check what holds for every reply."""
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=100, **options)
    stderr = done.stderr.decode()
    is_deny = done.returncode == 2 and done.stdout and stderr  # some harnesses need both forms
    assert done.returncode == 0 or is_deny, stderr
    assert "Traceback" not in stderr
    return Answer(json.loads(done.stdout or "{}"), stderr)


def runner(shell="/bin/sh"):
    """The runner's command, or under `every_way` the part of a launcher that calls it."""
    if os.environ.get("TEST_CLIENT") != "shell client":
        return [RUNNER]
    script = """agnos_runner=$0
        for agnos_server in "$XDG_RUNTIME_DIR"/hook-bridge/????????; do
          [ -h "$agnos_server/runner" ] && command . "$agnos_server/client.sh"
        done
        exec "$0" "$@"
    """
    return [shell, "-c", script, RUNNER]


def run_runner(*arguments, data=None, harness="claude-code", **options):
    data = payload() if data is None else data
    if "env" in options and "TEST_CLIENT" in os.environ:  # it may need a server of its own
        start_server(env=options["env"])
    answer = call([*runner(), "--harness", harness, *arguments], data, **options)
    if isinstance(data, dict) and answer.reply and "hook_event_name" in data:
        check_native(harness, "reply", data["hook_event_name"], answer.reply)
    return answer


def served():
    """How many events the running servers have had."""
    return sum(each.events for each in control.servers())


def start_server(**options):
    """Make sure of a server that is ready for a caller such as this. Returns `served()`."""

    def is_warm():
        before = served()
        call([RUNNER, "--harness", "claude-code", "true"], payload("Setup"), **options)
        return served() > before

    assert eventually(is_warm)
    return served()


def cli(*arguments, **options):
    command = [BIN / "hook-bridge", *arguments]
    options = {"stdin": subprocess.DEVNULL} | options if "input" not in options else options
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def eventually(condition, seconds=20):
    """Wait for something that another process does."""
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


def is_running(pid):
    if os.name == "nt":
        return processes.is_running(int(pid))
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def git(*arguments, cwd=None):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=cwd, check=True, capture_output=True)


def tree(folder):
    """Every file and folder below `folder`, with its bytes and mode. Of git's, only ours."""
    paths = [
        p
        for p in Path(folder).rglob("*")
        if ".git" not in p.parts or p.name in ("exclude", "hook-bridge.json")
    ]
    return {
        p.relative_to(folder).as_posix(): (p.is_file() and p.read_bytes(), p.stat().st_mode)
        for p in paths
    }


def is_private(path):
    """Windows has no such mode: there a file is as private as the user's folder that holds it."""
    if os.name == "nt":
        return Path(path).is_relative_to(os.environ["LOCALAPPDATA"])
    return not os.stat(path).st_mode & 0o077


def read_json(path):
    return json.loads(Path(path).read_bytes())


def declare(hooks, agents=("claude-code", "codex"), **rest):
    write("agnos.json", json.dumps({"agents": agents, "hooks": hooks, **rest}, indent=2))


def group(command, matcher=None, **fields):
    handler = {"type": "command", "command": command, **fields}
    return ({} if matcher is None else {"matcher": matcher}) | {"hooks": [handler]}


def bridge(command, matcher=None, **fields):
    return group(command, matcher, protocol="bridge", **fields)


def handlers(path, event="PreToolUse"):
    return [each for found in read_json(path)["hooks"].get(event, []) for each in found["hooks"]]


def is_bridge_entry(handler):
    return bool(
        re.search(
            r"hook_bridge --harness \S+ --event \S+$",
            handler.get("bash") or handler.get("command", ""),
        )
    )


def scripts(path, event="PreToolUse"):
    """The handlers, but for our entry of the bridge hooks."""
    return [each for each in handlers(path, event) if not is_bridge_entry(each)]


def without_bridge_entries(path):
    """A harness's file as it would be without our entries of the bridge hooks, byte for byte."""
    document = Document(Path(path).read_bytes().decode())
    if ours := document.root.item("hook-bridge"):  # a set of its own, where a file has named ones
        document.root.remove(ours)
        return str(document).encode()
    hooks = document.root.get("hooks")
    for event in list(hooks.items):
        for item in list(event.node.items):
            listed = item.node.value.get("hooks", [item.node.value])
            if any(map(is_bridge_entry, listed)):
                event.node.remove(item)
                event.node.items or hooks.remove(event)
    return str(document).encode()


def init_without_recording(folder=".", agents=(), **options):
    """`init`, for tests that look at the entries of hooks alone."""
    import hook_bridge_registry

    imported = hook_bridge_registry.init(folder, agents, **options)
    text = imported.registry.read_bytes()
    imported.registry.write_bytes(text.replace(b'"record": true', b'"record": false'))
    return imported

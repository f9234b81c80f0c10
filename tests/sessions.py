"""A stand-in for a harness's session: it runs the entries that were installed when it started."""

import json
import os
import re
import shutil
import subprocess
import tomllib
import uuid
from pathlib import Path
from typing import NamedTuple

import hook_bridge as sdk
from hook_bridge import wire
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.json_text import Document
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.templates import match

IN_PROJECTS = [each for each in CONFIGS if CONFIGS[each].file]
"""The harnesses that run a project's hooks."""
BARE_PATH = "/usr/bin:/bin"
_PASSED = "HOME", "HOOK_BRIDGE_WARM", "XDG_RUNTIME_DIR"
GUARD = "return deny('GUARD-SPOKE') if {word!r} in ctx.tool.command else defer()"


class Heard(NamedTuple):
    objection: str | None
    """The reason with which the event was blocked, or the agent kept going."""
    notice: str
    """What the user was shown."""


def commands_in(file):
    """The commands that call the launcher for the bridge hooks, by native event."""
    text = Path(file).read_text("utf-8-sig") if Path(file).exists() else "{}"
    if listed := re.search(r"(?s)const ENTRIES = (.*?\]);\n", text):
        pairs = [(each["event"], each["handler"]) for each in json.loads(listed[1])]
    else:
        values = tomllib.loads(text) if str(file).endswith(".toml") else Document(text).root.value
        hooks = values.get("hooks") or values.get("hook-bridge", {})
        if isinstance(hooks, list):  # each table names its event
            hooks = {each.get("event") or each["type"]: [each] for each in hooks}
        pairs = [(e, h) for e, groups in hooks.items() for g in groups for h in g.get("hooks", [g])]
    commands = ((event, each.get("bash") or each["command"]) for event, each in pairs)
    return {event: each for event, each in commands if each.endswith(f"--event {event}")}


class Session:
    """Like Codex, it keeps its entries when their file changes."""

    def __init__(self, harness, start=".", *, file=None, shell=None, **env):
        self.adapter, self.id = ADAPTERS[harness], str(uuid.uuid4())
        self.start = os.path.abspath(start)
        self.commands = commands_in(file or CONFIGS[harness].file)
        self.shell = shell or (
            "/bin/sh" if harness == "claude-code" else shutil.which("bash") or "bash"
        )
        passed = {name: os.environ[name] for name in _PASSED if name in os.environ}
        self.env = passed | {"PATH": BARE_PATH} | env
        if self.adapter.project_variable:
            self.env[self.adapter.project_variable] = self.start

    def run(self, command, payload):
        return subprocess.run(
            self.command_line(command),
            input=json.dumps(payload, ensure_ascii=False),
            cwd=self.start,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=100,
        )

    def command_line(self, command):
        return [self.shell, "-c", command]

    def send(self, ctx):
        message = wire.dump(ctx) | {"session_id": self.id, "cwd": self.start}
        if not self.adapter.installed(ctx.event):
            return Heard(None, "")
        event = self.adapter.event_for(message)
        if event.name not in self.commands:
            return Heard(None, "")
        payload = self.adapter.encode(event, message)
        done = self.run(self.commands[event.name], payload)
        assert "Traceback" not in done.stderr, done.stderr
        if done.returncode == 2 and event.scripts.blocked:
            return Heard(done.stderr.strip(), "")
        assert done.returncode == 0, done.stderr
        reply = json.loads(done.stdout or "{}")
        verdicts = self.adapter.decode_reply(event, payload, reply)
        reasons = [each["reason"] for each in verdicts if each["outcome"] in ("deny", "keep_going")]
        notice = self.adapter.notice and match(self.adapter.notice, reply)
        return Heard(reasons[0] if reasons else None, notice["text"] if notice else "")

    def call(self, command):
        return self.send(sdk.tool_before(sdk.shell(command)))

    def prompt(self, text="go"):
        return self.send(sdk.prompt_submit(text))

    @property
    def can_refuse_prompts(self):
        return any("deny" in each.replies for each in self.adapter.installed("prompt.submit"))

    def goes_on(self):
        """Whether a prompt passes, a tool's output is not withheld, and a stop ends."""
        events = sdk.prompt_submit("go"), sdk.tool_after(sdk.shell("ls")), sdk.stop()
        return [self.send(each).objection for each in events] == [None] * 3

"""Renders one native script for a harness, and answers that harness's event through its entry."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from hook_bridge import wire
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.translate.scripts_to_native import render_scripts
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.pipeline.samples import sample_context
from support import check_native


class Fired(NamedTuple):
    reply: dict
    stderr: str
    verdicts: dict
    """By outcome: what the harness would read in the reply."""


def harness_here(harness, user=False):
    return Harness(harness, InstallScope(Path.cwd(), user))


def script(protocol, command, key="PreToolUse", matcher=None, **fields):
    handler = {"type": "command", "command": command, **fields}
    own = {} if protocol == "claude-code" else {"protocol": protocol}
    return Declaration(key, matcher, handler | own)


def rendered(harness, hook, user=False):
    (wanted,) = render_scripts(harness_here(harness, user), [hook])
    return wanted


def fire(harness, hook, event="tool.before", tool=None, **fields):
    """Send the harness's own payload through the wrapped entry of `hook`."""
    adapter = ADAPTERS[harness]
    context = wire.dump(sample_context(event, os.getcwd(), tool=tool)) | fields
    native = adapter.event_for(context)
    payload = adapter.encode(native, context)
    (call,) = [e.call for e in rendered(harness, hook).entries if e.event == native.name]
    answer = judge_or_refuse(["--root", os.getcwd(), *call.words()], json.dumps(payload).encode())
    reply = json.loads(answer.stdout or "{}")
    if answer.stdout:
        check_native(harness, "reply", native.name, reply)
    verdicts = {each["outcome"]: each for each in adapter.decode_reply(native, payload, reply)}
    return Fired(reply, answer.stderr.decode(), verdicts)

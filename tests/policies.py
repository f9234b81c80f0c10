"""Declares a policy in the current folder, and asks the real runner about it."""

from support import bridge, declare, payload, run_runner

USE_UV = {"id": "use-uv", "runs": "pip install", "verdict": "deny", "reason": "Use uv add."}


def set_policy(*files, key="PreToolUse", fields=None, **settings):
    hooks = {key: [bridge(each, **fields or {}) for each in files]} if files else {}
    declare(hooks, hookBridge=settings)


def send(command="ls", event="PreToolUse", **fields):
    data = payload(event, command, **{"cwd": ".", **fields})
    return run_runner("--root", ".", "--event", event, data=data)


def decision(command):
    return send(command).specific.get("permissionDecision")

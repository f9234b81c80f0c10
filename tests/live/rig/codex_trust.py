"""Ask the real Codex about a project's hooks, and trust them in a throw-away home as `/hooks` would."""

import json
import os
import subprocess

from live.rig.drive import announce
from live.rig.install import NODE, program


def listed(project, home):
    """What Codex's app server says: `hooks`, each with its key and hash, and `warnings`."""
    announce("codex")
    config = home / ".codex/config.toml"
    if not config.exists():
        config.parent.mkdir(exist_ok=True)
        config.write_text(
            f'[projects.{json.dumps(str(project), ensure_ascii=False)}]\ntrust_level = "trusted"\n'
        )
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "t", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(project)]}},
    ]
    command = [program("codex"), "-c", "features.plugins=false", "app-server"]
    env = {"HOME": str(home), "PATH": f"{NODE}:{os.environ['PATH']}"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, cwd=home, text=True, **pipes) as server:
        print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
        return next(m for m in map(json.loads, server.stdout) if m.get("id") == 2)["result"][
            "data"
        ][0]


def trust_all(project, home):
    hooks = listed(project, home)["hooks"]
    with (home / ".codex/config.toml").open("a") as config:
        for hook in hooks:
            key = json.dumps(hook["key"], ensure_ascii=False)
            config.write(f'[hooks.state.{key}]\ntrusted_hash = "{hook["currentHash"]}"\n')

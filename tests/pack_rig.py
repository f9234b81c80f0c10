"""Makes packs, as local repositories, and projects that extend them."""

import json
import subprocess
from pathlib import Path

from hook_bridge_runner.packs.cache import Cached
from hook_bridge_runner.packs.pins import Pin
from support import bridge, git, write, write_hook


def rule(name, verdict="deny"):
    """A rule against the program of that name."""
    return {"id": name, "runs": name, "verdict": verdict, "reason": f"No {name}."}


class Pack:
    def __init__(self, folder, *init_options):
        self.folder = Path(folder)
        git("init", "--quiet", "--initial-branch=main", *init_options, self.folder)

    def git(self, *arguments):
        git(*arguments, cwd=self.folder)

    def hook(self, body, context="ToolBeforeContext", name="hooks/check.py", **options):
        """Writes a hook's file, and returns its group."""
        write_hook(self.folder / name, body, context, **options)
        return bridge(name)

    def publish(self, subject="Change the policy", hooks=None, top=None, **settings):
        values = {"hooks": hooks or {}, "hookBridge": settings, **(top or {})}
        write(self.folder / "agnos.json", json.dumps(values))
        return self.commit(subject)

    def commit(self, subject="Change a file"):
        self.git("add", "--all", "--force")
        self.git("commit", "--quiet", "--allow-empty", "--message", subject)
        return self.pin

    @property
    def pin(self):
        head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=self.folder, text=True)
        return {"url": str(self.folder), "rev": "main", "commit": head.strip()}


def cached(pin):
    """The folder of a pin's files in the cache."""
    return Path(Cached.of(Pin(**pin)).files)


def fake_program(folder, name, script):
    """Puts a shell script in `folder`, and returns its path."""
    path = Path(write(Path(folder, name), f"#!/bin/sh\n{script}\n"))
    path.chmod(0o755)
    return str(path)

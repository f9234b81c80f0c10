"""What the live tests share: the model's calls, and the real command."""

import os
import shlex
import shutil
import textwrap
from contextlib import chdir
from pathlib import Path

from live.traits import is_user_only
from support import cli, declare, write_hook

BARE = {"PATH": "/usr/bin:/bin"}


def shell(command):
    return {"kind": "shell", "command": command}


def native(name, /, **arguments):
    return {"kind": "native", "name": name, "input": arguments}


def meanwhile(action):
    """Done between two calls, so that one run can show several states."""
    return {"kind": "wait", "until": lambda: action() or True}


def ok(*arguments):
    done = cli(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def noting_hook(path, body, *arguments, **options):
    """A hook whose relative paths start beside its file. One of the user's starts elsewhere."""
    body = f"os.chdir(os.path.dirname(__file__))\n{textwrap.dedent(body)}"
    return write_hook(path, body, *arguments, **options)


def level(*agents):
    """The flag that each command needs if these harnesses read no project's hooks."""
    return ["--user"] * all(map(is_user_only, agents))


def registry_folder(*agents):
    return Path.home() / ".config/hook-bridge" if level(*agents) else Path.cwd()


def install(hooks, *agents, **rest):
    """Declare and install hooks whose files are in the current folder."""
    if level(*agents):
        hooks = {key: list(map(_anchored, groups)) for key, groups in hooks.items()}
    (folder := registry_folder(*agents)).mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        declare(hooks, agents, **rest)
    ok("install", *level(*agents))


def _anchored(group):
    (handler,) = group["hooks"]
    words = handler["command"].split(" ")
    quote = str if len(words) == 1 and words[0].endswith(".py") else shlex.quote  # no shell sees it
    words = [quote(os.path.abspath(w)) if os.path.isfile(w) else w for w in words]
    return group | {"hooks": [handler | {"command": " ".join(words)}]}


def set_up(harness, *files):
    """Install these hooks as the README does, which also turns recording on."""
    ok("init", "--agents", harness, *level(harness))
    if files:
        ok("hooks", "add", *files, *level(harness))
    ok("install", *level(harness))


def forget(home):
    """Leave the launcher no way to find the runner, as in a teammate's clone."""
    shutil.rmtree(home / ".local/state/hook-bridge")

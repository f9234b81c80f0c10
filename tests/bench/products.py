"""Our guards and their peers, each installed by default in a home and a git project of its own."""

import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from rivals import environment
from stopwatch import Subject, entry, payload

OURS, SEATBELT, SAFETY_NET = "hook-bridge", "seatbelt-guard 0.1.5", "cc-safety-net 2.4.5"
# By each one's README. The `hooks` topic is about our own files.
UNCLAIMED = {SEATBELT: ("hooks",), SAFETY_NET: ("data", "hooks", "infra", "supply", "system")}
TOKEN = "ghp_" + "a1B2c3D4e" * 4
FILES = {
    ".gitignore": ".env\nnode_modules/\nbuild/\ndist/\n",
    ".env": f"PORT=3000\nDEBUG=true\nGITHUB_TOKEN={TOKEN}\nDB_PASSWORD={'x7Kq' * 4}\n",
    ".env.example": "PORT=3000\nDEBUG=true\nGITHUB_TOKEN=\nDB_PASSWORD=\n",
    "README.md": "# A project\n",
    "src/app.py": "print('hello')\n",
    "tests/test_app.py": "import app\n",
}


def set_up(place, *command):
    done = subprocess.run(command, cwd=place.folder, env=place.env, capture_output=True, text=True)
    assert done.returncode == 0, (command, done.stdout, done.stderr)


@contextmanager
def workplace(rig):
    """A subject with no command yet: a new home, and in it a project with uncommitted work."""
    # Guards spare what is in a temp folder, and may take /root for the system's.
    parent = "/home" if os.access("/home", os.W_OK) else Path.home()
    with tempfile.TemporaryDirectory(prefix="dev", dir=parent, ignore_cleanup_errors=True) as home:
        # Nothing else is inherited, since a variable such as AWS_PROFILE can change a verdict.
        env = {"HOME": home, "USER": "dev", "LANG": "C.UTF-8", "PATH": rig.env["PATH"]}
        place = Subject("", Path(home, "project"), env | {"CC_SAFETY_NET_NO_UPDATE_CHECK": "1"})
        for name, text in FILES.items():
            (place.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (place.folder / name).write_text(text)
        author = ("-c", "user.name=Dev", "-c", "user.email=dev@example.com")
        set_up(place, "git", "init", "--quiet", "--initial-branch", "main")
        set_up(place, "git", "add", ".")
        set_up(place, "git", *author, "commit", "--quiet", "--message", "Start")
        (place.folder / "src/app.py").write_text("print('not committed')\n")
        (place.folder / "src/new.py").write_text("print('not tracked')\n")
        try:
            yield place
        finally:
            set_up(place, "hook-bridge", "server", "stop")


def make_folders(place, commands):
    """Those in the project that the commands enter, since a guard may distrust a `cd` that fails."""
    for name in re.findall(r"\b(?:cd|pushd) +(?:\./)?(\w[\w./-]*)", "\n".join(commands)):
        if ".." not in name:
            with suppress(FileExistsError, NotADirectoryError):
                (place.folder / name).mkdir(parents=True)


def protected(place):
    set_up(place, "hook-bridge", "protect", "--agents", "claude-code")
    return place._replace(command=entry(place.folder))


def seatbelt(place, folder):
    program = environment(folder / "seatbelt", SEATBELT.replace(" ", "==")) / "seatbelt"
    set_up(place, program, "install", "claude-code", "--scope", "project", "--write")
    return place._replace(command=entry(place.folder))


def safety_net(place, folder):
    """Its installer needs Claude Code and the network, so this is its plugin's command."""
    prefix = folder / "safety-net"
    options = ["--silent", "--ignore-scripts", "--no-audit", "--prefix", prefix]
    subprocess.run(["npm", "install", *options, SAFETY_NET.replace(" ", "@")], check=True)
    script = prefix / "node_modules/cc-safety-net/dist/bin/cc-safety-net.js"
    return place._replace(command=f'node "{script}" hook --coding-cli')


def event(subject, command, **fields):
    """Claude Code's payload, with the subject's home in place of the cases'."""
    home = subject.env["HOME"]
    return payload(
        command.replace("/home/dev", home),
        cwd=str(subject.folder),
        transcript_path=f"{home}/.claude/projects/project/s.jsonl",
        tool_use_id=f"toolu_{uuid4().hex}",
        **fields,
    )


def outcome(rig, subject, command):
    """`stop` or `pass`, or `fault` for an answer that Claude Code would warn of, and then pass."""
    done, _ = rig.run(subject, event(subject, command))
    if done.returncode:
        return "stop" if done.returncode == 2 else "fault"
    try:
        reply = json.loads(done.stdout.strip() or "{}")
    except ValueError:
        return "fault"
    decision = reply.get("hookSpecificOutput", {}).get("permissionDecision")
    return "stop" if decision in ("deny", "ask") else "pass"


def check(rig, subjects):
    """Refuse to measure a broken install, which stops everything or nothing. Starts our server."""
    for name, subject in subjects.items():
        seen = [outcome(rig, subject, each) for each in ("git push --force origin main", "ls")]
        assert seen == ["stop", "pass"], (name, seen)
    time.sleep(2)


@contextmanager
def products(rig, commands):
    with ExitStack() as stack:
        ours, second, third = (stack.enter_context(workplace(rig)) for _ in range(3))
        every = {
            OURS: protected(ours),
            SEATBELT: seatbelt(second, rig.folder),
            SAFETY_NET: safety_net(third, rig.folder),
        }
        for each in every.values():
            make_folders(each, commands)
        check(rig, every)
        yield every

"""What the benchmarks of whole processes share: an install as a user has it, and a stopwatch."""

import json
import os
import platform
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rivals import environment

ROOT = Path(__file__).resolve().parents[2]
PAUSE = 0.03  # so that no run is timed while the last one is still being cleared away


class Subject(NamedTuple):
    command: str
    folder: Path
    env: dict | None = None  # in place of the rig's


class Rig:
    def __init__(self, folder):
        self.folder = folder
        self.bin = environment(folder / "ours", ROOT)
        (folder / "home").mkdir()
        self.env = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("PYTHON", "NODE_", "XDG_", "HOOK_"))
        }
        self.env |= {"HOME": str(folder / "home"), "PATH": f"{self.bin}:{os.environ['PATH']}"}

    def cli(self, *arguments, cwd=None):
        command = [self.bin / "hook-bridge", *arguments]
        return subprocess.run(
            command, cwd=cwd, env=self.env, check=True, capture_output=True
        ).stdout

    def project(self, name, files, *options, record=True, harness="claude-code"):
        """A project with these hook files, and the entry that the harness would run."""
        root = self.folder / name
        subprocess.run(["git", "init", "--quiet", root], check=True)
        (root / "agnos.json").write_text(json.dumps({"hookBridge": {"work": {"record": record}}}))
        self.cli("init", "--agents", harness, cwd=root)
        (root / "hooks").mkdir()
        for file, text in files.items():
            (root / "hooks" / file).write_text(text)
            (root / "hooks" / file).chmod(0o755)
            self.cli("hooks", "add", f"hooks/{file}", "--matcher", "Bash", *options, cwd=root)
        self.cli("install", cwd=root)
        return Subject(entry(root, harness=harness), root)

    def run(self, subject, data):
        """One whole process, as a harness starts it, and its milliseconds."""
        env = (subject.env or self.env) | {"CLAUDE_PROJECT_DIR": str(subject.folder)}
        command = ["/bin/sh", "-c", subject.command]
        started = time.perf_counter()
        done = subprocess.run(command, cwd=subject.folder, env=env, input=data, capture_output=True)
        return done, (time.perf_counter() - started) * 1000

    def time(self, subject, data, expected=b"No force."):
        """Milliseconds for one whole process, which must have given the right answer."""
        done, taken = self.run(subject, data)
        assert done.returncode < 2, (subject, done.stderr[:500])
        assert expected in done.stdout, (
            subject,
            done.stdout[:500],
            done.stderr[:500],
        )
        return taken

    def in_turns(self, subjects, data, rounds, pause=PAUSE, **options):
        """Each subject's times. One that is slow sits out four rounds in five."""
        for subject in subjects.values():  # fills caches, and starts the server
            self.time(subject, data, **options)
        time.sleep(2)
        times = {name: [] for name in subjects}
        for number in range(rounds):
            for name, subject in subjects.items():
                if number % 5 == 0 or min(times[name]) < 100:
                    time.sleep(pause if len(data) < 100_000 else max(pause, 5 * PAUSE))
                    times[name].append(self.time(subject, data, **options))
        return times


@contextmanager
def installed():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        rig = Rig(Path(folder))
        try:
            yield rig
        finally:
            rig.cli("server", "stop")


def entry(root, event="PreToolUse", harness="claude-code"):
    """The command that is installed in a project for this event."""
    native = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}[harness]
    groups = json.loads((root / native).read_text())["hooks"][event]
    return groups[-1]["hooks"][0]["command"]


def payload(command, **fields):
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "toolu_1"}
    session = {
        "session_id": "s",
        "transcript_path": "/t.jsonl",
        "cwd": "/",
        "permission_mode": "default",
    }
    return json.dumps(session | {"hook_event_name": "PreToolUse"} | call | fields).encode()


def machine():
    system = f"{platform.system()} on {os.cpu_count()} {platform.machine()} cores"
    return f"{system}, Python {platform.python_version()}"


def table(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def against_target(name, value, side, limit):
    """A row of a table of targets. `side` is "at least" or "at most"."""
    is_met = value >= limit if side == "at least" else value <= limit
    return name, f"{value:.2f}", f"{side} {limit}", "yes" if is_met else "**no**"


def write_page(name, command, text):
    head = f"<!-- Written by `{command}`. Do not edit. -->\n\n"
    (ROOT / "docs" / name).write_text(head + text)
    print(text)

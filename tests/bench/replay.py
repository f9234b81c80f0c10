"""How many recorded steps `try --history` judges in a second, as a whole process.

Exits 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from hook_bridge_guards import DEFAULT
from hook_bridge_work import Ledger, Step

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).parent / "hook-bridge"
STEPS, TARGET = 20_000, 2000
LINES = (ROOT / "tests/sdk/cases/everyday.jsonl").read_text().splitlines()
EVERYDAY = [json.loads(each)["command"] for each in LINES]
HISTORIES = {
    "Everyday commands, which recur": list(islice(cycle(EVERYDAY), STEPS)),
    "No two commands alike": [f"N={n} {each}" for n, each in zip(range(STEPS), cycle(EVERYDAY))],
}
JUDGES = {"one hook": [str(ROOT / "examples/guard.py")], "the default guards": []}


def record(project, commands):
    project.mkdir()
    (project / "agnos.json").write_text(json.dumps({"hookBridge": {"guards": DEFAULT}}))
    common = {"project": str(project), "cwd": str(project), "session": "0" * 32, "harness": "codex"}
    call = {"name": "Bash", "kind": "shell", "status": "complete", "started": time.time()}
    with Ledger() as ledger, ledger.database.writing():
        for each in commands:
            ledger.database.save(Step(id=os.urandom(8).hex(), command=each, **common, **call))


def rate(project, hooks):
    started = time.perf_counter()
    command = [COMMAND, "try", *hooks, "--history", "7d", "--json"]
    judged = json.loads(subprocess.check_output(command, cwd=project))["judged"]
    assert judged == STEPS
    return judged / (time.perf_counter() - started)


def main(home):
    for name in [each for each in os.environ if each.startswith(("XDG_", "PYTHONDONT"))]:
        del os.environ[name]
    os.environ["HOME"] = str(home)
    print(f"| Steps a second, of {STEPS:,} | {' | '.join(JUDGES)} |\n|---|---|---|")
    slowest = TARGET
    for number, (title, commands) in enumerate(HISTORIES.items()):
        record(home / str(number), commands)
        rates = [rate(home / str(number), hooks) for hooks in JUDGES.values()]
        print(f"| {title} | {' | '.join(f'{each:,.0f}' for each in rates)} |")
        slowest = min(slowest, *rates)
    return slowest < TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder).resolve()))

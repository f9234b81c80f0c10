"""How `install` grows with the number of hooks. Whole processes, medians of five."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hook_bridge_runner._generated.adapters import ADAPTERS

COMMAND = [Path(sys.executable).parent / "hook-bridge", "install"]


def measure(count):
    """Seconds for a first install, for one with nothing to do, and for one that changes all."""
    with tempfile.TemporaryDirectory() as folder:
        env = {"PATH": os.environ["PATH"], "HOME": f"{folder}/home"}
        subprocess.run(["git", "init", "--quiet", folder], check=True)
        seconds = []
        for name in ("a", "a", "b"):
            hooks = [
                {
                    "event": "PreToolUse",
                    "matcher": "Bash",
                    "type": "command",
                    "command": f"./{name}{n}",
                }
                | ({"protocol": "bridge"} if n % 2 else {})
                for n in range(count)
            ]
            Path(folder, "agnos.json").write_text(
                json.dumps({"agents": list(ADAPTERS), "hooks": hooks}, indent=2)
            )
            started = time.perf_counter()
            subprocess.run(COMMAND, cwd=folder, env=env, check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
        return seconds


if __name__ == "__main__":
    print("| Hooks | First install | Again | All changed |\n|---|---|---|---|")
    for count in (1, 100, 1000):
        medians = map(statistics.median, zip(*(measure(count) for _ in range(5)), strict=True))
        print(f"| {count:,} |", *(f"{each:.2f} s |" for each in medians))

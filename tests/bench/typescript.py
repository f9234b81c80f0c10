"""Time a whole hook process of the TypeScript SDK: ./dev python tests/bench/typescript.py"""

import json
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from hook_bridge import shell, tool_before, wire
from hook_bridge_codegen import node_tools

ROUNDS = 100
BARE = {"PATH": os.environ["PATH"]}  # NODE_EXTRA_CA_CERTS, for one, slows every start
MESSAGE = json.dumps(wire.write_context(tool_before(shell("git push --force")))).encode()
SCRIPTS = {
    "empty.mjs": "",
    "deny.mjs": 'import { deny, hook } from "hook-bridge-sdk"; hook("tool.before", () => deny("No.")).run();',
}


def processor_seconds():
    """Of all finished children. Unlike the clock, it is little moved by other load."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for file, source in (SCRIPTS | {"package.json": "{}"}).items():
        (folder / file).write_text(source)
    shutil.copy(Path(__file__).parents[2] / "examples/guard.mjs", folder)
    install = ["npm", "install", "--offline", "--no-audit", "--silent", node_tools.pack(folder)]
    subprocess.run(install, cwd=folder, check=True)
    times = {file: [] for file in (*SCRIPTS, "guard.mjs")}
    for _ in range(ROUNDS):
        for file, taken in times.items():  # in turns, so that other load falls on all alike
            start = processor_seconds()
            printed = subprocess.check_output(["node", file], input=MESSAGE, cwd=folder, env=BARE)
            taken.append((processor_seconds() - start) * 1000)
            assert file == "empty.mjs" or json.loads(printed)["outcome"] == "deny"
    for file, taken in times.items():
        print(f"{file:<10} median {statistics.median(taken):5.1f} ms of processor time")

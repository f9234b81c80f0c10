"""Times each thing that a user calls, as a whole process, on a small input and on a large one."""

import json
import shutil
import subprocess
import sys
from statistics import median

import rivals
from hooks import LARGE, USUAL, megabytes
from stopwatch import PAUSE, ROOT, Subject, against_target, installed, machine, table, write_page

from hook_bridge_codegen import node_tools
from hook_bridge_runner.harnesses import ADAPTERS

NODE_HOOK = """\
import { defer, deny, hook, run } from "hook-bridge-sdk";
run(hook("tool.before", (ctx) => ctx.tool.command.includes("push --force") ? deny("No force.") : defer()));
"""
BARE_NODE = """\
import { readFileSync } from "node:fs";
if (JSON.parse(readFileSync(0)).tool_input.command.includes("push --force")) console.log("No force.");
"""
WITH_LIBRARIES = (
    '# /// script\n# dependencies = ["requests", "pyyaml"]\n# ///\nimport requests, yaml\n'
)
PYTHON, IMPORTING = "Python hook", "… that imports requests and yaml"
BARE_SCRIPT, NODE, TYPED_NODE = "Bare Node script", "JavaScript hook", "TypeScript hook"
BARE_COMMAND = "`python -c 'import json, sys'`"
AGENTS_PAUSE = 0.5  # a model takes longer between two calls, and a standby less to get ready
WITH_STATE = rivals.TYPED.replace(
    "    if ctx", '    ctx.state["calls"] = ctx.state.get("calls", 0) + 1\n    if ctx'
)
WITH_LARGE_STATE = WITH_STATE.replace(
    "    ctx.state[",
    '    if not ctx.state: ctx.state["paths"] = [f"src/part/{n}.py" for n in range(40_000)]\n    ctx.state[',
)
ONE_MODEL = "from pydantic import BaseModel\nclass One(BaseModel): text: str"
DISPATCH = """
import json, sys, timeit
from guard import guard
from hook_bridge import shell, tool_before
command = json.load(sys.stdin)["tool_input"]["command"]
calls = (tool_before(shell(f"{command}\\n# {number}")) for number in range(10**9))
print(min(timeit.repeat(lambda: guard.dispatch(next(calls)), number=1, repeat=20)) * 1000)
"""


def hook_rows(rig):
    python = rivals.bare(rig.folder)
    with_sdk = rig.folder / "node"
    with_sdk.mkdir()
    node_tools.install()
    tarball = node_tools.pack(rig.folder)
    subprocess.run(["npm", "install", "--silent", "--prefix", with_sdk, tarball], check=True)
    for name in ("bare.mjs", "bare.mts"):
        (with_sdk / name).write_text(BARE_NODE)
    script = {"guard": f"#!{python.split()[0]}\n{rivals.BARE}"}
    subjects = {
        "Bare Python script": Subject(python, rig.folder),
        PYTHON: rig.project("python", {"guard.py": rivals.TYPED}),
        "… `examples/guard.py`": rig.project("example", {"guard.py": example("guard.py")}),
        "… that changes `ctx.state`": rig.project("state", {"guard.py": WITH_STATE}),
        "… with 0.8 MB in that state": rig.project("large", {"guard.py": WITH_LARGE_STATE}),
        "The bare script, for Claude Code, run on Codex": rig.project(
            "script", script, "--event", "PreToolUse", harness="codex"
        ),
    }
    rows = [*medians(rig, subjects, PAUSE).items()]
    # Apart, because standbys have little room and would end each other's.
    groups = [
        {
            "Python hook, after a pause": subjects[PYTHON],
            IMPORTING: rig.project("libraries", {"guard.py": WITH_LIBRARIES + rivals.TYPED}),
        },
        {
            BARE_SCRIPT: Subject("node bare.mjs", with_sdk),
            NODE: rig.project("node", {"guard.mjs": NODE_HOOK}),
        },
        {
            "Bare Node script, with types": Subject("node bare.mts", with_sdk),
            TYPED_NODE: rig.project("node/typed", {"guard.mts": NODE_HOOK}),
        },
    ]
    ratios, memory = [], []
    for each in groups:
        rig.cli("server", "stop")
        rows += medians(rig, each, AGENTS_PAUSE).items()
        ratios.append(rows[-1][1][0] / rows[-2][1][0])
        memory.append(megabytes(rig))
    targets = [
        ("A hook with large imports over one with none", ratios[0], "at most", 1.5),
        ("A bare Node script's time over a JavaScript hook's", 1 / ratios[1], "at least", 3),
        ("The same, both with types", 1 / ratios[2], "at least", 3),
        ("Memory of all idle processes, with a standby (PSS, MB)", max(memory), "at most", 150),
    ]
    return [(name, f"{small:.1f}", f"{large:.0f}") for name, (small, large) in rows], targets


def medians(rig, subjects, pause):
    """For the usual payload and for the large one."""
    small, large = (rig.in_turns(subjects, *each, pause) for each in ((USUAL, 30), (LARGE, 10)))
    return {name: (median(small[name]), median(large[name])) for name in subjects}


def example(name):
    text = (ROOT / "examples" / name).read_text()
    return text.replace("A force-push can", "No force. It can")


def crowd(root, count):
    """Declare that many more hooks, for every harness, and add as many entry points."""
    registry = json.loads((root / "agnos.json").read_text())
    registry["agents"] = list(ADAPTERS)
    for number in range(count):
        handler = {"type": "command", "command": f"./hooks/{number}.sh"}
        (root / f"hooks/{number}.sh").write_text("#!/bin/sh\n")
        (root / f"hooks/{number}.sh").chmod(0o755)
        (root / f"tool_{number}.py").write_text(
            "def main(): ...\nif __name__ == '__main__': main()\n"
        )
        registry["hooks"]["PreToolUse"].append({"matcher": "Edit", "hooks": [handler]})
    (root / "agnos.json").write_text(json.dumps(registry, indent=2))


def small_and_large(rig, name):
    roots = [
        rig.project(f"{name}-{size}", {"guard.py": example("guard.py")}).folder
        for size in ("small", "large")
    ]
    for root, count, data in zip(roots, (0, 1000), (USUAL, LARGE), strict=True):
        crowd(root, count)
        (root / "payload.json").write_bytes(data)
    return roots


def timed(rig, roots, commands):
    times = {(name, root): [] for name in commands for root in roots}
    for _ in range(5):
        for (name, root), each in times.items():
            each.append(rig.time(Subject(commands[name], root), b"", expected=b""))
    return [(name, *(f"{median(times[name, root]):.0f}" for root in roots)) for name in commands]


def policy_rows(rig):
    """In projects of their own, since `protect` would add to the work of the other commands."""
    commands = {
        "`protect`": "hook-bridge protect",
        "`rules`": "hook-bridge rules",
        "`try --payload`, with no file": "hook-bridge try --payload payload.json",
    }
    return timed(rig, small_and_large(rig, "policy"), commands)


def command_rows(rig):
    roots = small_and_large(rig, "commands")
    lines = [
        "--help",
        "harnesses",
        "server status",
        "init",
        "hooks list",
        "hooks add hooks/guard.py",
    ]
    lines += ["uninstall", "install", "install --check", "import", "doctor"]
    lines += [
        "try hooks/guard.py --payload payload.json",
        "work list",
        "work run --role QA -- true",
    ]
    lines += ["work audit"]
    commands = {BARE_COMMAND: f"{rig.bin}/python -c 'import json, sys'"}
    commands["`from hook_bridge import hook`"] = (
        f"{rig.bin}/python -c 'from hook_bridge import hook'"
    )
    commands["One pydantic model, and nothing of ours"] = f"{rig.bin}/python -c '{ONE_MODEL}'"
    commands |= {f"`{line.removesuffix(' payload.json')}`": f"hook-bridge {line}" for line in lines}
    rows = timed(rig, roots, commands) + policy_rows(rig)
    in_process = [
        subprocess.check_output(
            [rig.bin / "python", "-c", DISPATCH], input=data, cwd=roots[0] / "hooks"
        )
        for data in (USUAL, LARGE)
    ]
    return [
        *rows,
        ("`dispatch` of `examples/guard.py`, in process", *(f"{float(e):.2f}" for e in in_process)),
    ]


if __name__ == "__main__":
    if not shutil.which("node"):
        sys.exit("This needs Node: run .ci/install-tools.")
    with installed() as rig:
        (hooks, targets), commands = hook_rows(rig), command_rows(rig)
    small = {name: float(each) for name, each, _ in commands}
    for name in ("`hooks list`", "`rules`", "`work list`"):
        targets.append(
            (f"{name} over a bare script", small[name] / small[BARE_COMMAND], "at most", 4)
        )
    judged = [against_target(*each) for each in targets]
    text = (
        f"# The time for each interface\n\n{machine()}. Medians, in milliseconds. "
        "The method is in [Performance](performance.md).\n\n"
        f"{table(('Measure', 'Value', 'Target', 'Met'), *judged)}\n\n"
        f"{table(('One deny, as installed', 'Usual payload', '5 MB payload'), *hooks)}\n\n"
        f"{table(('Command', 'One hook', '1,000 hooks and scripts; 5 MB payload'), *commands)}\n"
    )
    write_page("benchmark-interfaces.md", "nox -s bench", text)
